/* The chance of surviving a fight with random attacks. */
#include <math.h>

#include "../core/fight_odds.h"
#include "kinds.h"
#include "schedule.h"

/* An estimate is played on amounts scaled up to this health, so that it moves smoothly. */
#define ESTIMATE_HEALTH 0x1p40
enum { ESTIMATE_RUNS = 256 };

gamecalc_direction gamecalc_survival_direction(const gamecalc_view *view, int32_t node,
                                               int32_t operand) {
  if (operand == GAMECALC_HEALTH) return GAMECALC_UP;
  return -gamecalc_fight_direction(view, node, operand);
}

static double input_of(const gamecalc_view *view, int32_t node, int32_t operand, int side) {
  gamecalc_term term = view->model.nodes[node].operands[operand];
  return gamecalc_end(view, term, side * gamecalc_survival_direction(view, node, operand));
}

static int64_t scaled(double amount, double scale) {
  return (int64_t)fmin(amount * scale, GAMECALC_LIMIT);
}

/* The fight at the corner of the box where the chance is the highest (UP), or the lowest. It has
 * no timeline if that cannot be laid out. */
static gamecalc_fight_odds corner_of(gamecalc_view *view, int32_t node, int side, double scale) {
  gamecalc_term schedule = view->model.nodes[node].operands[GAMECALC_ATTACKS];
  gamecalc_layout layout = gamecalc_lay_out(view, schedule, INFINITY, side == GAMECALC_DOWN);
  if (!layout.hits) return (gamecalc_fight_odds){0};
  gamecalc_timeline *timeline = gamecalc_scratch_of(
      view, GAMECALC_INPUT_SCRATCH, sizeof *timeline + (size_t)layout.count * sizeof(gamecalc_hit));
  timeline->count = layout.count;
  for (int64_t i = 0; i < layout.count; i++) {
    gamecalc_hit *hit = &timeline->hits[i];
    int32_t roll = GAMECALC_ROLLS + layout.hits[i].entry * GAMECALC_ROLL;
    *hit = layout.hits[i];
    hit->most = scaled(input_of(view, node, roll + GAMECALC_MOST, side), scale);
    hit->damage = scaled(input_of(view, node, roll + GAMECALC_LEAST, side), scale);
    hit->chance = fmin(input_of(view, node, roll + GAMECALC_CHANCE, side), 1);
    if (side == GAMECALC_UP) hit->most = GAMECALC_MAX(hit->most, hit->damage);
    hit->damage = GAMECALC_MIN(hit->damage, hit->most);
  }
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

static double estimate(gamecalc_view *view, int32_t node) {
  double health = fmax(input_of(view, node, GAMECALC_HEALTH, GAMECALC_UP), 1);
  gamecalc_fight_odds odds = corner_of(view, node, GAMECALC_UP, ESTIMATE_HEALTH / health);
  gamecalc_fight_sample sample = gamecalc_sample_fight(&odds, ESTIMATE_RUNS);
  double variance = fmax(sample.peak_square - sample.peak_mean * sample.peak_mean, 0);
  return gamecalc_estimate_chance(ESTIMATE_HEALTH - sample.peak_mean,
                                  sqrt(variance) + ESTIMATE_HEALTH / 1000);
}

void gamecalc_evaluate_survival(gamecalc_view *view, int32_t node) {
  gamecalc_cell *cell = &view->cells[node];
  if (cell->scope == GAMECALC_LOOSE) {
    double chance = estimate(view, node);
    gamecalc_set_bounds(cell, chance, chance);
    return;
  }
  gamecalc_fight_odds best, worst;
  bool played = play(view, node, GAMECALC_UP, &best);
  worst = best;
  if (cell->scope == GAMECALC_BOX) played &= play(view, node, GAMECALC_DOWN, &worst);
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
