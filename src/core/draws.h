/* Random draws for runs that are played side by side in vector lanes. Each run has a generator of
 * its own: Blackman and Vigna's xoshiro128+, seeded by Steele, Lea and Flood's SplitMix64. It is
 * all integer arithmetic, so every processor draws the same. */
#ifndef GAMECALC_DRAWS_H
#define GAMECALC_DRAWS_H

#include "compiler.h"
#include "whole.h"

enum { GAMECALC_LANES = 32 };

#define GAMECALC_DRAW_VALUES 0x1p31

/* The n-th output of SplitMix64. */
GAMECALC_INLINE uint64_t gamecalc_splitmix(uint64_t seed, uint64_t n) {
  uint64_t bits = seed + n * UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

typedef struct {
  uint32_t a[GAMECALC_LANES], b[GAMECALC_LANES], c[GAMECALC_LANES], d[GAMECALC_LANES];
} gamecalc_generators;

/* A run's draws depend on the seed and its own number alone. */
GAMECALC_INLINE void gamecalc_seed_lanes(gamecalc_generators *g, int64_t seed, int64_t first_run,
                                         int lanes) {
  for (int i = 0; i < lanes; i++) {
    uint64_t run = (uint64_t)(first_run + i);
    uint64_t low = gamecalc_splitmix((uint64_t)seed, 2 * run + 1);
    uint64_t high = gamecalc_splitmix((uint64_t)seed, 2 * run + 2);
    g->a[i] = (uint32_t)low;
    g->b[i] = (uint32_t)(low >> 32);
    g->c[i] = (uint32_t)high;
    g->d[i] = (uint32_t)(high >> 32);
  }
}

/* The top 31 bits of a lane's next output. */
GAMECALC_INLINE int32_t gamecalc_draw(gamecalc_generators *g, int lane) {
  uint32_t a = g->a[lane], b = g->b[lane], c = g->c[lane], d = g->d[lane];
  g->a[lane] = a ^ b ^ d;
  g->b[lane] = a ^ b ^ c;
  g->c[lane] = a ^ c ^ b << 9;
  g->d[lane] = (b ^ d) << 11 | (b ^ d) >> 21;
  return (int32_t)((a + d) >> 1);
}

/* A draw is at most this with the given chance. */
static inline int32_t gamecalc_last_draw(double chance) {
  return (int32_t)((int64_t)(GAMECALC_MIN(chance, 1) * GAMECALC_DRAW_VALUES + 0.5) - 1);
}

#endif
