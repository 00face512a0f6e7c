/* Bounding. A box is ruled out if a scenario fails all over it, or if linear bounds on the
 * scenarios leave nothing in it that is cheaper than the best so far. Otherwise they narrow it. */
#include <assert.h>

#include "box.h"

/* What a row's shortfall costs, as a multiple of the dearest setting in the box. */
#define PRICE 1e5
#define SAME_DISTANCE 1e-10
#define ROUNDING 1e-14

/* The bounds are made again once a side of the box has shrunk to this share. */
#define WORTH_REBOUNDING 0.5

/* Row generation: a scenario's rows are left out once they have not mattered for so many boxes. */
enum { MEMORY = 12 };

double gamecalc_budget(const gamecalc_prover *prover) {
  const gamecalc_goal *goal = prover->goal;
  if (!gamecalc_has_answer(goal)) return INFINITY;
  double total = gamecalc_total(goal->search, goal->cost);
  return total -
         fmax(prover->tolerance, SAME_DISTANCE * goal->cost.distance + 10 * ROUNDING * total);
}

bool gamecalc_has_rows(const gamecalc_prover *prover, int32_t scenario) {
  return prover->boxes - prover->notes[scenario].useful_at < MEMORY;
}

bool gamecalc_bound_side(gamecalc_prover *prover, int32_t side, gamecalc_sum *sum) {
  gamecalc_search *search = prover->goal->search;
  if (search->needless[side]) return false;
  *sum = (gamecalc_sum){&search->box, prover->parts, .capacity = prover->part_capacity};
  if (!gamecalc_add_slack(sum, side, search->demands[side / 2])) return false;
  while (gamecalc_sum_has_formulas(sum))
    gamecalc_expand_part(sum, sum->count - 1);
  return true;
}

/* The least and the most that a setting in the box costs. */
typedef struct {
  gamecalc_cost least, most;
} cost_range;

/* Shows the box to the box view and the programme. */
static cost_range apply_box(gamecalc_prover *prover) {
  const gamecalc_goal *goal = prover->goal;
  gamecalc_search *search = goal->search;
  cost_range costs = {{0}, {0}};
  gamecalc_clear_programme(&prover->lp, goal->parameters.count);
  for (int32_t i = 0; i < goal->parameters.count; i++) {
    const gamecalc_movable *movable = gamecalc_movable_at(goal, i);
    gamecalc_interval ends = prover->box[i];
    gamecalc_set_settings(&search->box, goal->parameters.items[i], &movable->settings, ends.low,
                          ends.high);
    double low = gamecalc_value_at(movable, ends.low), high = gamecalc_value_at(movable, ends.high);
    double today = movable->settings.today_value;
    double nearest = GAMECALC_MIN(GAMECALC_MAX(today, low), high);
    double furthest = today - low > high - today ? low : high;
    bool may_stay = nearest == today && furthest != today;
    double slope =
        may_stay ? gamecalc_cost_slope(search, movable, fabs(furthest - today)) : movable->rate;
    prover->lp.columns[i] =
        (gamecalc_column){.low = low, .high = high, .origin = low, .target = today, .cost = slope};
    gamecalc_add_cost(&costs.least, search, movable, nearest);
    gamecalc_add_cost(&costs.most, search, movable, furthest);
  }
  gamecalc_spend(&search->host->meter, 20 * (int64_t)goal->parameters.count);
  return costs;
}

static bool is_single(const gamecalc_prover *prover) {
  for (int32_t column = 0; column < prover->lp.column_count; column++)
    if (prover->box[column].low < prover->box[column].high) return false;
  return true;
}

