/* Iterated local search: it disturbs the best setting, and descends from there. There is one way to
 * do that before a goal has an answer, and one for after. */
#include "heuristics.h"

/* The share of restarts that may disturb any parameter, and not just those of failures. */
#define EVERYWHERE 0.25

/* Beyond what it took to find an answer: one that was hard to find is seldom near. */
#define PERTURBATION_EFFORT (10 * GAMECALC_MILLISECOND)

#define EFFORT_MAX (120 * GAMECALC_MILLISECOND)

/* The shares of parameters that go back to today's, and of rigid ones that take a step each way. */
#define FORGOTTEN 0.5
#define STEPPED 0.15

/* Past so many scenarios, one more descent would take about as long as the whole fit. */
enum { PERTURBED_MAX = 1000, PERTURBATIONS_MAX = 8 };

enum { SCATTER_EVERY = 3 }; /* rounds, where plays are slow */

static bool is_involved(const gamecalc_goal *goal, int32_t parameter) {
  GAMECALC_EACH(scenario, goal->search->movables[parameter].users)
    if (gamecalc_wants(goal, scenario) && !goal->best.holds[scenario]) return true;
  return false;
}

/* Moves a random share of the parameters, each a random share of the way to anywhere. */
static void scatter(gamecalc_goal *goal) {
  gamecalc_search *search = goal->search;
  double share = gamecalc_random(search), reach = gamecalc_random(search);
  bool everywhere = gamecalc_random(search) < EVERYWHERE;
  GAMECALC_EACH(parameter, goal->parameters) {
    int64_t setting = goal->best.settings[parameter];
    double anywhere =
        gamecalc_random(search) * (double)gamecalc_last_setting(&search->movables[parameter]);
    if (gamecalc_random(search) < share && (everywhere || is_involved(goal, parameter)))
      setting += llround(reach * (anywhere - (double)setting));
    gamecalc_move(search, parameter, setting);
  }
}

static bool restart(void *state, gamecalc_goal *goal) {
  (void)state;
  const int64_t end =
      gamecalc_effort(goal->search) + gamecalc_share_of_round(goal, !gamecalc_is_small(goal));
  do {
    /* Slow plays have calibrated the estimates, so the same start may now lead to an answer. */
    if (!gamecalc_is_slow(goal->search) || goal->round % SCATTER_EVERY == 0) scatter(goal);
    gamecalc_apply(GAMECALC_DESCENT, goal);
  } while (!gamecalc_has_answer(goal) && gamecalc_effort(goal->search) < end);
  return gamecalc_has_answer(goal);
}

static void forget_some(gamecalc_goal *goal) {
  GAMECALC_EACH(parameter, goal->parameters) {
    const gamecalc_movable *movable = &goal->search->movables[parameter];
    double luck = gamecalc_random(goal->search);
    int64_t setting = luck < FORGOTTEN ? movable->settings.today : movable->at;
    if (movable->rigid && luck > 1 - 2 * STEPPED) setting += luck > 1 - STEPPED ? 1 : -1;
    gamecalc_move(goal->search, parameter, setting);
  }
}

static bool perturb(void *state, gamecalc_goal *goal) {
  (void)state;
  if (goal->scenarios.count > PERTURBED_MAX) return false;
  const int64_t end =
      gamecalc_effort(goal->search) + GAMECALC_MIN(PERTURBATION_EFFORT + goal->effort, EFFORT_MAX);
  bool cheaper = false;
  for (int i = 0; i < PERTURBATIONS_MAX && gamecalc_effort(goal->search) < end; i++) {
    gamecalc_move_to_best(goal);
    if (i > 0) forget_some(goal);
    cheaper |= gamecalc_apply(GAMECALC_DESCENT, goal);
  }
  return cheaper;
}

const gamecalc_method gamecalc_restarts = {"restarts", NULL, restart};
const gamecalc_method gamecalc_perturbation = {"perturbation", NULL, perturb};
