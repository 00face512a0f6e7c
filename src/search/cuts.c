/* Where to cut a box. The programme's answer is no use either because it lies between settings, or
 * because the linear bounds are too generous there. The cut goes after whichever it is. */
#include <math.h>

#include "proof.h"

#define ON_SETTING 1e-6 /* of a step */

/* No linear bound sees a rigid parameter, so it is settled early. */
#define RIGID_FIRST 8

/* What any column is credited with, in case none brings the bound down alone. */
#define BLIND_SHARE 0.05

static const gamecalc_cut no_cut = {.column = -1};

static gamecalc_cut halve(const gamecalc_search *search, int32_t column) {
  gamecalc_interval ends = search->proof->box[column];
  return (gamecalc_cut){column, ends.low + (ends.high - ends.low) / 2};
}

static double share_of_range(const gamecalc_search *search, int32_t column) {
  gamecalc_interval ends = search->proof->box[column];
  return (double)(ends.high - ends.low) / (double)gamecalc_settings_at(search, column)->count;
}

static gamecalc_cut halve_widest(const gamecalc_search *search, gamecalc_set parameters) {
  gamecalc_cut cut = no_cut;
  double widest = 0;
  GAMECALC_EACH(parameter, parameters) {
    int32_t column = search->proof->columns[parameter];
    if (column < 0 || share_of_range(search, column) <= widest) continue;
    widest = share_of_range(search, column);
    cut = halve(search, column);
  }
  return cut;
}

/* Cuts at the answer, in the column whose step has the most effect among those that lie between
 * two settings. A step's effect is its cost, and what the binding rows make of it. */
static gamecalc_cut cut_between(const gamecalc_search *search) {
  const gamecalc_programme *lp = &search->lp;
  gamecalc_cut cut = no_cut;
  double most = 0;
  for (int32_t column = 0; column < lp->column_count; column++) {
    const gamecalc_settings *settings = gamecalc_settings_at(search, column);
    double x = lp->columns[column].x, step = gamecalc_multiple(settings, 1);
    int64_t below = gamecalc_setting_below(settings, x);
    if (below < search->proof->box[column].low || below >= search->proof->box[column].high)
      continue;
    double gap =
        fmin(x - gamecalc_setting(settings, below), gamecalc_setting(settings, below + 1) - x);
    double effect = (lp->columns[column].cost + lp->columns[column].tension) * sqrt(gap * step);
    if (gap <= ON_SETTING * step || effect <= most) continue;
    most = effect;
    cut = (gamecalc_cut){column, below};
  }
  return cut;
}

/* The linear bound on a side's slack, at the dials' setting. */
static double bound_at_dials(gamecalc_search *search, int32_t scenario, int32_t side) {
  gamecalc_sum sum;
  if (!gamecalc_bound_side(search, scenario, side, &sum)) return 0;
  double bound = sum.constant;
  for (const gamecalc_part *part = sum.parts; part < sum.parts + sum.count; part++)
    bound += part->weight * search->point->cells[part->node].value;
  return bound;
}

/* Halves the column that, were it fixed, would bring the bound down the most. Wide columns get a
 * head start, or one would be cut down to a single setting while the others stay wide. */
static gamecalc_cut halve_loosest(gamecalc_search *search, int32_t scenario, int32_t side,
                                  double bound, double gap) {
  gamecalc_cut cut = no_cut;
  double most = 0;
  GAMECALC_EACH(parameter, search->wishes[scenario].parameters) {
    int32_t column = search->proof->columns[parameter];
    if (column < 0 || share_of_range(search, column) == 0) continue;
    const gamecalc_dial *dial = &search->dials[parameter];
    gamecalc_interval ends = search->proof->box[column];
    gamecalc_set_settings(&search->box, parameter, &dial->settings, dial->at, dial->at);
    double fall = fmax(bound - bound_at_dials(search, scenario, side), 0);
    gamecalc_set_settings(&search->box, parameter, &dial->settings, ends.low, ends.high);
    double worth = (fall + BLIND_SHARE * gap) * sqrt(share_of_range(search, column));
    if (dial->rigid) worth *= RIGID_FIRST;
    if (worth > most) cut = halve(search, column);
    most = fmax(most, worth);
  }
  return cut;
}

static gamecalc_cut cut_for(gamecalc_search *search, int32_t scenario) {
  gamecalc_scenario run = search->point->model.scenarios[scenario];
  double margin = gamecalc_margin_needed(search->point, scenario, search->margin);
  for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
    double slack = search->needless[side] ? 0 : gamecalc_slack(search->point, side, margin);
    if (!(slack < 0)) continue;
    double bound = bound_at_dials(search, scenario, side);
    gamecalc_cut cut = bound < slack / 2 ? cut_between(search) : no_cut;
    return cut.column >= 0 ? cut : halve_loosest(search, scenario, side, bound, bound - slack);
  }
  return no_cut;
}

gamecalc_cut gamecalc_choose_cut(gamecalc_search *search, int32_t failing) {
  gamecalc_cut cut = failing < 0 ? cut_between(search) : cut_for(search, failing);
  if (cut.column < 0 && failing >= 0)
    cut = halve_widest(search, search->wishes[failing].parameters);
  return cut.column >= 0 ? cut : halve_widest(search, search->proof->free);
}
