/* Branch and bound. A box of settings is ruled out if a scenario fails all over it, or if linear
 * bounds on the scenarios leave nothing in it that is nearer than the best so far. Otherwise it is
 * narrowed as far as those bounds allow, and cut in two. */
#include "proof.h"

#include <math.h>
#include <string.h>

/* What a row's shortfall costs, as a multiple of the whole box's distance. */
#define PRICE 1e5
#define SAME_DISTANCE 1e-10
#define ROUNDING 1e-14
#define HEEDED_MISS 0.8
#define WORTH_REBOUNDING 0.5 /* a side of the box has shrunk to this share */

enum { SPARE_PARTS = 256, LEAST_REACH = 2 };

/* A scenario's rows are left out once they have not mattered for so many boxes. */
enum { MEMORY = 12 };

void gamecalc_open_proof(gamecalc_search *search, int32_t columns) {
  gamecalc_host *host = search->host;
  const gamecalc_model *model = &search->point->model;
  gamecalc_proof *proof = GAMECALC_NEW(host, gamecalc_proof, 1);
  proof->column_capacity = columns;
  proof->columns = GAMECALC_NEW(host, int32_t, model->parameter_count);
  proof->start = GAMECALC_NEW(host, int64_t, model->parameter_count);
  proof->box = GAMECALC_NEW(host, gamecalc_interval, columns);
  proof->open = GAMECALC_NEW(host, int32_t, model->scenario_count);
  proof->scenarios = GAMECALC_NEW(host, int32_t, 2 * model->condition_count);
  proof->parts = GAMECALC_NEW(host, gamecalc_part, columns + SPARE_PARTS);
  search->proof = proof;
}

bool gamecalc_bound_side(gamecalc_search *search, int32_t scenario, int32_t side,
                         gamecalc_sum *sum) {
  if (search->needless[side]) return false;
  *sum = (gamecalc_sum){&search->box, search->proof->parts,
                        .capacity = search->proof->column_capacity + SPARE_PARTS};
  double margin = gamecalc_margin_needed(&search->box, scenario, search->margin);
  if (!gamecalc_add_slack(sum, side, margin)) return false;
  while (gamecalc_sum_has_formulas(sum))
    gamecalc_expand_part(sum, sum->count - 1);
  return true;
}

/* Shows the box to the box view and the programme. Returns the furthest distance in it. */
static double apply_box(gamecalc_search *search) {
  const gamecalc_proof *proof = search->proof;
  double furthest = 0;
  for (int32_t i = 0; i < proof->free.count; i++) {
    const gamecalc_dial *dial = &search->dials[proof->free.items[i]];
    gamecalc_interval ends = proof->box[i];
    gamecalc_set_settings(&search->box, proof->free.items[i], &dial->settings, ends.low, ends.high);
    double low = gamecalc_setting(&dial->settings, ends.low), today = dial->settings.today_value;
    double high = gamecalc_setting(&dial->settings, ends.high);
    search->lp.columns[i] = (gamecalc_column){
        .low = low, .high = high, .origin = low, .target = today, .cost = dial->cost};
    furthest += dial->cost * fmax(today - low, high - today);
  }
  return furthest;
}

static bool is_single(const gamecalc_proof *proof) {
  for (int32_t column = 0; column < proof->free.count; column++)
    if (proof->box[column].low < proof->box[column].high) return false;
  return true;
}

/* Drops the scenarios that pass all over the box. Returns false if one passes nowhere. */
static bool judge_box(gamecalc_search *search, int32_t *count) {
  int32_t *open = search->proof->open;
  bool too_close = false;
  for (int32_t i = 0; i < *count;) {
    int32_t scenario = open[i];
    gamecalc_verdict verdict = gamecalc_judge(&search->box, scenario, search->margin);
    too_close |= verdict == GAMECALC_TOO_CLOSE;
    if (verdict == GAMECALC_FAILS) {
      search->wishes[scenario].blamed = true;
      open[i] = open[0]; /* it is the likeliest to fail next time too */
      open[0] = scenario;
      return false;
    }
    if (verdict == GAMECALC_PASSES) {
      open[i] = open[--*count];
      open[*count] = scenario;
    } else {
      i++;
    }
  }
  /* Whether a whole box is only too close to call, or partly fails, shows at a single setting. */
  search->proof->too_close |= too_close && is_single(search->proof);
  return !(too_close && (search->proof->too_close || gamecalc_has_answer(search->goal)));
}

