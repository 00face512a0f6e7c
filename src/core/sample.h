/* A sample of scores, and what it says of their distribution. */
#ifndef GAMECALC_SAMPLE_H
#define GAMECALC_SAMPLE_H

#include <float.h>

#include "whole.h"

/* Keeps a chance off 0 and 1, which stand for never and always. */
static inline double gamecalc_uncertain(double chance) {
  return GAMECALC_MIN(GAMECALC_MAX(chance, DBL_MIN), 1 - DBL_EPSILON / 2);
}

/* `scratch` holds as many scores. The functions below take them sorted. */
void gamecalc_sort_sample(int64_t *scores, int64_t count, int64_t *scratch);

/* By nearest rank; `p` is 0 to 1. */
int64_t gamecalc_quantile(const int64_t *scores, int64_t count, double p);

/* The share of scores that are at least `score`. */
double gamecalc_chance(const int64_t *scores, int64_t count, double score);

/* With 95% confidence, no sampled chance is further than this from the truth. */
double gamecalc_sample_error(int64_t count);

#endif
