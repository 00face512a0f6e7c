/* A fit: the cheapest setting at which every scenario holds, or the scenarios that rule out any. */
#ifndef GAMECALC_FIT_H
#define GAMECALC_FIT_H

#include "heuristics.h"

typedef struct {
  gamecalc_set movable, scenarios; /* the second has them all; both are in the order for ties */
  double margin;                   /* a share */
  bool prove;                      /* go on until the answer is proven */
  bool fewest;                     /* the number of changes counts before their distance */
  gamecalc_term objective;
  int sign;             /* 1 to maximise that, -1 to minimise it, or 0 */
  int32_t alternatives; /* how many more answers are wanted */
  bool off[GAMECALC_HEURISTICS];
  int32_t parts; /* see gamecalc_new_prover */
} gamecalc_request;

typedef struct {
  gamecalc_set scenarios;
  bool minimal; /* none of them is needless */
} gamecalc_conflict;

/* It may be stopped at any pause, and then has the best answer so far. It numbers the scenarios by
 * their places in the request. Any objective's comes after those. */
typedef struct {
  gamecalc_request request;
  gamecalc_search search;
  gamecalc_toolbox toolbox;
  gamecalc_goal *whole;  /* its best is the first answer found, or else the closest setting */
  gamecalc_goal *groups; /* of scenarios, which share no parameter that may move */
  int32_t group_count;

  const gamecalc_solution **answers; /* in order; there is at least one */
  int32_t answer_count, proven_count;
  gamecalc_conflict conflict;
  bool played;    /* today's setting has been */
  bool too_close; /* nothing passes, but that may be due to the error bound of odds */
} gamecalc_fit;

/* The fit is all zeros but for its request. The view is at today's setting. */
void gamecalc_open_fit(gamecalc_fit *fit, const gamecalc_view *today);
void gamecalc_run_fit(gamecalc_fit *fit);

/* For a goal with an answer: pursues any objective, and then looks for a cheaper answer. Returns
 * whether there is proven to be no better one. With `prove` it goes on until it is. */
bool gamecalc_perfect(gamecalc_goal *goal, gamecalc_goal *trial, bool prove);

/* alternatives.c: adds answers after the first. */
void gamecalc_find_alternatives(gamecalc_fit *fit, gamecalc_goal *trial);

/* groups.c: finds each group that has the objective, or a scenario that does not hold today. */
void gamecalc_find_groups(gamecalc_fit *fit);

/* conflicts.c: narrows down the scenarios that a group's proof blames. They conflict at every step.
 */
void gamecalc_name_conflict(gamecalc_conflict *conflict, gamecalc_goal *group, gamecalc_set blamed);

/* waivers.c */

/* Seeks for one round, and if that fails waives optional demands. `asked` has the demands as they
 * were settled. */
void gamecalc_waive_demands(gamecalc_goal *group, const gamecalc_demand *asked);

/* For a group with an answer: brings back each waived demand that is within reach. Returns whether
 * the others are proven not to be. */
bool gamecalc_restore_demands(gamecalc_goal *group, const gamecalc_demand *asked,
                              gamecalc_goal *trial, bool prove);

#endif