/* Keeps the settings of a column from `low` to `high`. Returns whether any was dropped. */
static bool narrow(gamecalc_search *search, int32_t column, double low, double high) {
  const gamecalc_settings *settings = gamecalc_settings_at(search, column);
  const gamecalc_column *bounds = &search->lp.columns[column];
  gamecalc_interval *ends = &search->proof->box[column], before = *ends;
  double room = ROUNDING * (fabs(bounds->low) + fabs(bounds->high));
  if (low - room > bounds->low) {
    int64_t below = gamecalc_setting_below(settings, low - room);
    below += gamecalc_setting(settings, below) < low - room;
    ends->low = GAMECALC_MAX(ends->low, below);
  }
  if (high + room < bounds->high) {
    int64_t below = high + room < bounds->low ? -1 : gamecalc_setting_below(settings, high + room);
    ends->high = GAMECALC_MIN(ends->high, below);
  }
  return ends->low != before.low || ends->high != before.high;
}

static int32_t column_of(const gamecalc_search *search, const gamecalc_part *part) {
  return search->proof->columns[search->box.model.nodes[part->node].operands[0]];
}

/* Adds a row, and narrows each column to what that row alone allows. Returns false if nothing in
 * the box meets it. */
static bool add_row(gamecalc_search *search, int32_t scenario, gamecalc_sum *sum, double price) {
  gamecalc_programme *lp = &search->lp;
  double most = gamecalc_sum_bound(sum), swing = 0;
  bool *blamed = &search->wishes[scenario].blamed;
  *blamed |= most < 0;
  if (most < 0) return false;
  for (const gamecalc_part *part = sum->parts; part < sum->parts + sum->count; part++) {
    if (part->weight == 0) continue;
    int32_t number = column_of(search, part);
    const gamecalc_column *column = &lp->columns[number];
    double reach = most / fabs(part->weight);
    if (reach < column->high - column->low)
      *blamed |= part->weight > 0 ? narrow(search, number, column->high - reach, INFINITY)
                                  : narrow(search, number, -INFINITY, column->low + reach);
    swing += fabs(part->weight) * (column->high - column->low);
  }
  if (most >= swing) return true;

  for (const gamecalc_part *part = sum->parts; part < sum->parts + sum->count; part++) {
    if (part->weight == 0) continue;
    int32_t number = column_of(search, part);
    gamecalc_add_slope(lp, lp->row_count, number, part->weight);
    sum->constant += part->weight * lp->columns[number].origin;
    sum->size += fabs(part->weight * lp->columns[number].origin);
  }
  search->proof->scenarios[lp->row_count] = scenario;
  lp->rows[lp->row_count++] =
      (gamecalc_lp_row){.slack = gamecalc_safe_constant(sum), .price = price / swing};
  return true;
}

static bool is_active(const gamecalc_search *search, int32_t scenario) {
  return search->proof->boxes - search->wishes[scenario].useful_at < MEMORY;
}

static bool add_rows(gamecalc_search *search, int32_t count, double price) {
  search->lp.row_count = 0;
  search->lp.slope_count = 0;
  for (int32_t i = 0; i < count; i++) {
    int32_t scenario = search->proof->open[i];
    if (!is_active(search, scenario)) continue;
    gamecalc_scenario run = search->box.model.scenarios[scenario];
    for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
      gamecalc_sum sum;
      if (gamecalc_bound_side(search, scenario, side, &sum) &&
          !add_row(search, scenario, &sum, price))
        return false;
    }
  }
  return true;
}

/* The distance of the free parameters that an answer has to stay within. */
static double budget(const gamecalc_search *search) {
  const gamecalc_proof *proof = search->proof;
  if (!gamecalc_has_answer(search->goal)) return INFINITY;
  double distance = search->goal->distance;
  return distance - proof->fixed_distance - fmax(proof->tolerance, SAME_DISTANCE * distance);
}

