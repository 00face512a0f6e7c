/* The chance of surviving a fight with random attacks. */
#include <math.h>

#include "../core/fight_odds.h"
#include "kinds.h"
#include "schedule.h"

/* An estimate is played on amounts scaled up to this health, so that it moves smoothly. */
#define ESTIMATE_HEALTH 0x1p40
enum { ESTIMATE_RUNS = 256 };

/* It is calibrated by each play that takes far longer, unless that is in a tail. */
enum { SLOW_WORK_PER_HIT = 16 * ESTIMATE_RUNS, BISECTIONS = 15 };
#define TAIL 0.01

gamecalc_direction gamecalc_survival_direction(const gamecalc_view *view, int32_t node,
                                               int32_t operand) {
  if (operand == GAMECALC_HEALTH) return GAMECALC_UP;
  if (operand == GAMECALC_LATEST) return GAMECALC_EITHER_WAY;
  return -gamecalc_fight_direction(view, node, operand);
}

static double input_of(const gamecalc_view *view, int32_t node, int32_t operand, int side) {
  gamecalc_term term = view->model.nodes[node].operands[operand];
  return gamecalc_end(view, term, side * gamecalc_survival_direction(view, node, operand));
}

static int64_t scaled(double amount, double scale) {
  return (int64_t)fmin(amount * scale, GAMECALC_LIMIT);
}

static void set_roll(const gamecalc_view *view, int32_t node, int side, double scale,
                     gamecalc_hit *hit) {
  int32_t roll = GAMECALC_ROLLS + hit->entry * GAMECALC_ROLL;
  hit->most = scaled(input_of(view, node, roll + GAMECALC_MOST, side), scale);
  hit->damage = scaled(input_of(view, node, roll + GAMECALC_LEAST, side), scale);
  hit->chance = fmin(input_of(view, node, roll + GAMECALC_CHANCE, side), 1);
  if (side == GAMECALC_UP) hit->most = GAMECALC_MAX(hit->most, hit->damage);
  hit->damage = GAMECALC_MIN(hit->damage, hit->most);
}

static gamecalc_timeline *new_timeline(gamecalc_view *view, int64_t count, size_t size) {
  return gamecalc_scratch_of(view, GAMECALC_INPUT_SCRATCH,
                             sizeof(gamecalc_timeline) + (size_t)count * size);
}

static gamecalc_timeline *hits_of(gamecalc_view *view, int32_t node, int side, double scale) {
  gamecalc_term schedule = view->model.nodes[node].operands[GAMECALC_ATTACKS];
  gamecalc_layout layout = gamecalc_lay_out(view, schedule, INFINITY, side == GAMECALC_DOWN);
  if (!layout.hits) return NULL;
  gamecalc_timeline *timeline = new_timeline(view, layout.count, sizeof(gamecalc_hit));
  timeline->count = layout.count;
  timeline->patterns = 0;
  for (int64_t i = 0; i < layout.count; i++) {
    timeline->hits[i] = layout.hits[i];
    set_roll(view, node, side, scale, &timeline->hits[i]);
  }
  return timeline;
}

/* Where varied timing moves too, no corner of the box is the best or the worst. */
static gamecalc_timeline *patterns_of(gamecalc_view *view, int32_t node, int side, double scale) {
  const gamecalc_term *operands = view->model.nodes[node].operands;
  const gamecalc_term earliest = operands[GAMECALC_ATTACKS], latest = operands[GAMECALC_LATEST];
  if (gamecalc_scope_of(view, earliest) == GAMECALC_BOX ||
      gamecalc_scope_of(view, latest) == GAMECALC_BOX)
    return NULL;
  const int32_t count = view->model.nodes[~earliest].count / GAMECALC_TIMES;
  gamecalc_timeline *timeline = new_timeline(view, count, sizeof(gamecalc_pattern));
  gamecalc_pattern *patterns = gamecalc_patterns_of(timeline);
  timeline->patterns = count;
  for (int32_t entry = 0; entry < count; entry++) {
    patterns[entry] = gamecalc_varied_pattern(view, earliest, latest, entry);
    set_roll(view, node, side, scale, &patterns[entry].first);
  }
  gamecalc_order_patterns(timeline);
  return gamecalc_overlap(timeline) > GAMECALC_OVERLAP_MAX ? NULL : timeline;
}

/* The fight at the corner of the box where the chance is the highest (UP), or the lowest. It has
 * no timeline if that cannot be laid out. */
