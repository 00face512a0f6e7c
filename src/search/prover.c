/* Depth-first branch and bound. Each box is tightened, tried at one setting, and cut in two. */
#include "prover.h"

#include <assert.h>

#include "box.h"

/* The scenarios that miss by this share of the worst miss get their rows. */
#define HEEDED_MISS 0.8

enum { SPARE_PARTS = 256, DEPTH_MAX = 1000, LEAST_REACH = 3, NONE = -1 };

/* Every scenario starts as if its rows had last mattered so many boxes ago. */
enum { FIRST_AGE = 10 };

gamecalc_prover *gamecalc_new_prover(gamecalc_search *search, int32_t parts) {
  gamecalc_host *host = search->host;
  const gamecalc_model *model = &search->point.model;
  gamecalc_prover *prover = GAMECALC_NEW(host, gamecalc_prover, 1);
  gamecalc_open_programme(&prover->lp, host, model->parameter_count);
  prover->box = GAMECALC_NEW(host, gamecalc_interval, model->parameter_count);
  prover->open = GAMECALC_NEW(host, int32_t, model->scenario_count);
  prover->notes = GAMECALC_NEW(host, gamecalc_note, model->scenario_count);
  prover->part_capacity = parts > 0 ? parts : model->parameter_count + SPARE_PARTS;
  prover->parts = GAMECALC_NEW(host, gamecalc_part, prover->part_capacity);
  prover->blamed = gamecalc_new_set(host, model->scenario_count);
  return prover;
}

static int64_t nearest_to_answer(const gamecalc_prover *prover, int32_t column) {
  const gamecalc_settings *settings = &gamecalc_movable_at(prover->goal, column)->settings;
  int64_t nearest = gamecalc_nearest_setting(settings, prover->lp.columns[column].x);
  return GAMECALC_MIN(GAMECALC_MAX(nearest, prover->box[column].low), prover->box[column].high);
}

/* Plays the setting nearest the programme's answer. Returns the scenario that misses most, or NONE.
 */
static int32_t try_answer(gamecalc_prover *prover, int32_t count) {
  gamecalc_goal *goal = prover->goal;
  for (int32_t column = 0; column < goal->parameters.count; column++)
    gamecalc_move(goal->search, goal->parameters.items[column], nearest_to_answer(prover, column));
  int32_t worst = NONE;
  double most = 0;
  for (int32_t i = 0; i < count; i++) {
    double miss = prover->notes[prover->open[i]].miss =
        gamecalc_miss(goal->search, prover->open[i]);
    if (miss > most) worst = prover->open[i];
    most = GAMECALC_MAX(most, miss);
  }
  return worst;
}

static void heed_failures(gamecalc_prover *prover, int32_t count, int32_t worst) {
  for (int32_t i = 0; worst != NONE && i < count; i++) {
    gamecalc_note *note = &prover->notes[prover->open[i]];
    if (note->miss >= HEEDED_MISS * prover->notes[worst].miss) note->useful_at = prover->boxes;
  }
}

static void offer_if_cheaper(gamecalc_prover *prover) {
  gamecalc_goal *goal = prover->goal;
  if (gamecalc_total(goal->search, gamecalc_cost_of_setting(goal)) > gamecalc_budget(prover))
    return;
  gamecalc_offer(goal);
  assert(gamecalc_has_answer(goal)); /* what holds all over a box holds at each setting in it */
  prover->stopped |= prover->any;
}

/* NOLINTBEGIN(misc-no-recursion): DEPTH_MAX bounds it */

static void visit(gamecalc_prover *prover, int32_t count, int depth);

/* The half with the programme's answer comes first. */
static void branch(gamecalc_prover *prover, gamecalc_cut cut, double bound, int32_t count,
                   int depth) {
  const int64_t columns = prover->goal->parameters.count;
  const size_t size = (size_t)columns * sizeof *prover->box;
  assert(prover->box[cut.column].low <= cut.below && cut.below < prover->box[cut.column].high);
  GAMECALC_GROW(prover->lp.host, prover->stack, prover->stack_capacity, (depth + 1) * columns);
  memcpy(prover->stack + depth * columns, prover->box, size);
  bool lower = nearest_to_answer(prover, cut.column) <= cut.below;
  for (int half = 0; half < 2 && bound <= gamecalc_budget(prover); half++, lower = !lower) {
    memcpy(prover->box, prover->stack + depth * columns, size);
    if (lower)
      prover->box[cut.column].high = cut.below;
    else
      prover->box[cut.column].low = cut.below + 1;
    visit(prover, count, depth + 1);
  }
}

