/* Two sides clash if their slacks add up to less than 0 at every setting. That is shown for all
 * settings at once, where cutting boxes would have to rule them out a few at a time. */
#include "../model/order.h"
#include "search.h"

enum { PARTS_MAX = 128 };

#define EFFORT (200 * GAMECALC_MILLISECOND)

static double slack_at_best(gamecalc_search *search, int32_t scenario, int32_t side) {
  if (search->needless[side]) return 0;
  return gamecalc_slack(search->point, side,
                        gamecalc_margin_needed(&search->box, scenario, search->margin));
}

static bool add_slack(gamecalc_search *search, gamecalc_sum *sum, int32_t scenario, int32_t side) {
  return gamecalc_add_slack(sum, side,
                            gamecalc_margin_needed(&search->box, scenario, search->margin));
}

/* The best setting refutes most pairs at once. */
static bool clashes_with(gamecalc_search *search, int32_t scenario, int32_t side, int32_t other) {
  double slack = slack_at_best(search, scenario, side);
  gamecalc_scenario run = search->box.model.scenarios[other];
  for (int32_t rival = 2 * run.first; rival < 2 * run.end; rival++) {
    if (search->needless[rival] || slack + slack_at_best(search, other, rival) >= 0) continue;
    gamecalc_part parts[PARTS_MAX];
    gamecalc_sum sum = {&search->box, parts, .capacity = PARTS_MAX};
    if (add_slack(search, &sum, scenario, side) && add_slack(search, &sum, other, rival) &&
        gamecalc_always_negative(&sum))
      return true;
  }
  return false;
}

/* Whether every parameter of one is also one of the other. Both lists ascend. */
static bool is_within(gamecalc_set part, gamecalc_set whole) {
  int32_t found = 0;
  GAMECALC_EACH(parameter, whole)
  found += found < part.count && part.items[found] == parameter;
  return found == part.count;
}

/* Returns the other scenario, or -1. */
static int32_t find_rival(gamecalc_search *search, int32_t scenario, int32_t side, bool kin,
                          int64_t end) {
  gamecalc_set own = search->wishes[scenario].parameters;
  GAMECALC_EACH(other, search->goal->scenarios) {
    gamecalc_set others = search->wishes[other].parameters;
    if (gamecalc_effort(search) > end) break;
    gamecalc_spend(&search->host->meter, own.count + others.count);
    if (kin != (is_within(own, others) || is_within(others, own))) continue;
    if (clashes_with(search, scenario, side, other)) return other;
  }
  return -1;
}

bool gamecalc_find_clash(gamecalc_search *search) {
  const gamecalc_goal *goal = search->goal;
  const int64_t end = gamecalc_effort(search) + EFFORT;
  gamecalc_move_to_best(search);
  gamecalc_open_box(search);
  for (int kin = 1; kin >= 0; kin--) { /* those with the same parameters are the likeliest */
    GAMECALC_EACH(scenario, goal->scenarios) {
      gamecalc_scenario run = search->box.model.scenarios[scenario];
      for (int32_t side = 2 * run.first; goal->failing[scenario] && side < 2 * run.end; side++) {
        if (!(slack_at_best(search, scenario, side) < 0)) continue;
        int32_t rival = find_rival(search, scenario, side, kin, end);
        if (rival < 0) continue;
        GAMECALC_EACH(other, goal->scenarios)
        search->wishes[other].blamed = other == scenario || other == rival;
        return true;
      }
    }
  }
  return false;
}
