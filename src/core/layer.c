#include "layer.h"

#include <string.h>

#include "heal.h"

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
  while (layer->low > low)
    layer->cells[--layer->low] = 0;
  while (layer->end < end)
    layer->cells[layer->end++] = 0;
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
  for (int64_t i = low + 1; i <= last; i++)
    target->cells[i] += share * source->cells[i + shift];
}

/* The chance of missing at most `cell`, once the layer holds running sums. */
static double at_most(const gamecalc_layer *sums, int64_t cell) {
  return cell < sums->low ? 0 : sums->cells[GAMECALC_MIN(cell, sums->end - 1)];
}

static void spread(gamecalc_layer *target, gamecalc_layer *source, gamecalc_roll roll) {
  for (int64_t i = source->low + 1; i < source->end; i++)
    source->cells[i] += source->cells[i - 1];
  double below_least = 0, below_most = 0;
  for (int64_t i = target->low; i < target->end; i++) {
    double least = at_most(source, i - roll.least), most = at_most(source, i - roll.most);
    target->cells[i] = roll.least_chance * (least - below_least) +
                       roll.each_chance * (below_least - most) +
                       roll.most_chance * (most - below_most);
    below_least = least;
    below_most = most;
  }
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
