/* Questions to a filled grid. */
#include "compiler.h"
#include "heal.h"
#include "lanes.h"
#include "sweep.h"

static int64_t axis_count(const gamecalc_grid *grid, int axis) {
  return gamecalc_range_count(grid->axes[axis]);
}

int64_t gamecalc_grid_get(const gamecalc_grid *grid, const int64_t indices[GAMECALC_AXES]) {
  int64_t spec = 0;
  for (int axis = 0; axis < GAMECALC_HEALTH_AXIS; axis++)
    spec = spec * axis_count(grid, axis) + indices[axis];
  return gamecalc_health_left(
      gamecalc_range_at(grid->axes[GAMECALC_HEALTH_AXIS], indices[GAMECALC_HEALTH_AXIS]),
      gamecalc_get_lane(grid->lanes, grid->lane_size, spec),
      gamecalc_get_lane(grid->lanes, grid->lane_size, grid->specs + spec));
}

/* The health indices at which a spec passes the filter: `*first` up to, not including, the result.
 * The lane size and the health step are arguments so that constants can stand in for them. */
GAMECALC_INLINE int64_t passing(const gamecalc_grid *grid, size_t lane_size, int64_t step,
                                gamecalc_range filter, int64_t spec, int64_t *first) {
  gamecalc_range health = grid->axes[GAMECALC_HEALTH_AXIS];
  int64_t missing = gamecalc_get_lane(grid->lanes, lane_size, spec);
  int64_t peak = gamecalc_get_lane(grid->lanes, lane_size, grid->specs + spec);
  int64_t required = GAMECALC_REQUIRED_HEALTH(peak);
  int64_t least = GAMECALC_MAX(GAMECALC_MAX(required, filter.min + missing), health.min);
  int64_t most = GAMECALC_MIN(filter.max + missing, health.max);
  *first = (least - health.min + step - 1) / step;
  int64_t end = (most - health.min + step) / step;
  return GAMECALC_MAX(*first, end);
}

typedef struct {
  const gamecalc_grid *grid;
  gamecalc_range filter;
  int64_t count;
} tally;

GAMECALC_INLINE void count_as(tally *job, size_t lane_size, int64_t step) {
  int64_t count = 0;
  for (int64_t spec = 0; spec < job->grid->specs; spec++) {
    int64_t first, end = passing(job->grid, lane_size, step, job->filter, spec, &first);
    count += end - first;
  }
  job->count = count;
}

GAMECALC_INLINE void count_points(tally *job) {
  size_t lane_size = job->grid->lane_size;
  int64_t step = job->grid->axes[GAMECALC_HEALTH_AXIS].step;
  if (step == 1 && lane_size == 2)
    count_as(job, 2, 1);
  else if (step == 1 && lane_size == 4)
    count_as(job, 4, 1);
  else if (step == 1)
    count_as(job, 8, 1);
  else
    count_as(job, lane_size, step);
}

GAMECALC_VECTORISE(run_count, count_points, tally *)

int64_t gamecalc_grid_count(const gamecalc_grid *grid, gamecalc_range filter) {
  tally job = {grid, filter, 0};
  run_count(&job);
  return job.count;
}

bool gamecalc_next_point(gamecalc_cursor *cursor) {
  const gamecalc_grid *grid = cursor->grid;
  while (cursor->next_health == cursor->health_end) {
    if (cursor->next_spec == grid->specs) return false;
    int64_t spec = cursor->next_spec++, step = grid->axes[GAMECALC_HEALTH_AXIS].step;
    cursor->next_health = 0;
    cursor->health_end = cursor->filtered ? passing(grid, grid->lane_size, step, cursor->filter,
                                                    spec, &cursor->next_health)
                                          : axis_count(grid, GAMECALC_HEALTH_AXIS);
  }
  int64_t spec = cursor->next_spec - 1;
  for (int axis = GAMECALC_BONUS_AXIS; axis >= 0; axis--) {
    cursor->indices[axis] = spec % axis_count(grid, axis);
    spec /= axis_count(grid, axis);
  }
  cursor->indices[GAMECALC_HEALTH_AXIS] = cursor->next_health++;
  return true;
}
