#include "script.h"

const char *const gamecalc_role_names[] = {"input",  "whole",    "guard", "health",
                                           "chance", "relative", NULL};

bool gamecalc_read_formula(lua_State *L, int index, const gamecalc_place *place, const char *key,
                           gamecalc_term *term) {
  const gamecalc_formula *formula =
      place->script ? luaL_testudata(L, index, GAMECALC_FORMULA) : NULL;
  if (!formula) return false;
  if (&formula->owner->model != place->script->model)
    gamecalc_refuse(L, place, key,
                    "its parameter belongs to another suite; declare it in this one");
  if (formula->owner->model.nodes[~formula->term].uses_outcome)
    gamecalc_refuse(L, place, key, "an outcome is for suite:expect alone");
  *term = formula->term;
  return true;
}

static void set_term(const gamecalc_script *script, const char *field, gamecalc_term term) {
  if (term == GAMECALC_NO_LOW || term == GAMECALC_NO_HIGH) return;
  gamecalc_push_term(script->builder, term);
  lua_setfield(script->builder->L, -2, field);
}

void gamecalc_require(lua_State *L, const gamecalc_place *place, const char *key,
                      gamecalc_condition condition, bool timed) {
  const gamecalc_script *script = place->script;
  int top = lua_gettop(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  gamecalc_term identity[] = {condition.low, condition.subject, condition.high, condition.role};
  lua_pushlstring(L, (const char *)identity, sizeof identity);
  lua_pushvalue(L, -1);
  lua_rawget(L, script->seen);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    lua_pushboolean(L, true);
    lua_rawset(L, script->seen);
    lua_createtable(L, 0, 4);
    set_term(script, "low", condition.low);
    set_term(script, "subject", condition.subject);
    set_term(script, "high", condition.high);
    lua_pushstring(L, gamecalc_role_names[condition.role]);
    lua_setfield(L, -2, "role");
    gamecalc_push_place(L, place, key);
    lua_setfield(L, -2, "place");
    if (timed) {
      lua_pushboolean(L, true);
      lua_setfield(L, -2, "timed");
    }
    lua_rawseti(L, script->checks, (int)lua_rawlen(L, script->checks) + 1);
  }
  lua_settop(L, top);
}
