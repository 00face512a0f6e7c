/* A hill climb on the exact model. It takes one failing scenario at a time, and makes the move of
 * one parameter that helps the most. A failure that persists weighs more and more. */
#include <math.h>

#include "search.h"

#define WEIGHT_GROWTH 2.0
#define WEIGHT_MAX 1e12

typedef struct {
  int32_t parameter;
  int64_t setting;
  double worth; /* the gain, for what the move costs */
} move;

/* How much the weighted misses have fallen. It stops as soon as that cannot be above 0. */
static double gain_of(gamecalc_search *search, gamecalc_set users) {
  double gain = 0;
  GAMECALC_EACH(scenario, users) {
    const gamecalc_wish *wish = &search->wishes[scenario];
    if (wish->wanted) gain += wish->weight * wish->miss;
  }
  GAMECALC_EACH(scenario, users) {
    if (!search->wishes[scenario].wanted) continue;
    gain -= search->wishes[scenario].weight * gamecalc_miss(search, scenario);
    if (gain <= 0) break;
  }
  return gain;
}

static void consider(gamecalc_search *search, int32_t parameter, int64_t start, move *best) {
  const gamecalc_dial *dial = &search->dials[parameter];
  double gain = gain_of(search, dial->scenarios);
  double change =
      gamecalc_setting(&dial->settings, dial->at) - gamecalc_setting(&dial->settings, start);
  double worth = gain / sqrt(dial->cost * fabs(change));
  if (worth > best->worth) *best = (move){parameter, dial->at, worth};
}

/* Doubles a move until the scenario holds or gets worse, and considers the first that helps and
 * the last. */
static void explore(gamecalc_search *search, int32_t scenario, int32_t parameter, int sign,
                    move *best) {
  const gamecalc_dial *dial = &search->dials[parameter];
  const int64_t start = dial->at, end = sign > 0 ? dial->settings.count - 1 : 0;
  double least = search->wishes[scenario].miss;
  int64_t first = start, last = start;
  for (int64_t size = 1; dial->at != end && least > 0; size *= 2) {
    gamecalc_move(search, parameter, size < sign * (end - start) ? start + sign * size : end);
    double miss = gamecalc_miss(search, scenario);
    if (miss > least && !(dial->rigid && size < 4)) break;
    if (miss >= least) continue;
    least = miss;
    last = dial->at;
    if (first != start) continue;
    first = last;
    consider(search, parameter, start, best);
  }
  if (last != first) {
    gamecalc_move(search, parameter, last);
    consider(search, parameter, start, best);
  }
  gamecalc_move(search, parameter, start);
}

/* Returns how many fail, and picks one of them at random. */
static int32_t pick_failure(gamecalc_search *search, int32_t *picked) {
  int32_t failures = 0;
  GAMECALC_EACH(scenario, search->goal->scenarios) {
    if (search->wishes[scenario].miss == 0) continue;
    if (gamecalc_random(search) * ++failures < 1) *picked = scenario;
  }
  gamecalc_spend(&search->host->meter, search->goal->scenarios.count);
  return failures;
}

void gamecalc_climb(gamecalc_search *search, int64_t effort) {
  const int64_t end = gamecalc_effort(search) + effort;
  GAMECALC_EACH(scenario, search->goal->scenarios) {
    search->wishes[scenario].weight = 1;
    search->wishes[scenario].miss = gamecalc_miss(search, scenario);
  }
  for (;;) {
    int32_t picked = 0, failures = pick_failure(search, &picked);
    if (failures == 0 || failures < search->goal->failures) gamecalc_offer(search);
    if (failures == 0 || gamecalc_effort(search) >= end) return;

    gamecalc_wish *wish = &search->wishes[picked];
    move best = {.worth = 0};
    GAMECALC_EACH(parameter, wish->parameters) {
      explore(search, picked, parameter, 1, &best);
      explore(search, picked, parameter, -1, &best);
    }
    if (best.worth == 0) {
      if (wish->weight > WEIGHT_MAX) return;
      wish->weight *= WEIGHT_GROWTH;
      continue;
    }
    gamecalc_move(search, best.parameter, best.setting);
    GAMECALC_EACH(scenario, search->dials[best.parameter].scenarios)
    if (search->wishes[scenario].wanted)
      search->wishes[scenario].miss = gamecalc_miss(search, scenario);
  }
}
