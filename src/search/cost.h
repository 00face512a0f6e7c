/* What a fit minimises. */
#ifndef GAMECALC_COST_H
#define GAMECALC_COST_H

#include <math.h>

#include "search.h"

/* The fields are in order of importance. */
typedef struct {
  int32_t failing;  /* scenarios that do not pass */
  int32_t lacking;  /* those, and those that pass but do not meet a demand */
  double objective; /* the more, the better; within a goal, its bar stands for it */
  int32_t changes;  /* parameters that differ from today's, if they are to be few */
  double distance;  /* the sum of rate * |change| */
} gamecalc_cost;

/* Values of an objective that are no further apart count as one, as they do in a condition. */
#define GAMECALC_SAME_OBJECTIVE 2e-9

#define GAMECALC_WORST_COST ((gamecalc_cost){.failing = INT32_MAX})

static inline bool gamecalc_is_cheaper(gamecalc_cost a, gamecalc_cost b) {
  if (a.failing != b.failing) return a.failing < b.failing;
  if (a.lacking != b.lacking) return a.lacking < b.lacking;
  if (fabs(a.objective - b.objective) > GAMECALC_SAME_OBJECTIVE) return a.objective > b.objective;
  if (a.changes != b.changes) return a.changes < b.changes;
  return a.distance < b.distance;
}

/* Adds what it costs for a parameter to have a value. */
static inline void gamecalc_add_cost(gamecalc_cost *cost, const gamecalc_search *search,
                                     const gamecalc_movable *movable, double value) {
  cost->changes += search->fee > 0 && value != movable->settings.today_value;
  cost->distance += movable->rate * fabs(value - movable->settings.today_value);
}

/* The changes and the distance as one number, for linear programmes. The fee for a change is more
 * than any distance, or else 0. */
static inline double gamecalc_total(const gamecalc_search *search, gamecalc_cost cost) {
  return search->fee * cost.changes + cost.distance;
}

/* The slope of that total's convex envelope, for a parameter that may go so far from today's. */
static inline double gamecalc_cost_slope(const gamecalc_search *search,
                                         const gamecalc_movable *movable, double reach) {
  return movable->rate + search->fee / reach;
}

#endif
