/* One fight over a grid of specs and maximum healths. */
#ifndef GAMECALC_SWEEP_H
#define GAMECALC_SWEEP_H

#include "timeline.h"

#define GAMECALC_SPECS_MAX (INT64_C(1) << 26)
#define GAMECALC_SWEEP_WORK_MAX (INT64_C(1) << 34) /* specs times hits */

enum {
  GAMECALC_CAST_AXIS,
  GAMECALC_HEAL_AXIS,
  GAMECALC_BONUS_AXIS,
  GAMECALC_HEALTH_AXIS,
  GAMECALC_AXES
};

/* Each spec's last and peak missing health, which answer for the whole health axis. Specs are
 * numbered with the bonus changing fastest and the cast time slowest. */
typedef struct {
  gamecalc_range axes[GAMECALC_AXES];
  int64_t specs, points;
  int64_t longest_quiet;
  size_t lane_size; /* bytes in a stored number: 2, 4 or 8 */
  void *lanes;      /* the caller's memory: every spec's missing health, then every spec's peak */
} gamecalc_grid;

/* From the axes, sets all but `lanes`, which needs 2 * specs * lane_size bytes. */
gamecalc_status gamecalc_plan_grid(gamecalc_grid *grid, const gamecalc_timeline *timeline);

void gamecalc_fill_grid(const gamecalc_grid *grid, const gamecalc_timeline *timeline);

/* Health left at the point with this index on each axis. */
int64_t gamecalc_grid_get(const gamecalc_grid *grid, const int64_t indices[GAMECALC_AXES]);

/* The points that survive with health left in `filter`. */
int64_t gamecalc_grid_count(const gamecalc_grid *grid, gamecalc_range filter);

/* A walk over every point, or over those that pass the filter. The counters start at 0. */
typedef struct {
  const gamecalc_grid *grid;
  bool filtered;
  gamecalc_range filter;
  int64_t next_spec, next_health, health_end;
  int64_t indices[GAMECALC_AXES]; /* of the latest point */
} gamecalc_cursor;

bool gamecalc_next_point(gamecalc_cursor *cursor);

#endif