static gamecalc_fight_odds corner_of(gamecalc_view *view, int32_t node, int side, double scale) {
  const gamecalc_term *operands = view->model.nodes[node].operands;
  bool varied = operands[GAMECALC_LATEST] != operands[GAMECALC_ATTACKS];
  const gamecalc_timeline *timeline = (varied ? patterns_of : hits_of)(view, node, side, scale);
  return (gamecalc_fight_odds){
      .timeline = timeline,
      .spec.cast_time = (int64_t)fmax(input_of(view, node, GAMECALC_CAST_TIME, side), 1),
      .spec.heal_per_second = scaled(input_of(view, node, GAMECALC_HEAL, side), scale),
      .spec.bonus = scaled(input_of(view, node, GAMECALC_BONUS, side), scale),
      .health = scaled(fmax(input_of(view, node, GAMECALC_HEALTH, side), 1), scale),
      .meter = view->meter,
  };
}

/* Returns whether the fight is within the limits. */
static bool play(gamecalc_view *view, int32_t node, int side, gamecalc_fight_odds *odds) {
  *odds = corner_of(view, node, side, 1);
  if (!odds->timeline || gamecalc_plan_fight_odds(odds) != GAMECALC_OK) {
    *odds = (gamecalc_fight_odds){.least = 0, .most = 1};
    return false;
  }
  gamecalc_run_fight_odds(odds, gamecalc_scratch_of(view, GAMECALC_WORK_SCRATCH, odds->bytes));
  return true;
}

/* How many deviations of peak missing health the character has to spare, on a small sample. */
static double lead_of(gamecalc_view *view, int32_t node) {
  double health = fmax(input_of(view, node, GAMECALC_HEALTH, GAMECALC_UP), 1);
  gamecalc_fight_odds odds = corner_of(view, node, GAMECALC_UP, ESTIMATE_HEALTH / health);
  if (!odds.timeline) return 0;
  gamecalc_fight_sample sample = gamecalc_sample_fight(&odds, ESTIMATE_RUNS);
  double variance = fmax(sample.peak_square - sample.peak_mean * sample.peak_mean, 0);
  return (ESTIMATE_HEALTH - sample.peak_mean) / (sqrt(variance) + ESTIMATE_HEALTH / 1000);
}

/* Space mapping: how the estimate was off when the fight was last played in full. */
typedef struct {
  double lead, error;
} correction;

static void calibrate(gamecalc_view *view, int32_t node, const gamecalc_fight_odds *odds) {
  gamecalc_buffer *kept =
      gamecalc_kept_buffer(view, node, sizeof(correction), SIZE_MAX, GAMECALC_WORK_SCRATCH);
  double chance = (odds->least + odds->most) / 2, lead = 0;
  for (int halvings = 0; halvings < BISECTIONS; halvings++)
    lead += ldexp(gamecalc_estimate_chance(lead, 1) < chance ? 2 : -2, -halvings);
  correction found = {lead - lead_of(view, node), chance - odds->least};
  *(correction *)gamecalc_reserve(view, kept, sizeof found) = found;
}

static void estimate(gamecalc_view *view, int32_t node) {
  gamecalc_cell *cell = &view->cells[node];
  correction by =
      cell->kept && cell->kept->bytes ? *(correction *)cell->kept->bytes : (correction){0};
  double chance = gamecalc_estimate_chance(lead_of(view, node) + by.lead, 1);
  gamecalc_set_bounds(cell, chance - by.error, chance + by.error);
  cell->value = chance;
}

void gamecalc_evaluate_survival(gamecalc_view *view, int32_t node) {
  gamecalc_cell *cell = &view->cells[node];
  if (cell->scope == GAMECALC_LOOSE) {
    estimate(view, node);
    return;
  }
  const int64_t start = view->meter->work;
  gamecalc_fight_odds best, worst;
  bool played = play(view, node, GAMECALC_UP, &best);
  worst = best;
  if (cell->scope == GAMECALC_BOX) played &= play(view, node, GAMECALC_DOWN, &worst);
  bool slow = played && view->meter->work - start > SLOW_WORK_PER_HIT * best.timeline->count;
  if (slow && cell->scope == GAMECALC_EXACT && best.least > TAIL && best.most < 1 - TAIL)
    calibrate(view, node, &best);
  if (!played)
    gamecalc_add_fault(cell,
                       cell->scope == GAMECALC_BOX ? GAMECALC_MAYBE_INVALID : GAMECALC_PAST_LIMIT);
  gamecalc_set_bounds(cell, fmin(worst.least, best.most), fmax(worst.least, best.most));
  cell->value = (cell->low + cell->high) / 2;

  /* Where the corners cannot be told apart, neither can the settings between them. */
  double best_error = best.most - best.least, worst_error = worst.most - worst.least;
  if (played && best.least <= worst.most && fabs(best_error - worst_error) <= best_error / 2) {
    cell->best_low = best.least;
    cell->worst_high = worst.most;
  }
}
