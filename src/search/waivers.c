/* Optional demands. A group that cannot meet them all at once does without, and then takes each
 * back in turn if it can, so that no further one could be met. */
#include "fit.h"

/* After this much effort on taking demands back, the rest stay waived. */
#define EFFORT (500 * GAMECALC_MILLISECOND)

/* Waives those of the scenarios that do not hold at the best setting, or of all. Returns whether
 * there were any. */
static bool waive(gamecalc_goal *group, bool all) {
  gamecalc_search *search = group->search;
  bool any = false;
  GAMECALC_EACH(scenario, group->scenarios) {
    gamecalc_scenario run = search->point.model.scenarios[scenario];
    for (int32_t i = run.first; i < run.end && (all || !group->best.holds[scenario]); i++) {
      any |= search->demands[i].optional;
      if (search->demands[i].optional) search->demands[i] = (gamecalc_demand){0};
    }
  }
  return any;
}

static bool has_optional(const gamecalc_goal *group, const gamecalc_demand *asked) {
  GAMECALC_EACH(scenario, group->scenarios) {
    gamecalc_scenario run = group->search->point.model.scenarios[scenario];
    for (int32_t i = run.first; i < run.end; i++)
      if (asked[i].optional) return true;
  }
  return false;
}

void gamecalc_waive_demands(gamecalc_goal *group, const gamecalc_demand *asked) {
  if (!has_optional(group, asked)) return;
  gamecalc_seek(group);
  for (int all = 0; all <= 1 && !gamecalc_has_answer(group); all++) {
    if (!waive(group, all)) continue;
    gamecalc_move_to_best(group);
    gamecalc_offer_afresh(group);
  }
  group->round = 0;
}

/* Returns the state of the group with the demand back. If it has no answer, it is waived again. */
static gamecalc_state restore(gamecalc_goal *group, int32_t condition, gamecalc_demand demand,
                              gamecalc_goal *trial, bool prove) {
  group->search->demands[condition] = demand;
  gamecalc_state state = gamecalc_attempt(trial, group, gamecalc_rounds_for(group, prove));
  if (!gamecalc_has_answer(trial)) group->search->demands[condition] = (gamecalc_demand){0};
  return state;
}

bool gamecalc_restore_demands(gamecalc_goal *group, const gamecalc_demand *asked,
                              gamecalc_goal *trial, bool prove) {
  gamecalc_search *search = group->search;
  const int64_t end = prove ? INT64_MAX : gamecalc_effort(search) + EFFORT;
  bool proven = true;
  GAMECALC_EACH(scenario, group->scenarios) {
    gamecalc_scenario run = search->point.model.scenarios[scenario];
    for (int32_t i = run.first; i < run.end; i++) {
      if (!asked[i].optional || search->demands[i].optional) continue;
      proven &= gamecalc_effort(search) < end &&
                restore(group, i, asked[i], trial, prove) != GAMECALC_UNDECIDED;
    }
  }
  return proven;
}
