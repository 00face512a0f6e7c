/* A view's fit: the request from Lua, and the answer so far. */
#include "native.h"
#include "object.h"

enum { PAUSE = 2, REQUEST };

/* A list of numbers from 1 to `most`. */
static gamecalc_set set_field(gamecalc_lua_host *host, const char *field, int32_t most) {
  lua_State *L = host->L;
  lua_getfield(L, REQUEST, field);
  luaL_checktype(L, -1, LUA_TTABLE);
  int count = (int)lua_rawlen(L, -1);
  gamecalc_set set = gamecalc_new_set(&host->host, count);
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, i);
    gamecalc_insert(&set, gamecalc_check_number(L, -1, most));
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return set;
}

static gamecalc_request read_request(gamecalc_view_object *self) {
  lua_State *L = self->host.L;
  const gamecalc_model *model = &self->view.model;
  gamecalc_request request = {.movable = set_field(&self->host, "movable", model->parameter_count)};
  request.scenarios = set_field(&self->host, "scenarios", model->scenario_count);
  luaL_argcheck(L, request.scenarios.count == model->scenario_count, REQUEST, "scenarios missing");
  GAMECALC_EACH(parameter, request.movable)
    luaL_argcheck(L, model->parameters[parameter].units > 0, REQUEST, "no range");
  request.margin = gamecalc_number_field(L, REQUEST, "margin");
  request.prove = gamecalc_flag_field(L, REQUEST, "prove");
  request.fewest = gamecalc_flag_field(L, REQUEST, "fewest");
  request.alternatives = (int32_t)gamecalc_number_field(L, REQUEST, "alternatives");
  request.sign = (int)gamecalc_number_field(L, REQUEST, "sign");
  lua_getfield(L, REQUEST, "objective");
  if (request.sign != 0) request.objective = gamecalc_check_in_view(self, -1);
  lua_pop(L, 1);
  request.parts = (int32_t)gamecalc_number_field(L, REQUEST, "parts");
  lua_getfield(L, REQUEST, "without");
  for (int i = 0; lua_istable(L, -1) && i < GAMECALC_HEURISTICS; i++)
    request.off[i] = gamecalc_flag_field(L, lua_gettop(L), gamecalc_heuristics[i]->name);
  lua_pop(L, 1);
  return request;
}

int gamecalc_view_fit(lua_State *L) {
  lua_settop(L, REQUEST);
  luaL_checktype(L, REQUEST, LUA_TTABLE);
  gamecalc_view_object *self = gamecalc_enter_view(L, PAUSE);
  gamecalc_fit *fit = GAMECALC_NEW(&self->host.host, gamecalc_fit, 1);
  fit->request = read_request(self);
  /* There is no answer to give before it is open, so no pause comes until then. */
  int64_t next_pause = self->host.host.meter.next_pause;
  self->host.host.meter.next_pause = INT64_MAX;
  gamecalc_open_fit(fit, &self->view);
  self->host.host.meter.next_pause = next_pause;
  self->fit = fit;
  gamecalc_run_fit(fit);
  return 0;
}

static void set_flag(lua_State *L, const char *field, bool flag) {
  lua_pushboolean(L, flag);
  lua_setfield(L, -2, field);
}

static void set_count(lua_State *L, const char *field, int64_t count) {
  gamecalc_push_integer(L, count);
  lua_setfield(L, -2, field);
}

/* That of the objective is 0. */
static int scenario_number(const gamecalc_fit *fit, int32_t place) {
  return place < fit->request.scenarios.count ? fit->request.scenarios.items[place] + 1 : 0;
}

static void set_changes(lua_State *L, const gamecalc_fit *fit, const gamecalc_solution *solution) {
  lua_newtable(L);
  lua_newtable(L);
  GAMECALC_EACH(parameter, fit->request.movable) {
    const gamecalc_movable *movable = &fit->search.movables[parameter];
    if (solution->settings[parameter] == movable->settings.today) continue;
    gamecalc_push_number(L, gamecalc_value_at(movable, solution->settings[parameter]));
    lua_rawseti(L, -3, parameter + 1);
    lua_pushinteger(L, scenario_number(fit, solution->reasons[parameter]));
    lua_rawseti(L, -2, parameter + 1);
  }
  lua_setfield(L, -3, "reasons");
  lua_setfield(L, -2, "changes");
}

static void push_solution(lua_State *L, const gamecalc_fit *fit,
                          const gamecalc_solution *solution) {
  int32_t count = fit->request.scenarios.count, lacking = 0;
  lua_newtable(L);
  set_changes(L, fit, solution);
  lua_createtable(L, count, 0);
  for (int32_t place = 0; place < count; place++) {
    lua_pushnumber(L, solution->margins[place]);
    lua_rawseti(L, -2, scenario_number(fit, place));
    lacking += !solution->holds[place];
  }
  lua_setfield(L, -2, "margins");
  set_count(L, "lacking", lacking);
}

static void push_heuristics(lua_State *L, const gamecalc_toolbox *toolbox) {
  lua_newtable(L);
  for (int i = 0; i < GAMECALC_HEURISTICS; i++) {
    lua_newtable(L);
    lua_pushstring(L, gamecalc_heuristics[i]->name);
    lua_setfield(L, -2, "name");
    set_count(L, "runs", toolbox->tools[i].runs);
    set_count(L, "wins", toolbox->tools[i].wins);
    set_count(L, "effort", toolbox->tools[i].effort);
    lua_rawseti(L, -2, i + 1);
  }
}

/* It is also called during a pause, so it leaves the view's host alone. */
int gamecalc_view_answer(lua_State *L) {
  const gamecalc_view_object *self = luaL_checkudata(L, 1, GAMECALC_VIEW);
  const gamecalc_fit *fit = self->fit;
  luaL_argcheck(L, fit != NULL, 1, "no fit");
  lua_newtable(L);
  for (int32_t i = 0; i < fit->answer_count; i++) {
    push_solution(L, fit, fit->answers[i]);
    set_flag(L, "proven", i < fit->proven_count);
    lua_rawseti(L, -2, i + 1);
  }
  set_flag(L, "minimal", fit->conflict.minimal);
  set_flag(L, "too_close", fit->too_close);
  set_flag(L, "played", fit->played);
  lua_newtable(L);
  for (int32_t i = 0; i < fit->conflict.scenarios.count; i++) {
    lua_pushinteger(L, scenario_number(fit, fit->conflict.scenarios.items[i]));
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "conflict");
  push_heuristics(L, &fit->toolbox);
  lua_setfield(L, -2, "heuristics");
  return 1;
}
