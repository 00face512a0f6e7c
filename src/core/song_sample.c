/* Sampled runs of a song, a batch at a time. Tallies take 4 bytes each if they surely fit, and
 * 8 otherwise. One that overflows even those is only ever multiplied by 0. */
#include "draws.h"
#include "song_odds.h"

typedef union {
  int32_t narrow[GAMECALC_GRADES][GAMECALC_LANES];
  uint64_t wide[GAMECALC_GRADES][GAMECALC_LANES];
} batch_tallies;

enum { NARROW_BYTES = sizeof(int32_t) * GAMECALC_GRADES * GAMECALC_LANES };

typedef struct {
  const gamecalc_song_odds *odds;
  int64_t first_run;
  void *tallies;
  size_t bytes;
} batch;

/* Runs are played so many at a time, which keeps most of their state in registers. */
enum { GROUP = 16 };

/* `above[grade]` sums the levels of the notes that did better than the grade. */
#define DEFINE_TALLY(width, lane)                                                             \
  GAMECALC_INLINE void tally_##width(const batch *job, int first, bool steady) {              \
    const gamecalc_song_odds *odds = job->odds;                                               \
    const lane cap = (lane)GAMECALC_MIN(odds->combo_cap, (double)odds->notes);                \
    lane levels = 0, combo[GROUP] = {0}, streaks[GROUP] = {0},                                \
         above[GAMECALC_PERFECT][GROUP] = {0};                                                \
    int32_t previous[GROUP], always[GAMECALC_PERFECT] = {0};                                  \
    for (int grade = 0; odds->notes > 0 && grade < GAMECALC_PERFECT; grade++)                 \
      always[grade] = odds->cues->habit->last_draw[grade][GAMECALC_START];                    \
    for (int i = 0; i < GROUP; i++)                                                           \
      previous[i] = GAMECALC_START;                                                           \
    gamecalc_generators luck;                                                                 \
    gamecalc_seed_lanes(&luck, job->odds->seed, job->first_run + first, GROUP);               \
    for (const gamecalc_cue *cue = odds->cues; cue < odds->cues + odds->notes; cue++) {       \
      const lane level = (lane)cue->level;                                                    \
      int32_t last[GAMECALC_PERFECT][GROUP];                                                  \
      for (int grade = 0; !steady && grade < GAMECALC_PERFECT; grade++)                       \
        for (int i = 0; i < GROUP; i += 8)                                                    \
          GAMECALC_LOOK_UP_8(last[grade] + i, cue->habit->last_draw[grade], previous + i);    \
      levels += level;                                                                        \
      for (int i = 0; i < GROUP; i++) {                                                       \
        int32_t drawn = gamecalc_draw(&luck, i), earned = GAMECALC_MISS;                      \
        lane better = 0; /* all ones, or all zeros */                                         \
        for (int grade = 0; grade < GAMECALC_PERFECT; grade++) {                              \
          better = -(lane)(drawn > (steady ? always[grade] : last[grade][i]));                \
          above[grade][i] += better & level;                                                  \
          earned -= (int32_t)better;                                                          \
        }                                                                                     \
        combo[i] = better & GAMECALC_COMBO(true, combo[i]);                                   \
        streaks[i] += GAMECALC_STREAK_POINTS(level, combo[i], cap);                           \
        previous[i] = earned;                                                                 \
      }                                                                                       \
    }                                                                                         \
    lane(*tallies)[GAMECALC_LANES] = job->tallies;                                            \
    for (int i = 0; i < GROUP; i++) {                                                         \
      for (int grade = 0; grade < GAMECALC_PERFECT; grade++)                                  \
        tallies[grade][first + i] = (grade ? above[grade - 1][i] : levels) - above[grade][i]; \
      tallies[GAMECALC_PERFECT][first + i] = streaks[i];                                      \
    }                                                                                         \
  }                                                                                           \
                                                                                              \
  GAMECALC_INLINE void score_##width(const double *points, const void *batch_of,              \
                                     double *restrict scores) {                               \
    const lane *tallies = batch_of;                                                           \
    for (int i = 0; i < GAMECALC_LANES; i++) {                                                \
      scores[i] = 0;                                                                          \
      for (int grade = 0; grade < GAMECALC_GRADES; grade++)                                   \
        scores[i] +=                                                                          \
            GAMECALC_BASE_POINTS((double)tallies[grade * GAMECALC_LANES + i], points[grade]); \
    }                                                                                         \
  }

