/* A fit: the passing setting nearest today's, or the scenarios that rule out any. */
#ifndef GAMECALC_FIT_H
#define GAMECALC_FIT_H

#include "search.h"

/* A goal with so few parameters is usually within reach of the exact search. */
enum { GAMECALC_SMALL_GOAL = 12 };

/* It may be stopped at any pause, and its answer is then the best so far. */
typedef struct {
  gamecalc_search search;
  bool prove; /* go on until the answer is proven the nearest */

  /* The answer. */
  int64_t *best;    /* by parameter: a setting that passes, or else the closest */
  int32_t *reasons; /* by parameter, if it passes and that one has changed */
  bool *failing;    /* by scenario: it is not known to pass there */
  gamecalc_set conflict;
  bool minimal; /* no member of the conflict is needless */
  bool played;  /* today's setting has been */
  bool proven;
  bool too_close; /* nothing passes, but that may be due to the error bound of odds */

  gamecalc_goal *groups; /* of scenarios, which share no parameter that may move */
  int32_t group_count;
  gamecalc_goal part; /* some of a group's scenarios */
} gamecalc_fit;

/* The view is at today's setting. `margin` is a share. No parameter moves until it is freed. */
void gamecalc_open_fit(gamecalc_fit *fit, gamecalc_host *host, gamecalc_view *view, double margin);
void gamecalc_free_parameter(gamecalc_fit *fit, int32_t parameter);
void gamecalc_run_fit(gamecalc_fit *fit);

/* groups.c: finds the groups, and makes room for the search. */
void gamecalc_prepare_groups(gamecalc_fit *fit);

/* stages.c, on the current goal. Each round takes twice the effort of the one before. */
void gamecalc_seek(gamecalc_search *search, int round);
void gamecalc_improve(gamecalc_search *search);

/* conflicts.c, on a group with no answer. */
void gamecalc_name_conflict(gamecalc_fit *fit, const gamecalc_goal *goal);
void gamecalc_seek_conflict(gamecalc_fit *fit, gamecalc_goal *group, int round);
void gamecalc_give_up_some(gamecalc_fit *fit, gamecalc_goal *group);

/* One descent from the dials' setting, and the rounding and the climb after it. */
void gamecalc_attempt(gamecalc_search *search);

static inline int64_t gamecalc_round_effort(int round) {
  return 8 * GAMECALC_MILLISECOND << GAMECALC_MIN(round, 24);
}

#endif
