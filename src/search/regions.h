/* Where scenarios pass, along one parameter or over two. Ranges are halved until each scenario is
 * decided. Both leave the view over some box. */
#ifndef GAMECALC_REGIONS_H
#define GAMECALC_REGIONS_H

#include "../model/judge.h"

/* Every `stride`-th setting of a parameter, from `first`. */
typedef struct {
  int parameter;
  gamecalc_settings settings;
  int64_t first, stride, count;
} gamecalc_axis;

/* An axis that has today's setting on it. The view is at today's. */
gamecalc_axis gamecalc_axis_of(const gamecalc_view *view, int parameter, int64_t stride);

static inline double gamecalc_axis_value(const gamecalc_axis *axis, int64_t place) {
  return gamecalc_setting(&axis->settings, axis->first + place * axis->stride);
}

/* Places on an axis over which all pass, and a scenario that fails just past each end, or -1. */
typedef struct {
  int64_t first, last;
  int32_t below, above;
} gamecalc_passing;

typedef struct gamecalc_solver {
  gamecalc_view *view;
  gamecalc_axis axis;
  int32_t *scenarios, count;                                               /* they are reordered */
  void (*found)(struct gamecalc_solver *solver, gamecalc_passing passing); /* ascending */
  gamecalc_passing latest;
} gamecalc_solver;

void gamecalc_solve(gamecalc_solver *solver);

/* A set of scenarios is an earlier set and one more scenario. Set 0 is empty. */
typedef struct {
  int32_t rest, scenario;
  int32_t larger; /* the latest set that was made from this one */
} gamecalc_failures;

typedef struct {
  gamecalc_view *view;
  gamecalc_host *host;
  gamecalc_axis axes[2];
  int32_t *points; /* the set that fails at each, with the second axis changing fastest */
  gamecalc_failures *sets;
  int32_t set_count, set_capacity;
} gamecalc_map;

#define GAMECALC_MAP_POINTS_MAX (1 << 22)

/* The first three fields are set, and the rest are 0. Without `all`, it leaves out the scenarios
 * that use neither parameter. */
void gamecalc_draw_map(gamecalc_map *map, bool all);

#endif
