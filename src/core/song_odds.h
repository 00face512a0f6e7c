/* The spread of a player's score over a chart. Each note's grade is drawn independently. */
#ifndef GAMECALC_SONG_ODDS_H
#define GAMECALC_SONG_ODDS_H

#include "points.h"

#define GAMECALC_RUNS_MAX (INT64_C(1) << 24)
#define GAMECALC_DRAWS_MAX (INT64_C(1) << 35)    /* notes times runs */
#define GAMECALC_CAP_WORK_MAX (INT64_C(1) << 31) /* notes times a combo cap that can be reached */

typedef struct {
  const int64_t *levels;
  int64_t notes;
  gamecalc_rules rules;
  double player[GAMECALC_GRADES]; /* each grade's chance; they sum to 1 */
  int64_t runs, seed;

  /* The plan. */
  int64_t perfect_score;
  int64_t best_note; /* the most that one note can earn */
} gamecalc_song_odds;

/* From the inputs, sets the plan. Too large means that a score could pass GAMECALC_WHOLE_MAX. */
gamecalc_status gamecalc_plan_song_odds(gamecalc_song_odds *odds);

typedef struct {
  double mean, stddev;
} gamecalc_moments;

/* Exact, but for float rounding. `scratch` holds one more number than there are notes. */
gamecalc_moments gamecalc_song_moments(const gamecalc_song_odds *odds, double *scratch);

/* Writes each run's score. A run's draws depend on the seed and its own number alone. */
void gamecalc_sample_song(const gamecalc_song_odds *odds, int64_t *scores);

#endif
