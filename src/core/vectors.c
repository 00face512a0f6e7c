#include "vectors.h"

#include "compiler.h"

typedef struct {
  double *to;
  const double *from;
  double factor;
  int64_t count;
} addition;

GAMECALC_INLINE void add(const addition *job) {
  double *restrict to = job->to;
  const double *restrict from = job->from;
  const double factor = job->factor;
  for (int64_t i = 0, count = job->count; i < count; i++)
    to[i] += factor * from[i];
}
GAMECALC_VECTORISE(run_addition, add, const addition *)

void gamecalc_add_multiple(double *to, const double *from, double factor, int64_t count) {
  addition job = {.from = from, .factor = factor, .count = count};
  job.to = to;
  run_addition(&job);
}
