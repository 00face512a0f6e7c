#include "layer.h"

#include <string.h>

#include "compiler.h"
#include "heal.h"
#include "vectors.h"

static double sum(const double *cells, int64_t low, int64_t end) {
  double total = 0;
  for (int64_t i = low; i < end; i++)
    total += cells[i];
  return total;
}

double gamecalc_layer_total(const gamecalc_layer *layer) {
  return layer->weight * sum(layer->cells, layer->low, layer->end);
}

static void widen(gamecalc_layer *layer, int64_t low, int64_t end) {
  if (layer->low >= layer->end) layer->low = layer->end = low;
  if (low < layer->low) memset(layer->cells + low, 0, (size_t)(layer->low - low) * sizeof(double));
  if (end > layer->end)
    memset(layer->cells + layer->end, 0, (size_t)(end - layer->end) * sizeof(double));
  layer->low = GAMECALC_MIN(layer->low, low);
  layer->end = GAMECALC_MAX(layer->end, end);
}

static int64_t healed(int64_t cell, int64_t healing) {
  return GAMECALC_MISSING(cell, healing, INT64_C(0));
}

void gamecalc_pour_layer(gamecalc_layer *target, const gamecalc_layer *source, int64_t healing,
                         double share) {
  if (source->low >= source->end) return;
  share *= source->weight;
  int64_t low = healed(source->low, healing), last = healed(source->end - 1, healing);
  widen(target, low, last + 1);
  /* The lowest cell gathers all that reach full health. The others keep their order. */
  int64_t shift = source->end - 1 - last;
  target->cells[low] += share * sum(source->cells, source->low, low + shift + 1);
  gamecalc_add_multiple(target->cells + low + 1, source->cells + low + 1 + shift, share,
                        last - low);
}

/* The chance of missing at most `cell`, once the layer holds running sums. */
static double at_most(const gamecalc_layer *sums, int64_t cell) {
  return cell < sums->low ? 0 : sums->cells[GAMECALC_MIN(cell, sums->end - 1)];
}

/* From the running sums at and just below each end of a roll. */
GAMECALC_INLINE double after_roll(const gamecalc_roll *roll, double least, double below_least,
                                  double most, double below_most) {
  return roll->least_chance * (least - below_least) + roll->each_chance * (below_least - most) +
         roll->most_chance * (most - below_most);
}

static void spread_edge(gamecalc_layer *target, const gamecalc_layer *sums,
                        const gamecalc_roll *roll, int64_t low, int64_t end) {
  for (int64_t i = low; i < end; i++)
    target->cells[i] =
        after_roll(roll, at_most(sums, i - roll->least), at_most(sums, i - roll->least - 1),
                   at_most(sums, i - roll->most), at_most(sums, i - roll->most - 1));
}

/* Cells for which every roll comes from within the source's window. */
typedef struct {
  double *target;
  const double *sums;
  gamecalc_roll roll;
  int64_t low, end;
} middle;

GAMECALC_INLINE void spread_middle(const middle *job) {
  double *restrict target = job->target;
  const double *restrict sums = job->sums;
  const gamecalc_roll roll = job->roll;
  for (int64_t i = job->low, end = job->end; i < end; i++)
    target[i] = after_roll(&roll, sums[i - roll.least], sums[i - roll.least - 1],
                           sums[i - roll.most], sums[i - roll.most - 1]);
}
GAMECALC_VECTORISE(run_middle, spread_middle, const middle *)

static void spread(gamecalc_layer *target, gamecalc_layer *source, gamecalc_roll roll) {
  double total = 0;
  for (double *cell = source->cells + source->low, *end = source->cells + source->end; cell < end;
       cell++)
    *cell = total += *cell;
  int64_t low = GAMECALC_MIN(source->low + roll.most + 1, target->end);
  int64_t end = GAMECALC_MAX(GAMECALC_MIN(source->end + roll.least, target->end), low);
  spread_edge(target, source, &roll, target->low, low);
  run_middle(&(middle){target->cells, source->cells, roll, low, end});
  spread_edge(target, source, &roll, end, target->end);
}

void gamecalc_damage_layer(gamecalc_layer *target, gamecalc_layer *source, gamecalc_roll roll,
                           int64_t dead) {
  target->low = source->low + roll.least;
  target->end = source->low < source->end ? GAMECALC_MIN(source->end + roll.most, dead) : 0;
  if (target->low >= target->end) return;

  if (roll.least == roll.most)
    memcpy(target->cells + target->low, source->cells + source->low,
           (size_t)(target->end - target->low) * sizeof(double));
  else
    spread(target, source, roll);

  /* Far tails only cost time, and would sink into slow subnormal numbers. */
  double tail = GAMECALC_NEGLIGIBLE / (double)dead;
  while (target->low < target->end && target->cells[target->low] < tail)
    target->low++;
  while (target->low < target->end && target->cells[target->end - 1] < tail)
    target->end--;
}