/* Returns false if the programme's bound rules the box out. */
static bool bound_distance(gamecalc_search *search, double furthest, double *bound) {
  gamecalc_programme *lp = &search->lp;
  gamecalc_start_programme(lp, 1);
  gamecalc_solve_programme(lp);
  *bound = gamecalc_programme_bound(lp);
  double most = fmin(budget(search), furthest * (1 + SAME_DISTANCE));
  bool narrowed = !(*bound <= most);
  for (int32_t column = 0; *bound <= most && column < lp->column_count; column++) {
    double low, high;
    gamecalc_affordable(&lp->columns[column], most - *bound, &low, &high);
    narrowed |= narrow(search, column, low, high);
  }
  for (int32_t row = 0; row < lp->row_count; row++) {
    if (!(lp->rows[row].dual > 0)) continue;
    gamecalc_wish *wish = &search->wishes[search->proof->scenarios[row]];
    wish->blamed |= narrowed;
    wish->useful_at = search->proof->boxes;
  }
  return !(*bound > most);
}

/* The least share of any side of the box that is left; 0 if the box is empty. */
static double share_left(const gamecalc_search *search) {
  double least = 1;
  for (int32_t i = 0; i < search->proof->free.count; i++) {
    gamecalc_interval ends = search->proof->box[i];
    if (ends.low > ends.high) return 0;
    const gamecalc_settings *settings = gamecalc_settings_at(search, i);
    const gamecalc_column *before = &search->lp.columns[i];
    double step = gamecalc_multiple(settings, 1);
    double width = gamecalc_setting(settings, ends.high) - gamecalc_setting(settings, ends.low);
    least = fmin(least, (width + step) / (before->high - before->low + step));
  }
  return least;
}

/* Returns false if the box is ruled out. */
static bool tighten(gamecalc_search *search, int32_t *count, double *bound) {
  for (;;) {
    double furthest = apply_box(search);
    if (!judge_box(search, count) || !add_rows(search, *count, PRICE * furthest)) return false;
    if (share_left(search) == 0 || !bound_distance(search, furthest, bound)) return false;
    double share = share_left(search);
    if (share == 0 || share > WORTH_REBOUNDING) return share > 0;
  }
}

/* Plays the setting nearest the programme's answer. Returns the scenario that misses most, or -1.
 */
static int32_t try_answer(gamecalc_search *search, int32_t count) {
  const gamecalc_proof *proof = search->proof;
  for (int32_t i = 0; i < proof->free.count; i++) {
    int64_t nearest =
        gamecalc_nearest_setting(gamecalc_settings_at(search, i), search->lp.columns[i].x);
    gamecalc_move(search, proof->free.items[i],
                  GAMECALC_MIN(GAMECALC_MAX(nearest, proof->box[i].low), proof->box[i].high));
  }
  int32_t worst = -1;
  double most = 0;
  for (int32_t i = 0; i < count; i++) {
    double miss = search->wishes[proof->open[i]].miss = gamecalc_miss(search, proof->open[i]);
    if (miss > most) worst = proof->open[i];
    most = fmax(most, miss);
  }
  return worst;
}

/* The scenarios that miss nearly as much as the worst get their rows. */
static void heed_failures(gamecalc_search *search, int32_t count, int32_t worst) {
  for (int32_t i = 0; worst >= 0 && i < count; i++) {
    gamecalc_wish *wish = &search->wishes[search->proof->open[i]];
    if (wish->miss >= HEEDED_MISS * search->wishes[worst].miss)
      wish->useful_at = search->proof->boxes;
  }
}

/* An offer may move any dial, and those that are not free go back. */
static void offer(gamecalc_search *search) {
  gamecalc_proof *proof = search->proof;
  gamecalc_offer(search);
  proof->stopped |= proof->any && gamecalc_has_answer(search->goal);
  GAMECALC_EACH(parameter, search->goal->parameters)
  if (proof->columns[parameter] < 0) gamecalc_move(search, parameter, proof->start[parameter]);
}

