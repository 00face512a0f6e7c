/* The chance of surviving random attacks. */
#ifndef GAMECALC_FIGHT_ODDS_H
#define GAMECALC_FIGHT_ODDS_H

#include "fight.h"
#include "meter.h"

#define GAMECALC_RANDOM_HITS_MAX (1 << 18)

/* Where timing varies: the most attacks that may be under way at once. Each hit then counts towards
 * the limit above once for each of them. */
#define GAMECALC_OVERLAP_MAX 64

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

/* Where timing varies: the most attacks that are under way at once, up to one past the limit. */
int gamecalc_overlap(const gamecalc_timeline *timeline);

/* What comes of following every way that varied timing can go. */
typedef struct {
  bool finished; /* if not, the ways were too many, and the rest means nothing */
  bool may_die, may_live;
  int64_t layers, passes; /* the most that were in use at once, and the passes over one */
  double chance;
} gamecalc_ways;

/* Without `cells` it finds all but the chance. That takes room for `health` cells in each layer. */
gamecalc_ways gamecalc_follow_ways(const gamecalc_fight_odds *odds, double *cells);

typedef struct {
  double survived;               /* the share of the runs */
  double peak_mean, peak_square; /* the mean of peak missing health, and of its square */
} gamecalc_fight_sample;

/* Plays at least so many runs, which meet the same luck on every call. It needs no plan, but keeps
 * to the limit on overlap. */
gamecalc_fight_sample gamecalc_sample_fight(const gamecalc_fight_odds *odds, int64_t runs);

#endif
