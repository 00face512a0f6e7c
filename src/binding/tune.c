/* A view's searches. Each takes a function to call every few milliseconds, which stops the search
 * by raising. */
#include "../search/regions.h"
#include "native.h"
#include "object.h"

static void set_scenario(lua_State *L, const char *field, int32_t scenario) {
  if (scenario < 0) return;
  lua_pushinteger(L, scenario + 1);
  lua_setfield(L, -2, field);
}

static gamecalc_axis check_axis(lua_State *L, gamecalc_view *view, int index, int64_t stride) {
  int parameter = gamecalc_check_number(L, index, view->model.parameter_count);
  luaL_argcheck(L, view->model.parameters[parameter].units > 0 && stride > 0, index, "no range");
  return gamecalc_axis_of(view, parameter, stride);
}

static void restore(gamecalc_view *view, const gamecalc_axis *axis) {
  gamecalc_set_value(view, axis->parameter, axis->settings.today_value, GAMECALC_EXACT);
}

/* Appends to the list on top of the stack. */
static void add_range(gamecalc_solver *solver, gamecalc_passing passing) {
  lua_State *L = ((gamecalc_lua_host *)solver->view->host)->L;
  lua_createtable(L, 0, 4);
  gamecalc_push_number(L, gamecalc_axis_value(&solver->axis, passing.first));
  lua_setfield(L, -2, "min");
  gamecalc_push_number(L, gamecalc_axis_value(&solver->axis, passing.last));
  lua_setfield(L, -2, "max");
  set_scenario(L, "below", passing.below);
  set_scenario(L, "above", passing.above);
  lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
}

int gamecalc_view_solve(lua_State *L) {
  enum { PAUSE = 2, PARAMETER, SCENARIOS };
  luaL_checktype(L, SCENARIOS, LUA_TTABLE);
  gamecalc_view *view = &gamecalc_enter_view(L, PAUSE)->view;
  gamecalc_solver solver = {view, check_axis(L, view, PARAMETER, 1), .found = add_range};
  solver.count = (int32_t)lua_rawlen(L, SCENARIOS);
  solver.scenarios = gamecalc_new_buffer(L, 0, solver.count, sizeof *solver.scenarios);
  for (int32_t i = 0; i < solver.count; i++) {
    lua_rawgeti(L, SCENARIOS, i + 1);
    solver.scenarios[i] = gamecalc_check_number(L, -1, view->model.scenario_count);
    lua_pop(L, 1);
  }
  lua_newtable(L);
  gamecalc_solve(&solver);
  restore(view, &solver.axis);
  return 1;
}

static void push_axis(lua_State *L, const gamecalc_axis *axis) {
  lua_createtable(L, (int)axis->count, 0);
  for (int i = 0; i < axis->count; i++) {
    gamecalc_push_number(L, gamecalc_axis_value(axis, i));
    lua_rawseti(L, -2, i + 1);
  }
}

/* Pushes a set's list of names, from the table `lists` if it has been made before. */
static void push_failures(lua_State *L, const gamecalc_map *map, int32_t set, int names,
                          int lists) {
  lua_rawgeti(L, lists, set + 1);
  if (!lua_isnil(L, -1)) return;
  int count = 0;
  for (int32_t rest = set; rest > 0; rest = map->sets[rest].rest)
    count++;
  lua_pop(L, 1);
  lua_createtable(L, count, 0);
  for (int32_t rest = set; rest > 0; rest = map->sets[rest].rest) {
    lua_rawgeti(L, names, map->sets[rest].scenario + 1);
    lua_rawseti(L, -2, count--);
  }
  lua_pushvalue(L, -1);
  lua_rawseti(L, lists, set + 1);
}

/* Pushes xs, ys and failing[x][y]. */
static void push_map(lua_State *L, const gamecalc_map *map, int names) {
  const gamecalc_axis *across = &map->axes[0], *up = &map->axes[1];
  double first = gamecalc_axis_value(up, 0), last = gamecalc_axis_value(up, up->count - 1);
  bool dense = up->settings.grain >= 1 && first >= 0 && last <= 2 * (double)up->count;
  lua_newtable(L);
  int lists = lua_gettop(L);
  push_axis(L, across);
  push_axis(L, up);
  lua_newtable(L);
  const int32_t *point = map->points;
  for (int64_t x = 0; x < across->count; x++) {
    gamecalc_push_number(L, gamecalc_axis_value(across, x));
    lua_createtable(L, dense ? (int)last : 0, dense ? 0 : (int)up->count);
    for (int y = 0; y < up->count; y++) {
      lua_rawgeti(L, lists + 2, y + 1);
      push_failures(L, map, *point++, names, lists);
      lua_rawset(L, -3);
    }
    lua_rawset(L, -3);
    gamecalc_spend(map->view->meter, 30 * up->count);
  }
}

int gamecalc_view_map(lua_State *L) {
  enum { PAUSE = 2, X, X_STRIDE, Y, Y_STRIDE, NAMES, ALL };
  lua_settop(L, ALL);
  luaL_checktype(L, NAMES, LUA_TTABLE);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  gamecalc_view_object *self = gamecalc_enter_view(L, PAUSE);
  gamecalc_view *view = &self->view;
  gamecalc_lua_host memory;
  lua_newtable(L);
  gamecalc_enter(&memory, L, self->host.owner, 0);
  gamecalc_map map = {view, &memory.host,
                      .axes = {check_axis(L, view, X, gamecalc_to_integer(L, X_STRIDE)),
                               check_axis(L, view, Y, gamecalc_to_integer(L, Y_STRIDE))}};
  double points = (double)map.axes[0].count * (double)map.axes[1].count;
  lua_pushnumber(L, points);
  if (points > GAMECALC_MAP_POINTS_MAX) return 1;
  gamecalc_draw_map(&map, lua_toboolean(L, ALL));
  restore(view, &map.axes[0]);
  restore(view, &map.axes[1]);
  push_map(L, &map, NAMES);
  lua_pushnumber(L, points);
  lua_replace(L, -5);
  return 4;
}
