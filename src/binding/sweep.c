/* sweep, and the grid's methods */
#include "../core/sweep.h"

#include <inttypes.h>

#include "attacks.h"
#include "module.h"
#include "object.h"
#include "ranges.h"

#define GRID "gamecalc.grid"

static const char *const keys[] = {"cast_time", "heal_per_second", "bonus",
                                   "health",    "attacks",         NULL};

static void plan(lua_State *L, gamecalc_grid *grid, const gamecalc_timeline *timeline,
                 const gamecalc_place *place) {
  gamecalc_status status = gamecalc_plan_grid(grid, timeline);
  if (status == GAMECALC_TOO_LARGE)
    gamecalc_refuse(L, place, NULL,
                    "more than the limit of %" PRId64
                    " specs or 2^53-1 points; narrow an axis or give it a step",
                    GAMECALC_SPECS_MAX);
  if (status == GAMECALC_TOO_SLOW)
    gamecalc_refuse(L, place, NULL,
                    "%" PRId64 " specs times %" PRId64 " hits is more than the limit of %" PRId64,
                    grid->specs, timeline->count, GAMECALC_SWEEP_WORK_MAX);
}

static int sweep(lua_State *L) {
  gamecalc_take_arguments(L, "sweep", 1);
  gamecalc_place whole = gamecalc_argument("sweep", 1, "axes");
  int fields = gamecalc_push_fields(L, 1, &whole, keys);
  gamecalc_grid planned = {0};
  for (int axis = 0; axis < GAMECALC_AXES; axis++) {
    gamecalc_place place = gamecalc_argument("sweep", 1, keys[axis]);
    int64_t least = axis == GAMECALC_CAST_AXIS || axis == GAMECALC_HEALTH_AXIS;
    planned.axes[axis] = gamecalc_check_range(L, fields + axis, &place, least, GAMECALC_STEPPED);
  }
  gamecalc_place attacks = gamecalc_argument("sweep", 1, "attacks");
  const gamecalc_timeline *timeline =
      gamecalc_check_attacks(L, fields + GAMECALC_AXES, &attacks, GAMECALC_FIXED);
  plan(L, &planned, timeline, &whole);

  gamecalc_grid *grid = gamecalc_new_buffer(L, sizeof *grid, 2 * planned.specs, planned.lane_size);
  *grid = planned;
  grid->lanes = grid + 1;
  gamecalc_fill_grid(grid, timeline);
  luaL_setmetatable(L, GRID);
  return 1;
}

static int grid_length(lua_State *L) {
  const gamecalc_grid *grid = gamecalc_check_self(L, "__len", GRID);
  gamecalc_push_integer(L, grid->points);
  return 1;
}

static int grid_get(lua_State *L) {
  const gamecalc_grid *grid = gamecalc_check_self(L, "get", GRID);
  if (lua_gettop(L) > GAMECALC_AXES + 1) gamecalc_refuse_extra(L, "get", GAMECALC_AXES + 1, true);
  int64_t indices[GAMECALC_AXES];
  for (int axis = 0; axis < GAMECALC_AXES; axis++) {
    gamecalc_place place = gamecalc_argument("get", axis + 1, keys[axis]);
    gamecalc_range range = grid->axes[axis];
    int64_t value = gamecalc_check_whole(L, axis + 2, &place, NULL, 0);
    if (value < range.min || value > range.max || (value - range.min) % range.step != 0)
      gamecalc_refuse(L, &place, NULL,
                      "%" PRId64 " is off the grid, which runs from %" PRId64 " to %" PRId64
                      " in steps of %" PRId64,
                      value, range.min, range.max, range.step);
    indices[axis] = (value - range.min) / range.step;
  }
  gamecalc_push_integer(L, gamecalc_grid_get(grid, indices));
  return 1;
}

/* From the arguments (grid, range?). */
static gamecalc_cursor check_cursor(lua_State *L, const char *method) {
  gamecalc_cursor cursor = {.grid = gamecalc_check_self(L, method, GRID)};
  gamecalc_refuse_extra(L, method, 2, true);
  gamecalc_place place = gamecalc_argument(method, 1, "range");
  cursor.filtered = !lua_isnoneornil(L, 2);
  if (cursor.filtered) cursor.filter = gamecalc_check_range(L, 2, &place, 0, GAMECALC_ONE_END);
  return cursor;
}

static int grid_count(lua_State *L) {
  gamecalc_cursor cursor = check_cursor(L, "count");
  int64_t count =
      cursor.filtered ? gamecalc_grid_count(cursor.grid, cursor.filter) : cursor.grid->points;
  gamecalc_push_integer(L, count);
  return 1;
}

static int next_row(lua_State *L) {
  gamecalc_cursor *cursor = lua_touserdata(L, lua_upvalueindex(1));
  if (!gamecalc_next_point(cursor)) {
    lua_pushnil(L);
    return 1;
  }
  for (int axis = 0; axis < GAMECALC_AXES; axis++)
    gamecalc_push_integer(L, gamecalc_range_at(cursor->grid->axes[axis], cursor->indices[axis]));
  gamecalc_push_integer(L, gamecalc_grid_get(cursor->grid, cursor->indices));
  return GAMECALC_AXES + 1;
}

static int grid_rows(lua_State *L) {
  gamecalc_cursor cursor = check_cursor(L, "rows");
  *(gamecalc_cursor *)lua_newuserdata(L, sizeof cursor) = cursor;
  lua_pushvalue(L, 1); /* keeps the grid alive */
  lua_pushcclosure(L, next_row, 2);
  return 1;
}

void gamecalc_open_sweep(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__len", grid_length}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"get", grid_get}, {"count", grid_count}, {"rows", grid_rows}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"sweep", sweep}, {NULL, NULL}};
  gamecalc_new_class(L, GRID, metamethods, methods);
  luaL_setfuncs(L, functions, 0);
}
