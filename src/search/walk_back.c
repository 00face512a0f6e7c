/* Coordinate descent on the distance: each parameter in turn goes back towards today's value, by
 * bisection, for as far as no scenario does worse. It runs during an offer. */
#include <stdlib.h>

#include "heuristics.h"

#define EFFORT (1000 * GAMECALC_MILLISECOND)

enum { PASSES_MAX = 8 };

/* Returns whether it moved. */
static bool bisect(gamecalc_goal *goal, int32_t parameter, int64_t end) {
  const gamecalc_movable *movable = &goal->search->movables[parameter];
  int64_t worse = movable->settings.today;
  const int64_t least = gamecalc_least_move(goal->search, movable);
  if (llabs(movable->at - worse) < least || gamecalc_effort(goal->search) > end) return false;
  int64_t next = movable->at + (movable->at < worse ? least : -least);
  if (gamecalc_try_move(goal, parameter, next) >= 0) return false;
  for (int64_t half;
       llabs(half = (worse - movable->at) / 2) >= least && gamecalc_effort(goal->search) <= end;)
    if (gamecalc_try_move(goal, parameter, movable->at + half) >= 0) worse = movable->at + half;
  return true;
}

static bool walk_back(void *state, gamecalc_goal *goal) {
  (void)state;
  const int64_t end = gamecalc_effort(goal->search) + EFFORT;
  int passes = 0;
  for (bool moved = true; moved && passes < PASSES_MAX; passes++) {
    moved = false;
    GAMECALC_EACH(parameter, goal->parameters)
      moved |= bisect(goal, parameter, end);
  }
  return passes > 1;
}

const gamecalc_method gamecalc_walk_back = {"walk back", NULL, walk_back};
