/* How effort is shared out on one goal, before it has an answer and after. */
#include <math.h>

#include "fit.h"

/* The share of the full price at which a descent starts: from anywhere, and from an answer. */
#define FIRST_PRICE 0.001
#define SECOND_PRICE 0.002

/* Where playing every scenario once takes longer, the exact search gets nowhere in its time. */
#define SLOW_PLAY (100 * GAMECALC_MILLISECOND)

/* After a descent that falls no shorter, this share of each range around its end is searched. */
#define PROMISING 0.5
#define NEARBY 0.04

#define CLIMB_EFFORT (GAMECALC_MILLISECOND / 10)        /* for each parameter */
#define DESCENT_EFFORT (GAMECALC_MILLISECOND / 3)       /* likewise */
#define NEIGHBOURHOOD_EFFORT (GAMECALC_MILLISECOND / 2) /* likewise */
#define ONE_NEIGHBOURHOOD_EFFORT (2 * GAMECALC_MILLISECOND)
#define PROOF_EFFORT (25 * GAMECALC_MILLISECOND)
#define SMALL_PROOF_EFFORT (300 * GAMECALC_MILLISECOND)

enum { SMALL_GOAL_FAVOUR = 64, NEIGHBOURHOOD = 8, DESCENTS_MAX = 8 };

static void round_and_climb(gamecalc_search *search, double jitter) {
  gamecalc_round(search, jitter);
  gamecalc_climb(search, CLIMB_EFFORT * search->goal->parameters.count + search->play_work / 4);
}

void gamecalc_attempt(gamecalc_search *search) {
  gamecalc_descend(search, FIRST_PRICE);
  double shortfall = 0;
  GAMECALC_EACH(scenario, search->goal->scenarios)
  shortfall += search->wishes[scenario].shortfall;
  round_and_climb(search, 0);
  if (gamecalc_has_answer(search->goal) || shortfall > PROMISING) return;

  /* What passes may be too little for rounding to hit. Nearby, with the rigid parameters where
   * they are, the model is nearly linear. */
  gamecalc_set free = {search->spare, 0};
  GAMECALC_EACH(parameter, search->goal->parameters)
  if (!search->dials[parameter].rigid) free.items[free.count++] = parameter;
  if (search->play_work <= SLOW_PLAY)
    gamecalc_search_region(search, (gamecalc_region){free, NEARBY, true}, 2 * PROOF_EFFORT);
}

static bool is_involved(const gamecalc_search *search, int32_t parameter) {
  GAMECALC_EACH(scenario, search->dials[parameter].scenarios)
  if (search->wishes[scenario].wanted && search->goal->failing[scenario]) return true;
  return false;
}

/* Moves a random share of the parameters from the best setting, each a random share of the way to
 * anywhere. Mostly they are those of the scenarios that fail there. */
static void scatter(gamecalc_search *search) {
  double share = gamecalc_random(search), reach = gamecalc_random(search);
  bool everywhere = gamecalc_random(search) < 0.25;
  GAMECALC_EACH(parameter, search->goal->parameters) {
    int64_t setting = search->goal->best[parameter];
    double anywhere =
        gamecalc_random(search) * (double)(search->dials[parameter].settings.count - 1);
    if (gamecalc_random(search) < share && (everywhere || is_involved(search, parameter)))
      setting += llround(reach * (anywhere - (double)setting));
    gamecalc_move(search, parameter,
                  GAMECALC_MIN(setting, search->dials[parameter].settings.count - 1));
  }
}

