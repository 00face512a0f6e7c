/* Three ways to an answer with fewer changes. */
#include <stdlib.h>

#include "heuristics.h"
#include "prover.h"

#define REWEIGHTING_EFFORT (350 * GAMECALC_MILLISECOND)
#define ELIMINATION_EFFORT (100 * GAMECALC_MILLISECOND)
#define DROP_PROOF_EFFORT (GAMECALC_MILLISECOND / 3)
#define SINGLES_EFFORT (100 * GAMECALC_MILLISECOND)

/* A change by this share of its range has half the bias of none. */
#define SMALL_CHANGE 0.01

/* It stops after so many tries in a row that gain nothing, for each change that is left. */
enum { PASSES = 3, PATIENCE = 3, NONE = -1 };

/* The prover tries each parameter alone, as it is told that two changes are enough. */
static bool try_singles(void *state, gamecalc_goal *goal) {
  gamecalc_goal *part = state;
  gamecalc_aim_at_all(part, goal);
  part->state = GAMECALC_FOUND;
  part->cost = (gamecalc_cost){.changes = 2};
  gamecalc_prove(part, SINGLES_EFFORT, GAMECALC_CHEAPEST);
  gamecalc_move_to_best(part);
  return part->cost.changes < 2 && gamecalc_offer(goal);
}

static double share_moved(const gamecalc_movable *movable) {
  return (double)llabs(movable->at - movable->settings.today) / (double)movable->settings.count;
}

typedef struct {
  gamecalc_goal *part;
  int64_t *settings; /* by parameter */
  bool *tried;       /* likewise */
} elimination;

static void *open_elimination(gamecalc_search *search) {
  elimination *self = GAMECALC_NEW(search->host, elimination, 1);
  self->part = gamecalc_new_goal(search);
  self->settings = GAMECALC_NEW(search->host, int64_t, search->point.model.parameter_count);
  self->tried = GAMECALC_NEW(search->host, bool, search->point.model.parameter_count);
  return self;
}

/* Undoes one change of the search's setting, if the other changes can make up for it. */
static bool do_without(elimination *self, gamecalc_goal *goal, int32_t dropped) {
  gamecalc_search *search = goal->search;
  gamecalc_goal *part = self->part;
  gamecalc_copy_set(&part->scenarios, goal->scenarios);
  part->parameters.count = 0;
  GAMECALC_EACH(parameter, goal->parameters) {
    self->settings[parameter] = search->movables[parameter].at;
    if (parameter != dropped && gamecalc_has_changed(search, parameter))
      gamecalc_insert(&part->parameters, parameter);
  }
  gamecalc_move(search, dropped, search->movables[dropped].settings.today);
  gamecalc_aim(part);
  if (gamecalc_prove(part, DROP_PROOF_EFFORT, GAMECALC_ANY).state == GAMECALC_UNDECIDED) {
    gamecalc_move_to_best(part);
    gamecalc_apply(GAMECALC_DESCENT, part);
  }
  if (gamecalc_has_answer(part))
    gamecalc_move_to_best(part);
  else
    gamecalc_move_to(goal, self->settings);
  return gamecalc_has_answer(part);
}

static int32_t smallest_untried(const elimination *self, const gamecalc_goal *goal) {
  int32_t smallest = NONE;
  double least = INFINITY;
  GAMECALC_EACH(parameter, goal->parameters) {
    double share = share_moved(&goal->search->movables[parameter]);
    if (share == 0 || share >= least || self->tried[parameter]) continue;
    smallest = parameter;
    least = share;
  }
  return smallest;
}

/* Backward elimination, from the search's setting. */
static bool eliminate(void *state, gamecalc_goal *goal) {
  elimination *self = state;
  const int64_t end = gamecalc_effort(goal->search) + ELIMINATION_EFFORT;
  GAMECALC_EACH(parameter, goal->parameters)
    self->tried[parameter] = false;
  bool fewer = false;
  while (gamecalc_effort(goal->search) < end) {
    int32_t dropped = smallest_untried(self, goal);
    if (dropped == NONE) break;
    self->tried[dropped] = true;
    fewer |= do_without(self, goal, dropped);
  }
  return fewer && gamecalc_offer(goal);
}

/* One with many users can stand in a little for any other, and so is made to cost the more. */
static void draw_biases(gamecalc_goal *goal) {
  GAMECALC_EACH(parameter, goal->parameters) {
    gamecalc_movable *movable = &goal->search->movables[parameter];
    double luck = 1 + 2 * gamecalc_random(goal->search);
    movable->bias = movable->users.count / (luck * luck * goal->scenarios.count);
  }
}

static void favour_changes(gamecalc_goal *goal) {
  GAMECALC_EACH(parameter, goal->parameters) {
    gamecalc_movable *movable = &goal->search->movables[parameter];
    movable->bias = SMALL_CHANGE / (SMALL_CHANGE + share_moved(movable));
  }
}

/* Iteratively reweighted L1: each descent makes the large changes cheaper, so that they take over
 * from the small. Each try but the first starts with random weights. */
static bool reweight(void *state, gamecalc_goal *goal) {
  (void)state;
  const int64_t end = gamecalc_effort(goal->search) + REWEIGHTING_EFFORT;
  int32_t last_gain = NONE;
  for (int32_t tries = 0; tries - last_gain <= PATIENCE * goal->cost.changes; tries++) {
    bool gained = false;
    gamecalc_move_to_best(goal);
    for (int pass = 0; pass < PASSES; pass++) {
      (pass == 0 && tries > 0 ? draw_biases : favour_changes)(goal);
      gained |= gamecalc_apply(GAMECALC_DESCENT, goal);
    }
    GAMECALC_EACH(parameter, goal->parameters)
      goal->search->movables[parameter].bias = 1;
    gained |= gamecalc_apply(GAMECALC_ELIMINATION, goal);
    if (gained) last_gain = tries;
    if (gamecalc_effort(goal->search) >= end) break;
  }
  return last_gain != NONE;
}

const gamecalc_method gamecalc_singles = {"singles", gamecalc_open_part, try_singles};
const gamecalc_method gamecalc_reweighting = {"reweighting", NULL, reweight};
const gamecalc_method gamecalc_elimination = {"elimination", open_elimination, eliminate};
