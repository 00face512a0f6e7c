/* The heuristics. Each only proposes settings, or a proof, so a fit is right with any of them
 * switched off. docs/source.md says what each buys. */
#ifndef GAMECALC_HEURISTICS_H
#define GAMECALC_HEURISTICS_H

#include "goal.h"

typedef enum {
  GAMECALC_DESCENT,
  GAMECALC_CLIMB,
  GAMECALC_RESTARTS,
  GAMECALC_VICINITY,
  GAMECALC_CLASH,
  GAMECALC_GIVING_UP,
  GAMECALC_WALK_BACK,
  GAMECALC_SINGLES,
  GAMECALC_REWEIGHTING,
  GAMECALC_ELIMINATION,
  GAMECALC_PERTURBATION,
  GAMECALC_NEIGHBOURHOODS,
  GAMECALC_HEURISTICS
} gamecalc_heuristic;

typedef struct {
  const char *name;
  /* Makes its own state, before its first run. NULL if it has none. */
  void *(*open)(gamecalc_search *search);
  /* Returns whether it achieved anything. */
  bool (*run)(void *state, gamecalc_goal *goal);
} gamecalc_method;

/* For a heuristic whose only state is a goal of its own. */
static inline void *gamecalc_open_part(gamecalc_search *search) {
  return gamecalc_new_goal(search);
}

extern const gamecalc_method *const gamecalc_heuristics[GAMECALC_HEURISTICS];

typedef struct {
  bool off;
  int64_t runs, wins;
  int64_t effort; /* with that of the heuristics that it calls */
  void *state;
} gamecalc_tool;

typedef struct gamecalc_toolbox {
  gamecalc_tool tools[GAMECALC_HEURISTICS];
  gamecalc_set blamed; /* by the latest proof, or clash, that a goal is impossible */
} gamecalc_toolbox;

/* Runs a heuristic, unless it is off, and counts it. Returns whether it achieved anything. */
bool gamecalc_apply(gamecalc_heuristic heuristic, gamecalc_goal *goal);

/* One round of looking for an answer, or for a proof that there is none. Each round takes twice the
 * effort of the one before. */
gamecalc_finding gamecalc_seek(gamecalc_goal *goal);

/* Seeks until the goal is decided, or has had so many rounds. */
gamecalc_finding gamecalc_decide(gamecalc_goal *goal, int rounds);

/* The rounds that are worth spending on a goal that the fit can do without. */
static inline int gamecalc_rounds_for(const gamecalc_goal *goal, bool prove) {
  return prove ? INT32_MAX : gamecalc_is_small(goal) ? 2 : 1;
}

/* For a goal with an answer, once more is asked of it: seeks from its best for so many rounds, on a
 * `trial` goal. The goal takes any answer that is found, and else stays as it was. */
gamecalc_state gamecalc_attempt(gamecalc_goal *trial, gamecalc_goal *goal, int rounds);

/* For a goal with an answer. It does nothing if that is already proven the cheapest. */
void gamecalc_prove_optimal(gamecalc_goal *goal, int64_t effort);

/* Looks for a cheaper answer, and then for a proof that there is none, within a fixed effort. */
void gamecalc_improve(gamecalc_goal *goal);

/* Of each round, the larger share goes to the prover if the goal is small, and else to restarts. */
static inline int64_t gamecalc_share_of_round(const gamecalc_goal *goal, bool larger) {
  return (larger ? 8 : 2) * GAMECALC_MILLISECOND << GAMECALC_MIN(goal->round, 24);
}

extern const gamecalc_method gamecalc_descent, gamecalc_climb, gamecalc_restarts, gamecalc_vicinity,
    gamecalc_clash, gamecalc_giving_up, gamecalc_walk_back, gamecalc_singles, gamecalc_reweighting,
    gamecalc_elimination, gamecalc_perturbation, gamecalc_neighbourhoods;

#endif