DEFINE_TALLY(narrow, int32_t)
DEFINE_TALLY(wide, uint64_t)

GAMECALC_INLINE void tally(const batch *job) {
  for (int first = 0; first < GAMECALC_LANES; first += GROUP) {
    bool steady = job->odds->steady; /* each call is compiled for its own constant */
    if (job->bytes == NARROW_BYTES)
      steady ? tally_narrow(job, first, true) : tally_narrow(job, first, false);
    else
      steady ? tally_wide(job, first, true) : tally_wide(job, first, false);
  }
}
GAMECALC_VECTORISE(run_tally, tally, const batch *)

size_t gamecalc_tally_bytes(const gamecalc_song_odds *odds) {
  gamecalc_song_odds unit = *odds;
  unit.points[GAMECALC_PERFECT] = 1;
  return gamecalc_perfect_score(&unit) <= INT32_MAX ? NARROW_BYTES : sizeof(batch_tallies);
}

void gamecalc_tally_runs(const gamecalc_song_odds *odds, void *tallies, size_t bytes) {
  for (batch job = {odds, 0, tallies, bytes}; job.first_run < odds->runs;) {
    run_tally(&job);
    job.first_run += GAMECALC_LANES;
    job.tallies = (char *)job.tallies + bytes;
    gamecalc_spend_on_odds(odds->meter, GAMECALC_LANES * (odds->notes / 2 + 1));
  }
}

GAMECALC_INLINE void score_batch(const batch *job, double scores[GAMECALC_LANES]) {
  if (job->bytes == NARROW_BYTES)
    score_narrow(job->odds->points, job->tallies, scores);
  else
    score_wide(job->odds->points, job->tallies, scores);
}

GAMECALC_INLINE int64_t runs_in(const batch *job) {
  return GAMECALC_MIN(job->odds->runs - job->first_run, GAMECALC_LANES);
}

typedef struct {
  batch at;
  double target;
  int64_t reaching;
} counting;

GAMECALC_INLINE void count(counting *job) {
  int64_t reaching = 0;
  for (batch at = job->at; at.first_run < at.odds->runs; at.first_run += GAMECALC_LANES) {
    double scores[GAMECALC_LANES];
    score_batch(&at, scores);
    for (int i = 0; i < GAMECALC_LANES; i++)
      reaching += (i < runs_in(&at)) & (scores[i] >= job->target);
    at.tallies = (char *)at.tallies + at.bytes;
  }
  job->reaching = reaching;
}
GAMECALC_VECTORISE(run_count, count, counting *)

int64_t gamecalc_count_reaching(const gamecalc_song_odds *odds, void *tallies, size_t bytes,
                                double target) {
  counting job = {{odds, 0, tallies, bytes}, target, 0};
  run_count(&job);
  gamecalc_spend_on_odds(odds->meter, odds->runs);
  return job.reaching;
}

void gamecalc_sample_song(const gamecalc_song_odds *odds, int64_t *scores) {
  batch_tallies tallies;
  batch job = {odds, 0, &tallies, gamecalc_tally_bytes(odds)};
  for (; job.first_run < odds->runs; job.first_run += GAMECALC_LANES) {
    double scored[GAMECALC_LANES];
    run_tally(&job);
    score_batch(&job, scored);
    for (int64_t i = 0; i < runs_in(&job); i++)
      scores[job.first_run + i] = (int64_t)scored[i];
  }
}