static void visit(gamecalc_prover *prover, int32_t count, int depth) {
  prover->stopped |= depth == DEPTH_MAX || gamecalc_effort(prover->goal->search) >= prover->end;
  prover->boxes++;
  double bound;
  int32_t failing;
  for (bool heeded = false; !heeded;) {
    bound = prover->stopped ? INFINITY : gamecalc_tighten(prover, &count);
    if (bound == INFINITY) return;
    failing = try_answer(prover, count);
    heeded = failing == NONE || gamecalc_has_rows(prover, failing);
    heed_failures(prover, count, failing);
  }
  if (failing == NONE) offer_if_cheaper(prover);
  if (prover->stopped || bound > gamecalc_budget(prover)) return;
  gamecalc_cut cut = gamecalc_choose_cut(prover, failing);
  if (cut.column != NONE)
    branch(prover, cut, bound, count, depth);
  else if (failing != NONE)
    visit(prover, count, depth + 1); /* to see whether it is only too close to call */
}

/* NOLINTEND(misc-no-recursion) */

/* Where every step costs the same, costs differ by whole steps. */
static double tolerance_of(const gamecalc_goal *goal) {
  double least = INFINITY, most = 0;
  GAMECALC_EACH(parameter, goal->parameters) {
    const gamecalc_movable *movable = &goal->search->movables[parameter];
    if (movable->settings.off_step) return 0;
    least = fmin(least, movable->rate * gamecalc_step(movable));
    most = fmax(most, movable->rate * gamecalc_step(movable));
  }
  return least == most && goal->search->fee == 0 ? 0.999 * least : 0;
}

static gamecalc_finding conclude(gamecalc_prover *prover) {
  const gamecalc_goal *goal = prover->goal;
  if (prover->stopped) return (gamecalc_finding){.state = goal->state};
  if (gamecalc_has_answer(goal)) return (gamecalc_finding){.state = GAMECALC_OPTIMAL};
  if (prover->too_close) return (gamecalc_finding){.state = GAMECALC_UNDECIDABLE};
  prover->blamed.count = 0;
  GAMECALC_EACH(scenario, goal->scenarios)
    if (prover->notes[scenario].blamed) gamecalc_insert(&prover->blamed, scenario);
  assert(prover->blamed.count > 0);
  return (gamecalc_finding){GAMECALC_IMPOSSIBLE, prover->blamed};
}

/* The prover's box has been set. */
static void search_box(gamecalc_goal *goal, int64_t effort, gamecalc_quest quest) {
  gamecalc_prover *prover = goal->search->prover;
  prover->goal = goal;
  prover->any = quest == GAMECALC_ANY;
  prover->stopped = prover->too_close = false;
  prover->end = gamecalc_effort(goal->search) + effort;
  prover->tolerance = tolerance_of(goal);
  gamecalc_open_box(goal);
  for (int32_t i = 0; i < goal->scenarios.count; i++) {
    prover->open[i] = goal->scenarios.items[i];
    prover->notes[prover->open[i]] = (gamecalc_note){.useful_at = prover->boxes - FIRST_AGE};
  }
  visit(prover, goal->scenarios.count, 0);
}

gamecalc_finding gamecalc_prove(gamecalc_goal *goal, int64_t effort, gamecalc_quest quest) {
  gamecalc_prover *prover = goal->search->prover;
  for (int32_t column = 0; column < goal->parameters.count; column++)
    prover->box[column] =
        (gamecalc_interval){0, gamecalc_last_setting(gamecalc_movable_at(goal, column))};
  search_box(goal, effort, quest);
  return conclude(prover);
}

void gamecalc_search_near(gamecalc_goal *goal, int64_t effort, double share) {
  for (int32_t column = 0; column < goal->parameters.count; column++) {
    const gamecalc_movable *movable = gamecalc_movable_at(goal, column);
    int64_t reach =
        movable->rigid ? 0 : LEAST_REACH + (int64_t)(share * (double)movable->settings.count);
    goal->search->prover->box[column] =
        (gamecalc_interval){GAMECALC_MAX(movable->at - reach, 0),
                            GAMECALC_MIN(movable->at + reach, gamecalc_last_setting(movable))};
  }
  search_box(goal, effort, GAMECALC_ANY);
}
