/* Pairwise probing. Two sides clash if their slacks add up to less than 0 at every setting. That is
 * shown for all settings at once, where the prover would have to rule them out a few at a time. */
#include "../model/order.h"
#include "heuristics.h"

#define EFFORT (200 * GAMECALC_MILLISECOND)

enum { PARTS_MAX = 128, NONE = -1 };

static double slack_at_best(gamecalc_search *search, int32_t side) {
  return search->needless[side] ? 0 : gamecalc_slack_at(search, side);
}

/* The best setting refutes most pairs at once. */
static bool clashes_with(gamecalc_search *search, int32_t side, int32_t other) {
  double slack = slack_at_best(search, side);
  gamecalc_scenario run = search->box.model.scenarios[other];
  for (int32_t rival = 2 * run.first; rival < 2 * run.end; rival++) {
    if (search->needless[rival] || slack + slack_at_best(search, rival) >= 0) continue;
    gamecalc_part parts[PARTS_MAX];
    gamecalc_sum sum = {&search->box, parts, .capacity = PARTS_MAX};
    if (gamecalc_add_slack(&sum, side, search->demands[side / 2]) &&
        gamecalc_add_slack(&sum, rival, search->demands[rival / 2]) &&
        gamecalc_always_negative(&sum))
      return true;
  }
  return false;
}

/* Whether every parameter of one is also one of the other. Both are in the same order. */
static bool is_within(gamecalc_set part, gamecalc_set whole) {
  int32_t found = 0;
  GAMECALC_EACH(parameter, whole)
    found += found < part.count && part.items[found] == parameter;
  return found == part.count;
}

/* Returns the other scenario, or NONE. It looks at those with the same parameters, or at the rest.
 */
static int32_t find_rival(gamecalc_goal *goal, int32_t scenario, int32_t side, bool alike,
                          int64_t end) {
  gamecalc_search *search = goal->search;
  gamecalc_set own = search->uses[scenario];
  GAMECALC_EACH(other, goal->scenarios) {
    gamecalc_set others = search->uses[other];
    if (gamecalc_effort(search) > end) break;
    gamecalc_spend(&search->host->meter, 1 + own.count + others.count);
    if (alike != (is_within(own, others) || is_within(others, own))) continue;
    if (clashes_with(search, side, other)) return other;
  }
  return NONE;
}

static bool find_pair(gamecalc_goal *goal, bool alike, int64_t end) {
  gamecalc_search *search = goal->search;
  GAMECALC_EACH(scenario, goal->scenarios) {
    gamecalc_scenario run = search->box.model.scenarios[scenario];
    for (int32_t side = 2 * run.first; !goal->best.holds[scenario] && side < 2 * run.end; side++) {
      if (!(slack_at_best(search, side) < 0)) continue;
      int32_t rival = find_rival(goal, scenario, side, alike, end);
      if (rival == NONE) continue;
      gamecalc_set *blamed = &search->toolbox->blamed;
      blamed->count = 0;
      gamecalc_insert(blamed, GAMECALC_MIN(scenario, rival));
      if (rival != scenario) gamecalc_insert(blamed, GAMECALC_MAX(scenario, rival));
      return true;
    }
  }
  return false;
}

static bool find_clash(void *state, gamecalc_goal *goal) {
  (void)state;
  const int64_t end = gamecalc_effort(goal->search) + EFFORT;
  gamecalc_move_to_best(goal);
  gamecalc_open_box(goal);
  return find_pair(goal, true, end) || find_pair(goal, false, end);
}

const gamecalc_method gamecalc_clash = {"clash", NULL, find_clash};
