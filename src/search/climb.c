/* The breakout method: a hill climb on the exact model, in which a failure that persists weighs
 * more and more. It takes one failing scenario at a time, and makes the move of one parameter that
 * helps the most. It ends at the setting with the fewest failures, and offers nothing. */
#include "heuristics.h"

#define EFFORT (3 * GAMECALC_MILLISECOND / 10) /* for each parameter */
#define WEIGHT_GROWTH 2.0
#define WEIGHT_MAX 1e12

/* A rigid parameter's effect is uneven, so it goes on for so many settings even if they are worse.
 */
enum { RIGID_PATIENCE = 4 };

typedef struct {
  gamecalc_goal *goal;
  double *weights, *misses; /* by scenario */
  int32_t *places;          /* likewise: where it is among the failing */
  gamecalc_set failing;
  int64_t *best; /* by parameter */
} climb;

typedef struct {
  int32_t parameter;
  int64_t setting;
  double worth; /* the gain, for what the move costs */
} move;

static void *open_climb(gamecalc_search *search) {
  const gamecalc_model *model = &search->point.model;
  climb *self = GAMECALC_NEW(search->host, climb, 1);
  self->weights = GAMECALC_NEW(search->host, double, model->scenario_count);
  self->misses = GAMECALC_NEW(search->host, double, model->scenario_count);
  self->places = GAMECALC_NEW(search->host, int32_t, model->scenario_count);
  self->failing = gamecalc_new_set(search->host, model->scenario_count);
  self->best = GAMECALC_NEW(search->host, int64_t, model->parameter_count);
  return self;
}

static void measure(climb *self, int32_t scenario) {
  bool failed = self->misses[scenario] > 0;
  self->misses[scenario] = gamecalc_miss(self->goal->search, scenario);
  if (failed == (self->misses[scenario] > 0)) return;
  if (failed) {
    int32_t last = self->failing.items[--self->failing.count];
    self->failing.items[self->places[scenario]] = last;
    self->places[last] = self->places[scenario];
  } else {
    self->places[scenario] = self->failing.count;
    gamecalc_insert(&self->failing, scenario);
  }
}

/* How much the weighted misses have fallen. It stops as soon as that cannot be above `least`. */
static double gain_of(const climb *self, gamecalc_set users, double least) {
  double gain = 0;
  GAMECALC_EACH(scenario, users)
    if (gamecalc_wants(self->goal, scenario))
      gain += self->weights[scenario] * self->misses[scenario];
  for (int32_t i = 0; i < users.count && gain > least; i++) {
    int32_t scenario = users.items[i];
    if (!gamecalc_wants(self->goal, scenario)) continue;
    gain -= self->weights[scenario] * gamecalc_miss(self->goal->search, scenario);
    if (gain <= least) gamecalc_put_first(users.items, i);
  }
  return gain;
}

static void consider(const climb *self, int32_t parameter, int64_t start, move *best) {
  const gamecalc_movable *movable = &self->goal->search->movables[parameter];
  double change = gamecalc_value_at(movable, movable->at) - gamecalc_value_at(movable, start);
  double size = sqrt(movable->rate * fabs(change));
  double worth = gain_of(self, movable->users, best->worth * size) / size;
  if (worth > best->worth) *best = (move){parameter, movable->at, worth};
}

/* Doubles a move until the scenario holds or gets worse, and considers the first that helps and the
 * last. */
static void explore(const climb *self, int32_t scenario, int32_t parameter, int sign, move *best) {
  gamecalc_search *search = self->goal->search;
  const gamecalc_movable *movable = &search->movables[parameter];
  const int64_t start = movable->at, end = sign > 0 ? gamecalc_last_setting(movable) : 0;
  double least = self->misses[scenario];
  int64_t first = start, last = start;
  for (int64_t size = gamecalc_least_move(search, movable); movable->at != end && least > 0;
       size *= 2) {
    gamecalc_move(search, parameter, start + sign * size);
    double miss = gamecalc_miss(search, scenario);
    if (miss > least && !(movable->rigid && size < RIGID_PATIENCE)) break;
    if (miss >= least) continue;
    least = miss;
    last = movable->at;
    if (first != start) continue;
    first = last;
    consider(self, parameter, start, best);
  }
  if (last != first) {
    gamecalc_move(search, parameter, last);
    consider(self, parameter, start, best);
  }
  gamecalc_move(search, parameter, start);
}

/* Returns false once a failure has shown that it will not yield. */
static bool take_step(climb *self) {
  gamecalc_search *search = self->goal->search;
  int32_t picked = gamecalc_pick(search, self->failing);
  move best = {.worth = 0};
  GAMECALC_EACH(parameter, search->uses[picked]) {
    if (!gamecalc_moves(self->goal, parameter)) continue;
    explore(self, picked, parameter, 1, &best);
    explore(self, picked, parameter, -1, &best);
  }
  if (best.worth == 0) {
    self->weights[picked] *= WEIGHT_GROWTH;
    return self->weights[picked] <= WEIGHT_MAX;
  }
  gamecalc_move(search, best.parameter, best.setting);
  GAMECALC_EACH(scenario, search->movables[best.parameter].users)
    if (gamecalc_wants(self->goal, scenario)) measure(self, scenario);
  return true;
}

static bool run_climb(void *state, gamecalc_goal *goal) {
  climb *self = state;
  gamecalc_search *search = goal->search;
  const int64_t end =
      gamecalc_effort(search) + EFFORT * goal->parameters.count + search->play_effort / 4;
  self->goal = goal;
  self->failing.count = 0;
  GAMECALC_EACH(scenario, goal->scenarios) {
    self->weights[scenario] = 1;
    self->misses[scenario] = 0;
    measure(self, scenario);
  }
  if (self->failing.count == 0) return false;
  int32_t fewest = INT32_MAX;
  do {
    if (self->failing.count == 0) return true;
    if (self->failing.count >= fewest) continue;
    fewest = self->failing.count;
    GAMECALC_EACH(parameter, goal->parameters)
      self->best[parameter] = search->movables[parameter].at;
  } while (gamecalc_effort(search) < end && take_step(self));
  GAMECALC_EACH(parameter, goal->parameters)
    gamecalc_move(search, parameter, self->best[parameter]);
  return false;
}

const gamecalc_method gamecalc_climb = {"climb", open_climb, run_climb};