void gamecalc_seek(gamecalc_search *search, int round) {
  gamecalc_goal *goal = search->goal;
  int64_t effort = gamecalc_round_effort(round), end = gamecalc_effort(search) + effort / 4;
  gamecalc_move_to_best(search);
  if (round == 0 && gamecalc_offer(search)) return;
  do {
    if (round > 0) scatter(search);
    gamecalc_attempt(search);
  } while (round > 0 && !gamecalc_has_answer(goal) && gamecalc_effort(search) < end);
  if (gamecalc_has_answer(goal)) return;

  /* The exact search starts again each round, so where it is likely to finish it gets more. */
  if (goal->parameters.count <= GAMECALC_SMALL_GOAL && round > 0) effort *= SMALL_GOAL_FAVOUR;
  if (round % 2 == 0 && gamecalc_find_clash(search))
    goal->state = GAMECALC_IMPOSSIBLE;
  else
    goal->state = gamecalc_prove(search, effort, true);
}

/* Puts about half of the parameters back to today's, and moves some rigid ones by a step. */
static void forget_some(gamecalc_search *search) {
  GAMECALC_EACH(parameter, search->goal->parameters) {
    const gamecalc_dial *dial = &search->dials[parameter];
    double luck = gamecalc_random(search);
    int64_t setting = luck < 0.5 ? dial->settings.today : dial->at;
    if (dial->rigid && luck > 0.7) setting += luck > 0.85 ? 1 : -1;
    gamecalc_move(search, parameter,
                  GAMECALC_MIN(GAMECALC_MAX(setting, 0), dial->settings.count - 1));
  }
}

static int32_t pick(gamecalc_search *search, gamecalc_set set) {
  return set.items[(int32_t)(gamecalc_random(search) * set.count)];
}

static bool has(gamecalc_set set, int32_t wanted) {
  GAMECALC_EACH(item, set)
  if (item == wanted) return true;
  return false;
}

/* A few parameters that can make up for each other: it follows the reasons for their changes. */
static gamecalc_set neighbourhood(gamecalc_search *search) {
  const gamecalc_goal *goal = search->goal;
  gamecalc_set free = {search->spare, 0};
  for (int tries = 0; free.count < NEIGHBOURHOOD && tries < 8 * NEIGHBOURHOOD; tries++) {
    int32_t parameter = pick(search, free.count > 0 ? free : goal->parameters);
    const gamecalc_dial *dial = &search->dials[parameter];
    bool changed = goal->best[parameter] != dial->settings.today;
    if (free.count > 0) {
      int32_t scenario = changed ? goal->reasons[parameter] : pick(search, dial->scenarios);
      parameter = pick(search, search->wishes[scenario].parameters);
    }
    if ((free.count > 0 || changed) && !has(free, parameter)) free.items[free.count++] = parameter;
  }
  return free;
}

void gamecalc_improve(gamecalc_search *search) {
  gamecalc_goal *goal = search->goal;
  const int32_t size = goal->parameters.count;
  int64_t end = gamecalc_effort(search) + GAMECALC_MAX(DESCENT_EFFORT * size, PROOF_EFFORT);
  if (search->play_work > SLOW_PLAY) return;
  if (size <= GAMECALC_SMALL_GOAL) goal->state = gamecalc_prove(search, PROOF_EFFORT, false);
  if (goal->state == GAMECALC_NEAREST) return;

  for (int i = 0; i == 0 || (i < DESCENTS_MAX && gamecalc_effort(search) < end); i++) {
    gamecalc_move_to_best(search);
    if (i > 0) forget_some(search);
    gamecalc_descend(search, SECOND_PRICE);
    round_and_climb(search, 1);
  }

  end = gamecalc_effort(search) + NEIGHBOURHOOD_EFFORT * size;
  while (size > GAMECALC_SMALL_GOAL && gamecalc_effort(search) < end) {
    gamecalc_move_to_best(search);
    gamecalc_search_region(search, (gamecalc_region){neighbourhood(search), 1, false},
                           ONE_NEIGHBOURHOOD_EFFORT);
  }

  int64_t effort = size <= GAMECALC_SMALL_GOAL ? SMALL_PROOF_EFFORT : PROOF_EFFORT;
  goal->state = gamecalc_prove(search, effort, false);
}
