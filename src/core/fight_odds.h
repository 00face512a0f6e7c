/* The chance of surviving random attacks, computed and not sampled. */
#ifndef GAMECALC_FIGHT_ODDS_H
#define GAMECALC_FIGHT_ODDS_H

#include "fight.h"

typedef struct {
  const gamecalc_timeline *timeline;
  gamecalc_spec spec;
  int64_t health;

  /* The plan. */
  int64_t unit;   /* health in a cell; 1 is exact */
  int64_t cells;  /* in a layer; 0 when the outcome is certain */
  int64_t layers; /* the most that are in use at once */
  size_t bytes;   /* of scratch memory */

  double survival_chance, error_bound;
} gamecalc_fight_odds;

/* From the timeline, spec and health, sets the plan. The other fields start at 0. */
gamecalc_status gamecalc_plan_fight_odds(gamecalc_fight_odds *odds);

/* Sets the chance and its bound. */
void gamecalc_run_fight_odds(gamecalc_fight_odds *odds, void *scratch);

#endif
