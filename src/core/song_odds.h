/* The spread of a player's score over a chart. A note's grade is drawn by its level and the grade
 * before it. Amounts are doubles, which are exact for every score that is within the limit. */
#ifndef GAMECALC_SONG_ODDS_H
#define GAMECALC_SONG_ODDS_H

#include "meter.h"
#include "points.h"

#define GAMECALC_RUNS_MAX (INT64_C(1) << 24)
#define GAMECALC_DRAWS_MAX (INT64_C(1) << 35)    /* notes times runs */
#define GAMECALC_CAP_WORK_MAX (INT64_C(1) << 31) /* notes times a combo cap that can be reached */
#define GAMECALC_HABITS_MAX 1024

/* Stands for the previous grade at the first note. */
enum { GAMECALC_START = GAMECALC_GRADES };

/* How a player does on notes of one level, by the previous grade. */
typedef struct {
  double level;
  double chances[GAMECALC_START + 1][GAMECALC_GRADES]; /* a row sums to 1, or to 0 if never met */
  int32_t last_draw[GAMECALC_PERFECT][8]; /* by grade first: a draw past it earns a better one */
} gamecalc_habit;

/* Sets one row, from chances that sum to about 1. */
void gamecalc_set_habit(gamecalc_habit *habit, int previous, const double chances[GAMECALC_GRADES]);

/* A note of a chart. */
typedef struct {
  double level;
  const gamecalc_habit *habit;
} gamecalc_cue;

/* A player with the same chances throughout has one habit, whose level is -1. */
static inline bool gamecalc_is_steady(const gamecalc_habit *habits) {
  return habits->level < 0;
}

/* A level that has no habit gets the last. */
static inline gamecalc_cue gamecalc_cue_of(const gamecalc_habit *habits, int count, double level) {
  int found = 0;
  while (found < count - 1 && habits[found].level != level)
    found++;
  return (gamecalc_cue){level, &habits[found]};
}

typedef struct {
  const gamecalc_cue *cues;
  int64_t notes;
  bool steady; /* every note and previous grade has the same chances */
  double points[GAMECALC_GRADES], combo_cap;
  int64_t runs, seed;
  gamecalc_meter *meter;
} gamecalc_song_odds;

/* Too large means that a score could pass GAMECALC_WHOLE_MAX. */
gamecalc_status gamecalc_plan_song_odds(const gamecalc_song_odds *odds);

/* What a note earns. */
static inline double gamecalc_cue_points(const gamecalc_song_odds *odds, int64_t note, int grade,
                                         double combo) {
  double base = GAMECALC_BASE_POINTS(odds->cues[note].level, odds->points[grade]);
  return grade == GAMECALC_PERFECT ? GAMECALC_STREAK_POINTS(base, combo, odds->combo_cap) : base;
}

double gamecalc_perfect_score(const gamecalc_song_odds *odds);

/* No run that the player can have scores more than the best, or less than the worst. */
double gamecalc_extreme_score(const gamecalc_song_odds *odds, bool best);

typedef struct {
  double mean, stddev;
} gamecalc_moments;

/* Exact, but for float rounding. */
size_t gamecalc_moments_bytes(const gamecalc_song_odds *odds);
gamecalc_moments gamecalc_song_moments(const gamecalc_song_odds *odds, void *scratch);

/* A run's tallies are what it earns from each grade, if that grade pays 1. A score is linear in the
 * points, so the same tallies serve for any. Each GAMECALC_LANES runs take so many bytes. */
size_t gamecalc_tally_bytes(const gamecalc_song_odds *odds);
void gamecalc_tally_runs(const gamecalc_song_odds *odds, void *tallies, size_t bytes);

/* The runs that score at least `target`. */
int64_t gamecalc_count_reaching(const gamecalc_song_odds *odds, void *tallies, size_t bytes,
                                double target);

/* Writes each run's score. */
void gamecalc_sample_song(const gamecalc_song_odds *odds, int64_t *scores);

#endif
