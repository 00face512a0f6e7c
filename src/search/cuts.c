/* Branching. The programme's answer is no use either because it lies between settings, or because
 * the linear bounds are too generous there. The cut goes after whichever it is. */
#include "box.h"

#define ON_SETTING 1e-6 /* of a step */

/* No linear bound sees a rigid parameter, so it is settled early. */
#define RIGID_FIRST 8

/* What any column is credited with, in case none brings the bound down alone. */
#define BLIND_SHARE 0.05

static const gamecalc_cut no_cut = {.column = -1};

static gamecalc_cut halve(const gamecalc_prover *prover, int32_t column) {
  gamecalc_interval ends = prover->box[column];
  return (gamecalc_cut){column, ends.low + (ends.high - ends.low) / 2};
}

/* 0 for a parameter that cannot be cut. */
static double share_of_range(const gamecalc_prover *prover, int32_t parameter) {
  const gamecalc_goal *goal = prover->goal;
  if (!gamecalc_moves(goal, parameter)) return 0;
  gamecalc_interval ends = prover->box[goal->columns[parameter]];
  return (double)(ends.high - ends.low) / (double)goal->search->movables[parameter].settings.count;
}

static gamecalc_cut halve_widest(const gamecalc_prover *prover, gamecalc_set parameters) {
  gamecalc_cut cut = no_cut;
  double widest = 0;
  GAMECALC_EACH(parameter, parameters) {
    if (share_of_range(prover, parameter) <= widest) continue;
    widest = share_of_range(prover, parameter);
    cut = halve(prover, prover->goal->columns[parameter]);
  }
  return cut;
}

/* Cuts at the answer, in the column whose step has the most effect among those that lie between two
 * settings. A step's effect is its cost, and what the binding rows make of it. */
static gamecalc_cut cut_between(const gamecalc_prover *prover) {
  gamecalc_cut cut = no_cut;
  double most = 0;
  for (int32_t i = 0; i < prover->lp.column_count; i++) {
    const gamecalc_movable *movable = gamecalc_movable_at(prover->goal, i);
    const gamecalc_column *column = &prover->lp.columns[i];
    int64_t below = gamecalc_setting_below(&movable->settings, column->x);
    if (below < prover->box[i].low || below >= prover->box[i].high) continue;
    double step = gamecalc_step(movable);
    double gap = fmin(column->x - gamecalc_value_at(movable, below),
                      gamecalc_value_at(movable, below + 1) - column->x);
    double effect = (column->cost + column->tension) * sqrt(gap * step);
    if (gap <= ON_SETTING * step || effect <= most) continue;
    most = effect;
    cut = (gamecalc_cut){i, below};
  }
  return cut;
}

/* The linear bound on a side's slack, at the search's setting. */
static double bound_at_setting(gamecalc_prover *prover, int32_t side) {
  gamecalc_sum sum;
  if (!gamecalc_bound_side(prover, side, &sum)) return 0;
  double bound = sum.constant;
  for (const gamecalc_part *part = sum.parts; part < sum.parts + sum.count; part++)
    bound += part->weight * prover->goal->search->point.cells[part->node].value;
  return bound;
}

/* Strong branching: halves the column that, were it fixed, would bring the bound down the most.
 * Wide columns get a head start, or one would be cut to a single setting while the others stay
 * wide. */
static gamecalc_cut halve_loosest(gamecalc_prover *prover, int32_t scenario, int32_t side,
                                  double bound, double gap) {
  gamecalc_search *search = prover->goal->search;
  gamecalc_cut cut = no_cut;
  double most = 0;
  GAMECALC_EACH(parameter, search->uses[scenario]) {
    if (share_of_range(prover, parameter) == 0) continue;
    const gamecalc_movable *movable = &search->movables[parameter];
    int32_t column = prover->goal->columns[parameter];
    gamecalc_interval ends = prover->box[column];
    gamecalc_set_settings(&search->box, parameter, &movable->settings, movable->at, movable->at);
    double fall = fmax(bound - bound_at_setting(prover, side), 0);
    gamecalc_set_settings(&search->box, parameter, &movable->settings, ends.low, ends.high);
    double worth = (fall + BLIND_SHARE * gap) * sqrt(share_of_range(prover, parameter));
    if (movable->rigid) worth *= RIGID_FIRST;
    if (worth > most) cut = halve(prover, column);
    most = fmax(most, worth);
  }
  return cut;
}

static gamecalc_cut cut_for(gamecalc_prover *prover, int32_t scenario) {
  gamecalc_search *search = prover->goal->search;
  gamecalc_scenario run = search->point.model.scenarios[scenario];
  for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
    double slack = search->needless[side] ? 0 : gamecalc_slack_at(search, side);
    if (!(slack < 0)) continue;
    double bound = bound_at_setting(prover, side);
    gamecalc_cut cut = bound < slack / 2 ? cut_between(prover) : no_cut;
    return cut.column >= 0 ? cut : halve_loosest(prover, scenario, side, bound, bound - slack);
  }
  return no_cut;
}

/* Where changes have a fee, whether a parameter stays is settled first. This takes the one that the
 * programme moves the furthest, and cuts on that side of today's setting. */
static gamecalc_cut cut_beside_today(const gamecalc_prover *prover, gamecalc_set parameters) {
  gamecalc_cut cut = no_cut;
  double most = -1;
  GAMECALC_EACH(parameter, parameters) {
    if (share_of_range(prover, parameter) == 0) continue;
    const gamecalc_movable *movable = &prover->goal->search->movables[parameter];
    const int32_t column = prover->goal->columns[parameter];
    const gamecalc_interval ends = prover->box[column];
    const int64_t today = movable->settings.today;
    double change = movable->rate * (prover->lp.columns[column].x - movable->settings.today_value);
    if (today < ends.low || today > ends.high || fabs(change) <= most) continue;
    most = fabs(change);
    bool above = today == ends.low || (today < ends.high && change > 0);
    cut = (gamecalc_cut){column, above ? today : today - 1};
  }
  return cut;
}

gamecalc_cut gamecalc_choose_cut(gamecalc_prover *prover, int32_t failing) {
  const gamecalc_goal *goal = prover->goal;
  gamecalc_cut cut = no_cut;
  if (goal->search->fee > 0 && gamecalc_has_answer(goal))
    cut = cut_beside_today(prover, failing < 0 ? goal->parameters : goal->search->uses[failing]);
  if (cut.column < 0) cut = failing < 0 ? cut_between(prover) : cut_for(prover, failing);
  if (cut.column < 0 && failing >= 0)
    cut = halve_widest(prover, prover->goal->search->uses[failing]);
  return cut.column >= 0 ? cut : halve_widest(prover, prover->goal->parameters);
}
