/* The chance of surviving random attacks. */
#ifndef GAMECALC_FIGHT_ODDS_H
#define GAMECALC_FIGHT_ODDS_H

#include "fight.h"
#include "meter.h"

#define GAMECALC_RANDOM_HITS_MAX (1 << 18)

typedef struct {
  const gamecalc_timeline *timeline;
  gamecalc_spec spec;
  int64_t health;
  gamecalc_meter *meter;

  /* The plan. */
  bool certain;   /* no luck can change the outcome */
  int64_t unit;   /* health in a cell; 1 is exact, and with 0 nothing is carried */
  int64_t cells;  /* in a layer */
  int64_t layers; /* the most that are in use at once */
  size_t bytes;   /* of scratch memory */

  double least, most; /* the chance lies between these */
} gamecalc_fight_odds;

/* From the fields above the plan, sets the plan. The others start at 0. */
gamecalc_status gamecalc_plan_fight_odds(gamecalc_fight_odds *odds);

/* Sets `least` and `most`. */
void gamecalc_run_fight_odds(gamecalc_fight_odds *odds, void *scratch);

/* The chance in the planned units, with all rounding against the character or all in favour. */
double gamecalc_carry_fight(const gamecalc_fight_odds *odds, void *scratch, bool against);

typedef struct {
  double survived;               /* the share of the runs */
  double peak_mean, peak_square; /* the mean of peak missing health, and of its square */
} gamecalc_fight_sample;

/* Plays at least so many runs, which meet the same luck on every call. It needs no plan. */
gamecalc_fight_sample gamecalc_sample_fight(const gamecalc_fight_odds *odds, int64_t runs);

#endif
