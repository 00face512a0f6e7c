/* Large-neighbourhood search: the prover finds the cheapest setting of a few parameters that can
 * make up for each other, while the rest stay. */
#include <assert.h>

#include "heuristics.h"
#include "prover.h"

#define EFFORT (GAMECALC_MILLISECOND / 2) /* for each parameter of the goal */
#define EFFORT_MAX (45 * GAMECALC_MILLISECOND)
#define PROOF_EFFORT (2 * GAMECALC_MILLISECOND)

#define VICINITY 0.04 /* of each range */
#define VICINITY_EFFORT (50 * GAMECALC_MILLISECOND)

enum { SIZE = 8, TRIES = 8 * SIZE };

/* A random walk from one parameter, along the scenarios that need each change. */
static void grow(gamecalc_set *chosen, const gamecalc_goal *goal, int32_t first) {
  gamecalc_search *search = goal->search;
  chosen->count = 0;
  gamecalc_insert(chosen, first);
  for (int tries = 0; chosen->count < SIZE && tries < TRIES; tries++) {
    int32_t from = gamecalc_pick(search, *chosen);
    gamecalc_set users = search->movables[from].users;
    int32_t scenario =
        gamecalc_has_changed(search, from) ? users.items[0] : gamecalc_pick(search, users);
    int32_t to = gamecalc_pick(search, search->uses[scenario]);
    if (gamecalc_moves(goal, to) && !gamecalc_has(*chosen, to)) gamecalc_insert(chosen, to);
  }
}

/* Returns whether it left the search at a cheaper setting. */
static bool search_around(gamecalc_goal *part, const gamecalc_goal *goal, int32_t parameter) {
  grow(&part->parameters, goal, parameter);
  gamecalc_aim_at_parameters(part, goal);
  gamecalc_cost before = part->cost = gamecalc_cost_of_setting(part);
  part->state = GAMECALC_FOUND;
  gamecalc_prove(part, PROOF_EFFORT, GAMECALC_CHEAPEST);
  gamecalc_move_to_best(part);
  return gamecalc_is_cheaper(part->cost, before);
}

static bool search_neighbourhoods(void *part, gamecalc_goal *goal) {
  gamecalc_search *search = goal->search;
  const int64_t end =
      gamecalc_effort(search) + GAMECALC_MIN(EFFORT * goal->parameters.count, EFFORT_MAX);
  bool cheaper = false;
  while (goal->state != GAMECALC_OPTIMAL && gamecalc_effort(search) < end) {
    gamecalc_move_to_best(goal);
    bool moved = false;
    for (int32_t i = 0; i < goal->parameters.count && gamecalc_effort(search) < end; i++) {
      int32_t parameter = gamecalc_pick(search, goal->parameters);
      if (gamecalc_has_changed(search, parameter)) moved |= search_around(part, goal, parameter);
    }
    if (moved) cheaper |= gamecalc_offer(goal);
  }
  return cheaper;
}

/* Local branching: what passes may be too little for a dive to hit. Around the search's setting the
 * model is nearly linear, so the prover's bounds are tight. If it fails, the setting stays. */
static bool search_vicinity(void *state, gamecalc_goal *goal) {
  (void)state;
  if (gamecalc_is_slow(goal->search)) return false;
  int64_t start[GAMECALC_SMALL_GOAL];
  const int32_t count = goal->parameters.count;
  assert(count <= GAMECALC_SMALL_GOAL);
  for (int32_t i = 0; i < count; i++)
    start[i] = gamecalc_movable_at(goal, i)->at;
  gamecalc_search_near(goal, VICINITY_EFFORT, VICINITY);
  for (int32_t i = 0; i < count && !gamecalc_has_answer(goal); i++)
    gamecalc_move(goal->search, goal->parameters.items[i], start[i]);
  return gamecalc_has_answer(goal);
}

const gamecalc_method gamecalc_vicinity = {"vicinity", NULL, search_vicinity};
const gamecalc_method gamecalc_neighbourhoods = {"neighbourhoods", gamecalc_open_part,
                                                 search_neighbourhoods};
