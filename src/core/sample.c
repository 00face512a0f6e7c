#include "sample.h"

#include <math.h>
#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* A radix sort over the bits that are in use: qsort would take longer than the sampling. */
void gamecalc_sort_sample(int64_t *scores, int64_t count, int64_t *scratch) {
  int64_t used = 0, *from = scores, *to = scratch;
  for (int64_t i = 0; i < count; i++)
    used |= scores[i];
  for (int shift = 0; used >> shift; shift += DIGIT_BITS) {
    uint32_t starts[DIGITS + 1] = {0};
    for (int64_t i = 0; i < count; i++)
      starts[(from[i] >> shift & (DIGITS - 1)) + 1]++;
    for (int digit = 1; digit < DIGITS; digit++)
      starts[digit] += starts[digit - 1];
    for (int64_t i = 0; i < count; i++)
      to[starts[from[i] >> shift & (DIGITS - 1)]++] = from[i];
    int64_t *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != scores) memcpy(scores, from, (size_t)count * sizeof *scores);
}

int64_t gamecalc_quantile(const int64_t *scores, int64_t count, double p) {
  /* Checked by division, since 0.07 * 100 is a little over 7. */
  int64_t rank = (int64_t)(p * (double)count);
  if (rank == 0 || (double)rank / (double)count < p) rank++;
  return scores[rank - 1];
}

double gamecalc_chance(const int64_t *scores, int64_t count, double score) {
  int64_t below = 0;
  for (int64_t end = count; below < end;) {
    int64_t middle = (below + end) / 2;
    if ((double)scores[middle] < score)
      below = middle + 1;
    else
      end = middle;
  }
  return (double)(count - below) / (double)count;
}

/* The Dvoretzky-Kiefer-Wolfowitz inequality. */
double gamecalc_sample_error(int64_t count) {
  const double log_40 = 3.6888794541139363; /* ln(2 / 0.05), the same with every libm */
  return fmin(sqrt(log_40 / (2 * (double)count)), 1);
}