/* Drops the scenarios that hold all over the box. Returns false if one holds nowhere. */
static bool judge_box(gamecalc_prover *prover, int32_t *count) {
  gamecalc_search *search = prover->goal->search;
  int32_t *open = prover->open;
  bool too_close = false;
  for (int32_t i = 0; i < *count;) {
    int32_t scenario = open[i];
    gamecalc_verdict verdict = gamecalc_judge(&search->box, scenario, search->demands);
    too_close |= verdict == GAMECALC_TOO_CLOSE;
    if (verdict == GAMECALC_FAILS) {
      prover->notes[scenario].blamed = true;
      gamecalc_put_first(open, i);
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
  prover->too_close |= too_close && is_single(prover);
  return !(too_close && (prover->too_close || gamecalc_has_answer(prover->goal)));
}

/* Keeps the settings of a column from `low` to `high`. Returns whether any was dropped. */
static bool narrow(gamecalc_prover *prover, int32_t column, double low, double high) {
  const gamecalc_settings *settings = &gamecalc_movable_at(prover->goal, column)->settings;
  const gamecalc_column *bounds = &prover->lp.columns[column];
  gamecalc_interval *ends = &prover->box[column], before = *ends;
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

static int32_t column_of(const gamecalc_prover *prover, const gamecalc_part *part) {
  int32_t parameter = (int32_t)prover->goal->search->box.model.nodes[part->node].operands[0];
  assert(gamecalc_moves(prover->goal, parameter));
  return prover->goal->columns[parameter];
}

/* Bound propagation: narrows each column to what a sum that is at most `most` allows. Returns how
 * far the sum swings over the box. */
static double propagate(gamecalc_prover *prover, const gamecalc_sum *sum, double most,
                        bool *blamed) {
  double swing = 0;
  for (const gamecalc_part *part = sum->parts; part < sum->parts + sum->count; part++) {
    if (part->weight == 0) continue;
    int32_t number = column_of(prover, part);
    const gamecalc_column *column = &prover->lp.columns[number];
    double reach = most / fabs(part->weight);
    if (reach < column->high - column->low)
      *blamed |= part->weight > 0 ? narrow(prover, number, column->high - reach, INFINITY)
                                  : narrow(prover, number, -INFINITY, column->low + reach);
    swing += fabs(part->weight) * (column->high - column->low);
  }
  return swing;
}

/* Returns false if nothing in the box meets the row. */
static bool add_row(gamecalc_prover *prover, int32_t scenario, gamecalc_sum *sum, double price) {
  gamecalc_programme *lp = &prover->lp;
  double most = gamecalc_sum_bound(sum);
  prover->notes[scenario].blamed |= most < 0;
  if (most < 0) return false;
  double swing = propagate(prover, sum, most, &prover->notes[scenario].blamed);
  if (most >= swing) return true;

  GAMECALC_GROW(lp->host, prover->row_scenarios, prover->row_capacity, lp->row_count + 1);
  prover->row_scenarios[lp->row_count] = scenario;
  gamecalc_lp_row *row = gamecalc_add_row(lp, sum->count);
  for (int32_t i = 0; i < sum->count; i++) {
    gamecalc_entry slope = lp->slopes[row->first + i] =
        (gamecalc_entry){column_of(prover, &sum->parts[i]), sum->parts[i].weight};
    sum->constant += slope.value * lp->columns[slope.index].origin;
    sum->size += fabs(slope.value * lp->columns[slope.index].origin);
  }
  row->slack = gamecalc_safe_constant(sum);
  row->price = price / swing;
  return true;
}

static bool add_rows(gamecalc_prover *prover, int32_t count, double price) {
  for (int32_t i = 0; i < count; i++) {
    int32_t scenario = prover->open[i];
    if (!gamecalc_has_rows(prover, scenario)) continue;
    gamecalc_scenario run = prover->goal->search->box.model.scenarios[scenario];
    for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
      gamecalc_sum sum;
      if (gamecalc_bound_side(prover, side, &sum) && !add_row(prover, scenario, &sum, price))
        return false;
    }
  }
  return true;
}

/* Solves the programme, and narrows the box to what the budget allows. Returns the bound, or
 * infinity if that rules the box out. */
static double bound_cost(gamecalc_prover *prover, cost_range costs) {
  gamecalc_programme *lp = &prover->lp;
  const gamecalc_search *search = prover->goal->search;
  gamecalc_start_programme(lp);
  gamecalc_solve_programme(lp, INFINITY);
  double fees = gamecalc_total(search, (gamecalc_cost){.changes = costs.least.changes});
  double bound = fees + gamecalc_programme_bound(lp);
  double most =
      fmin(gamecalc_budget(prover), gamecalc_total(search, costs.most) * (1 + SAME_DISTANCE));
  bool narrowed = bound > most;
  for (int32_t i = 0; bound <= most && i < lp->column_count; i++) {
    const gamecalc_column *column = &lp->columns[i];
    double low = gamecalc_affordable(column, column->low, most - bound);
    double high = gamecalc_affordable(column, column->high, most - bound);
    narrowed |= narrow(prover, i, low, high);
  }
  for (int32_t row = 0; row < lp->row_count; row++) {
    if (!(lp->rows[row].dual > 0)) continue;
    gamecalc_note *note = &prover->notes[prover->row_scenarios[row]];
    note->blamed |= narrowed;
    note->useful_at = prover->boxes;
  }
  if (isnan(bound)) return 0;
  return bound > most ? INFINITY : bound;
}

/* The least share of any side of the box that is left; 0 if the box is empty. */
static double share_left(const gamecalc_prover *prover) {
  double least = 1;
  for (int32_t i = 0; i < prover->lp.column_count; i++) {
    gamecalc_interval ends = prover->box[i];
    if (ends.low > ends.high) return 0;
    const gamecalc_movable *movable = gamecalc_movable_at(prover->goal, i);
    const gamecalc_column *before = &prover->lp.columns[i];
    double width = gamecalc_value_at(movable, ends.high) - gamecalc_value_at(movable, ends.low);
    double step = gamecalc_step(movable);
    least = GAMECALC_MIN(least, (width + step) / (before->high - before->low + step));
  }
  return least;
}

/* Once the budget has no room for another fee, each parameter that may stay has to. Returns whether
 * that narrowed the box. */
static bool pin_the_rest(gamecalc_prover *prover, gamecalc_cost least) {
  const gamecalc_search *search = prover->goal->search;
  least.changes++;
  if (search->fee == 0 || gamecalc_total(search, least) <= gamecalc_budget(prover)) return false;
  bool pinned = false;
  for (int32_t column = 0; column < prover->lp.column_count; column++) {
    int64_t today = gamecalc_movable_at(prover->goal, column)->settings.today;
    gamecalc_interval *ends = &prover->box[column];
    if (today < ends->low || today > ends->high || ends->low == ends->high) continue;
    *ends = (gamecalc_interval){today, today};
    pinned = true;
  }
  return pinned;
}

double gamecalc_tighten(gamecalc_prover *prover, int32_t *count) {
  const gamecalc_search *search = prover->goal->search;
  for (;;) {
    cost_range costs = apply_box(prover);
    if (gamecalc_total(search, costs.least) > gamecalc_budget(prover)) return INFINITY;
    if (pin_the_rest(prover, costs.least)) continue;
    if (!judge_box(prover, count)) return INFINITY;
    if (!add_rows(prover, *count, PRICE * gamecalc_total(search, costs.most))) return INFINITY;
    double bound = share_left(prover) > 0 ? bound_cost(prover, costs) : INFINITY;
    double share = share_left(prover);
    if (bound == INFINITY || share == 0) return INFINITY;
    if (share > WORTH_REBOUNDING) return bound;
  }
}
