/* Sampled runs, played side by side in vector lanes. Each run has a generator of its own:
 * Blackman and Vigna's xoshiro128+, seeded by Steele, Lea and Flood's SplitMix64. All arithmetic
 * is on integers, so every processor gives the same scores. */
#include "compiler.h"
#include "song_odds.h"

enum { LANES = 32 };

#define SPLITMIX_STEP UINT64_C(0x9E3779B97F4A7C15)

/* The n-th output of SplitMix64. */
GAMECALC_INLINE uint64_t splitmix(uint64_t seed, uint64_t n) {
  uint64_t bits = seed + n * SPLITMIX_STEP;
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

typedef struct {
  uint32_t a[LANES], b[LANES], c[LANES], d[LANES];
} generators;

GAMECALC_INLINE void seed_lanes(generators *g, int64_t seed, int64_t first_run) {
  for (int i = 0; i < LANES; i++) {
    uint64_t run = (uint64_t)(first_run + i);
    uint64_t low = splitmix((uint64_t)seed, 2 * run + 1),
             high = splitmix((uint64_t)seed, 2 * run + 2);
    g->a[i] = (uint32_t)low;
    g->b[i] = (uint32_t)(low >> 32);
    g->c[i] = (uint32_t)high;
    g->d[i] = (uint32_t)(high >> 32);
  }
}

/* The top 31 bits of a lane's next output. */
GAMECALC_INLINE int32_t draw(generators *g, int lane) {
  uint32_t a = g->a[lane], b = g->b[lane], c = g->c[lane], d = g->d[lane];
  g->a[lane] = a ^ b ^ d;
  g->b[lane] = a ^ b ^ c;
  g->c[lane] = a ^ c ^ b << 9;
  g->d[lane] = (b ^ d) << 11 | (b ^ d) >> 21;
  return (int32_t)((a + d) >> 1);
}

typedef struct {
  const gamecalc_song_odds *odds;
  int32_t last_draw[GAMECALC_PERFECT]; /* a draw past this earns a better grade */
  int64_t stretch;                     /* notes that a lane can add up without overflow */
  int64_t *scores;
} sampling;

/* A number too large for its lane is only ever multiplied by a level of 0. */
#define DEFINE_PLAY(width, lane)                                                                 \
  GAMECALC_INLINE void play_##width(const sampling *job) {                                       \
    const gamecalc_song_odds *odds = job->odds;                                                  \
    const lane cap = (lane)GAMECALC_MIN(odds->rules.combo_cap, odds->notes);                     \
    for (int64_t run = 0; run < odds->runs; run += LANES) {                                      \
      generators g;                                                                              \
      seed_lanes(&g, odds->seed, run);                                                           \
      lane combo[LANES] = {0};                                                                   \
      int64_t scores[LANES] = {0};                                                               \
      for (int64_t note = 0; note < odds->notes;) {                                              \
        lane sums[LANES] = {0};                                                                  \
        for (int64_t end = GAMECALC_MIN(note + job->stretch, odds->notes); note < end; note++) { \
          lane level = (lane)odds->levels[note];                                                 \
          lane base = GAMECALC_BASE_POINTS(level, (lane)odds->rules.points[GAMECALC_PERFECT]);   \
          for (int i = 0; i < LANES; i++) {                                                      \
            int32_t drawn = draw(&g, i);                                                         \
            lane points = (lane)odds->rules.points[GAMECALC_MISS];                               \
            for (int grade = GAMECALC_BAD; grade < GAMECALC_PERFECT; grade++) {                  \
              lane better = (lane)odds->rules.points[grade];                                     \
              points = drawn > job->last_draw[grade - 1] ? better : points;                      \
            }                                                                                    \
            bool perfect = drawn > job->last_draw[GAMECALC_GREAT];                               \
            combo[i] = GAMECALC_COMBO(perfect, combo[i]);                                        \
            lane in_streak = GAMECALC_STREAK_POINTS(base, combo[i], cap);                        \
            lane alone = GAMECALC_BASE_POINTS(level, points);                                    \
            sums[i] += perfect ? in_streak : alone;                                              \
          }                                                                                      \
        }                                                                                        \
        for (int i = 0; i < LANES; i++)                                                          \
          scores[i] += sums[i];                                                                  \
      }                                                                                          \
      for (int i = 0; i < LANES && run + i < odds->runs; i++)                                    \
        job->scores[run + i] = scores[i];                                                        \
    }                                                                                            \
  }                                                                                              \
  GAMECALC_VECTORISE(run_##width, play_##width, const sampling *)

DEFINE_PLAY(narrow, uint32_t)
DEFINE_PLAY(wide, int64_t)

void gamecalc_sample_song(const gamecalc_song_odds *odds, int64_t *scores) {
  sampling job = {.odds = odds};
  job.scores = scores;
  double so_far = 0;
  for (int grade = 0; grade < GAMECALC_PERFECT; grade++) {
    so_far += odds->player[grade];
    job.last_draw[grade] = (int32_t)((int64_t)(so_far * 0x1p31 + 0.5) - 1);
  }
  if (odds->best_note <= UINT32_MAX) {
    job.stretch = UINT32_MAX / GAMECALC_MAX(odds->best_note, 1);
    run_narrow(&job);
  } else {
    job.stretch = odds->notes;
    run_wide(&job);
  }
}