/* NOLINTNEXTLINE(misc-no-recursion): GAMECALC_DEPTH_MAX bounds it */
static void visit(gamecalc_search *search, int32_t count, int depth) {
  gamecalc_proof *proof = search->proof;
  proof->stopped |= depth == GAMECALC_DEPTH_MAX || gamecalc_effort(search) >= proof->end;
  double bound;
  int32_t failing;
  proof->boxes++;
  for (bool heeded = false; !heeded;) {
    if (proof->stopped || !tighten(search, &count, &bound)) return;
    failing = try_answer(search, count);
    heeded = failing < 0 || is_active(search, failing);
    heed_failures(search, count, failing);
  }
  if (failing < 0 && gamecalc_distance(search) - proof->fixed_distance <= budget(search)) {
    offer(search);
    if (proof->stopped || bound > budget(search)) return;
  }
  gamecalc_cut cut = gamecalc_choose_cut(search, failing);
  if (cut.column < 0) {
    if (failing >= 0) visit(search, count, depth + 1); /* to see whether it is only too close */
    return;
  }

  size_t size = (size_t)proof->free.count * sizeof *proof->box;
  if (!proof->saved[depth])
    proof->saved[depth] = GAMECALC_NEW(search->host, gamecalc_interval, proof->column_capacity);
  memcpy(proof->saved[depth], proof->box, size);
  const gamecalc_settings *settings = gamecalc_settings_at(search, cut.column);
  bool lower = gamecalc_nearest_setting(settings, search->lp.columns[cut.column].x) <= cut.below;
  for (int half = 0; half < 2 && bound <= budget(search); half++, lower = !lower) {
    memcpy(proof->box, proof->saved[depth], size);
    if (lower)
      proof->box[cut.column].high = cut.below;
    else
      proof->box[cut.column].low = cut.below + 1;
    visit(search, count, depth + 1);
  }
}

/* Where every step costs the same, distances differ by whole steps. */
static double tolerance_of(const gamecalc_search *search) {
  double least = INFINITY, most = 0;
  GAMECALC_EACH(parameter, search->goal->parameters) {
    const gamecalc_dial *dial = &search->dials[parameter];
    if (dial->settings.off_step) return 0;
    least = fmin(least, dial->cost * gamecalc_multiple(&dial->settings, 1));
    most = fmax(most, dial->cost * gamecalc_multiple(&dial->settings, 1));
  }
  return least == most ? 0.999 * least : 0;
}

gamecalc_state gamecalc_search_region(gamecalc_search *search, gamecalc_region region,
                                      int64_t effort) {
  const gamecalc_set free = region.free;
  gamecalc_proof *proof = search->proof;
  const gamecalc_goal *goal = search->goal;
  proof->free = free;
  proof->any = region.any;
  proof->stopped = proof->too_close = false;
  proof->end = gamecalc_effort(search) + effort;
  proof->tolerance = tolerance_of(search);
  search->lp.column_count = free.count;

  GAMECALC_EACH(parameter, goal->parameters) {
    int64_t at = proof->start[parameter] = search->dials[parameter].at;
    gamecalc_set_settings(&search->box, parameter, &search->dials[parameter].settings, at, at);
    proof->columns[parameter] = -1;
  }
  for (int32_t column = 0; column < free.count; column++) {
    const gamecalc_settings *settings = gamecalc_settings_at(search, column);
    int64_t at = proof->start[free.items[column]];
    int64_t reach = (int64_t)ceil(region.reach * (double)settings->count) + LEAST_REACH;
    proof->columns[free.items[column]] = column;
    proof->box[column] = (gamecalc_interval){GAMECALC_MAX(at - reach, 0),
                                             GAMECALC_MIN(at + reach, settings->count - 1)};
    gamecalc_move(search, free.items[column], settings->today);
  }
  proof->fixed_distance = gamecalc_distance(search);
  for (int32_t i = 0; i < goal->scenarios.count; i++) {
    proof->open[i] = goal->scenarios.items[i];
    search->wishes[proof->open[i]].blamed = false;
    search->wishes[proof->open[i]].useful_at = proof->boxes - MEMORY + 2;
  }

  visit(search, goal->scenarios.count, 0);
  if (gamecalc_has_answer(goal)) return proof->stopped ? goal->state : GAMECALC_NEAREST;
  if (proof->stopped) return GAMECALC_UNDECIDED;
  return proof->too_close ? GAMECALC_UNDECIDABLE : GAMECALC_IMPOSSIBLE;
}
