/* A view's own methods. */
#include "../model/judge.h"
#include "native.h"
#include "object.h"

int gamecalc_model_view(lua_State *L) {
  gamecalc_model_object *owner = luaL_checkudata(L, 1, GAMECALC_MODEL);
  gamecalc_view_object *self = lua_newuserdata(L, sizeof *self);
  self->fit = NULL;
  lua_newtable(L);
  lua_getuservalue(L, 1);
  lua_setfield(L, -2, "model");
  gamecalc_enter(&self->host, L, owner, 0);
  gamecalc_open_view(&self->view, &owner->model, &self->host.host);
  lua_setuservalue(L, -2);
  luaL_setmetatable(L, GAMECALC_VIEW);
  return 1;
}

gamecalc_view_object *gamecalc_enter_view(lua_State *L, int pause) {
  gamecalc_view_object *self = luaL_checkudata(L, 1, GAMECALC_VIEW);
  lua_getuservalue(L, 1);
  gamecalc_enter(&self->host, L, self->host.owner, pause);
  return self;
}

int32_t gamecalc_check_number(lua_State *L, int index, int32_t count) {
  int64_t number = gamecalc_to_integer(L, index);
  luaL_argcheck(L, number >= 1 && number <= count, index, "out of range");
  return (int32_t)(number - 1);
}

static int view_set(lua_State *L) {
  gamecalc_view *view = &gamecalc_enter_view(L, 0)->view;
  luaL_checktype(L, 2, LUA_TTABLE);
  for (int parameter = 0; parameter < view->model.parameter_count; parameter++) {
    lua_rawgeti(L, 2, parameter + 1);
    gamecalc_set_value(view, parameter, lua_tonumber(L, -1), GAMECALC_EXACT);
    lua_pop(L, 1);
  }
  return 0;
}

static int view_move(lua_State *L) {
  gamecalc_view *view = &gamecalc_enter_view(L, 0)->view;
  int parameter = gamecalc_check_number(L, 2, view->model.parameter_count);
  gamecalc_set_value(view, parameter, luaL_checknumber(L, 3), GAMECALC_EXACT);
  return 0;
}

gamecalc_term gamecalc_check_in_view(const gamecalc_view_object *self, int index) {
  const gamecalc_formula *formula = luaL_checkudata(self->host.L, index, GAMECALC_FORMULA);
  bool known = formula->owner == self->host.owner && ~formula->term < self->view.model.node_count;
  luaL_argcheck(self->host.L, known, index, "not in view");
  return formula->term;
}

static int view_value(lua_State *L) {
  gamecalc_view_object *self = gamecalc_enter_view(L, 0);
  gamecalc_term term = gamecalc_check_in_view(self, 2);
  gamecalc_refresh(&self->view, term);
  if (gamecalc_fault_of(&self->view, term) > GAMECALC_MAYBE_INVALID) return 0;
  gamecalc_push_number(L, gamecalc_value(&self->view, term));
  lua_pushnumber(L, (gamecalc_high(&self->view, term) - gamecalc_low(&self->view, term)) / 2);
  return 2;
}

static int view_verdict(lua_State *L) {
  static const char *const names[] = {"passes", "open", "too close", "fails"};
  lua_settop(L, 4);
  gamecalc_view *view = &gamecalc_enter_view(L, lua_isnil(L, 4) ? 0 : 4)->view;
  int32_t number = gamecalc_check_number(L, 2, view->model.scenario_count);
  gamecalc_scenario scenario = view->model.scenarios[number];
  gamecalc_verdict verdict =
      lua_isnil(L, 3)
          ? gamecalc_judge(view, number, NULL)
          : gamecalc_judge_condition(
                view, scenario.first + gamecalc_check_number(L, 3, scenario.end - scenario.first));
  lua_pushstring(L, names[verdict]);
  return 1;
}

static int view_users(lua_State *L) {
  gamecalc_view *view = &gamecalc_enter_view(L, 0)->view;
  int parameter = gamecalc_check_number(L, 2, view->model.parameter_count);
  int32_t count = gamecalc_scenarios_using(view, parameter);
  lua_createtable(L, count, 0);
  for (int32_t i = 0; i < count; i++) {
    lua_pushinteger(L, view->found[i] + 1);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int view_unused(lua_State *L) {
  gamecalc_view *view = &gamecalc_enter_view(L, 0)->view;
  bool *used = gamecalc_new_buffer(L, 0, view->model.node_count, sizeof *used);
  gamecalc_find_used(view, used);
  lua_newtable(L);
  for (int parameter = 0, count = 0; parameter < view->model.parameter_count; parameter++) {
    if (used[view->model.parameters[parameter].node]) continue;
    lua_pushinteger(L, parameter + 1);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

void gamecalc_open_view_class(lua_State *L) {
  static const luaL_Reg none[] = {{NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"set", view_set},
      {"move", view_move},
      {"value", view_value},
      {"verdict", view_verdict},
      {"users", view_users},
      {"unused", view_unused},
      {"results", gamecalc_view_results},
      {"problem", gamecalc_view_problem},
      {"log", gamecalc_view_log},
      {"odds", gamecalc_view_odds},
      {"solve", gamecalc_view_solve},
      {"map", gamecalc_view_map},
      {"fit", gamecalc_view_fit},
      {"answer", gamecalc_view_answer},
      {NULL, NULL},
  };
  gamecalc_new_class(L, GAMECALC_VIEW, none, methods);
}
