/* The one way in which a setting becomes a goal's best: it is played on the exact model. */
#include <assert.h>

#include "heuristics.h"

enum { NONE = -1 };

static bool passes(gamecalc_search *search, int32_t scenario) {
  return gamecalc_judge(&search->point, scenario, NULL) == GAMECALC_PASSES;
}

/* Fills in `held`, and in `played` only the sign. Returns the cost, or the worst of all as soon as
 * more scenarios fail than at the best. */
static gamecalc_cost play(gamecalc_goal *goal) {
  gamecalc_cost cost = gamecalc_cost_of_setting(goal);
  GAMECALC_EACH(scenario, goal->scenarios) {
    bool holds = goal->held[scenario] = gamecalc_holds(goal->search, scenario);
    bool fails = !holds && !passes(goal->search, scenario);
    goal->played[scenario] = fails ? -1 : 0;
    cost.lacking += !holds;
    cost.failing += fails;
    if (cost.failing > goal->cost.failing || (!holds && gamecalc_has_answer(goal)))
      return GAMECALC_WORST_COST;
  }
  return cost;
}

static bool does_worse(gamecalc_goal *goal, int32_t scenario) {
  if (goal->held[scenario]) return !gamecalc_holds(goal->search, scenario);
  return goal->played[scenario] >= 0 && !passes(goal->search, scenario);
}

int32_t gamecalc_try_move(gamecalc_goal *goal, int32_t parameter, int64_t setting) {
  gamecalc_search *search = goal->search;
  gamecalc_set users = search->movables[parameter].users;
  int64_t before = search->movables[parameter].at;
  gamecalc_move(search, parameter, setting);
  for (int32_t i = 0; i < users.count; i++) {
    if (!gamecalc_wants(goal, users.items[i]) || !does_worse(goal, users.items[i])) continue;
    gamecalc_put_first(users.items, i);
    gamecalc_move(search, parameter, before);
    return users.items[0];
  }
  return NONE;
}

/* Leaves no change that can be undone alone. What stops each is then its first user. That is the
 * one that stops the first step back, if it stops both. */
static void undo_needless_changes(gamecalc_goal *goal) {
  for (bool undone = true; undone;) {
    undone = false;
    GAMECALC_EACH(parameter, goal->parameters) {
      const gamecalc_movable *movable = &goal->search->movables[parameter];
      if (movable->at == movable->settings.today) continue;
      undone |= gamecalc_try_move(goal, parameter, movable->settings.today) == NONE;
    }
  }
}

/* No pause comes between the first change to the best and the last. */
static bool keep(gamecalc_goal *goal) {
  gamecalc_search *search = goal->search;
  undo_needless_changes(goal);
  gamecalc_cost cost = gamecalc_cost_of_setting(goal);
  GAMECALC_EACH(scenario, goal->scenarios) {
    goal->held[scenario] = goal->held[scenario] || gamecalc_holds(search, scenario);
    goal->played[scenario] = gamecalc_appraise(&search->point, scenario, false).margin_percent;
    assert(goal->played[scenario] >= 0 || !goal->held[scenario]);
    cost.lacking += !goal->held[scenario];
    cost.failing += goal->played[scenario] < 0;
  }
  if (gamecalc_is_cheaper(goal->cost, cost)) return false;
  bool cheaper = gamecalc_is_cheaper(cost, goal->cost);
  GAMECALC_EACH(parameter, goal->parameters) {
    goal->best.settings[parameter] = search->movables[parameter].at;
    goal->best.reasons[parameter] = search->movables[parameter].users.items[0];
  }
  GAMECALC_EACH(scenario, goal->scenarios) {
    goal->best.holds[scenario] = goal->held[scenario];
    goal->best.margins[scenario] = goal->played[scenario];
  }
  goal->cost = cost;
  if (cost.lacking == 0 && cheaper)
    goal->state = cost.distance == 0 ? GAMECALC_OPTIMAL : GAMECALC_FOUND;
  return cheaper;
}

bool gamecalc_offer(gamecalc_goal *goal) {
  gamecalc_cost cost = play(goal);
  if (cost.failing == INT32_MAX || (cost.lacking > 0 && !gamecalc_is_cheaper(cost, goal->cost)))
    return false;
  /* A first answer is kept at once, in case time runs out on the way back. */
  bool first = cost.lacking == 0 && !gamecalc_has_answer(goal) && keep(goal);
  gamecalc_apply(GAMECALC_WALK_BACK, goal);
  return keep(goal) || first;
}

void gamecalc_offer_afresh(gamecalc_goal *goal) {
  goal->state = GAMECALC_UNDECIDED;
  goal->cost = GAMECALC_WORST_COST;
  gamecalc_offer(goal);
}
