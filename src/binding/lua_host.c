#include "lua_host.h"

#include <math.h>
#include <string.h>

/* The work between two pauses: a few milliseconds. */
#define SLICE INT64_C(2000000)

/* The work of one step of a script's function. */
enum { STEP_WORK = 200 };

void gamecalc_push_typed(lua_State *L, gamecalc_number number) {
  if (number.is_float)
    lua_pushnumber(L, number.value);
  else
    gamecalc_push_number(L, number.value);
}

void gamecalc_push_number(lua_State *L, double number) {
  if (fabs(number) <= GAMECALC_LIMIT && number == (double)(int64_t)number)
    gamecalc_push_integer(L, (int64_t)number);
  else
    lua_pushnumber(L, number);
}

static void *allocate(gamecalc_host *base, size_t size) {
  gamecalc_lua_host *host = (gamecalc_lua_host *)base;
  luaL_checkstack(host->L, 2, NULL);
  void *block = lua_newuserdata(host->L, size);
  lua_pushboolean(host->L, true);
  lua_rawset(host->L, host->anchors);
  return memset(block, 0, size);
}

static void pause_in_lua(gamecalc_meter *meter) {
  gamecalc_lua_host *host = (gamecalc_lua_host *)meter;
  meter->next_pause = host->pause ? meter->work + SLICE : INT64_MAX;
  if (!host->pause) return;
  lua_pushvalue(host->L, host->pause);
  lua_call(host->L, 0, 0);
}

void gamecalc_call_function(gamecalc_lua_host *host, int64_t function,
                            const gamecalc_number *arguments, int count) {
  lua_State *L = host->L;
  luaL_checkstack(L, count + LUA_MINSTACK, NULL);
  lua_getfield(L, host->anchors, "model");
  lua_getfield(L, -1, "functions");
  lua_rawgeti(L, -1, (int)function);
  lua_replace(L, -3);
  lua_pop(L, 1);
  for (int i = 0; i < count; i++)
    gamecalc_push_typed(L, arguments[i]);
  lua_call(L, count, 3);
}

static bool call(gamecalc_host *base, int64_t function, const gamecalc_number *arguments, int count,
                 gamecalc_number *result) {
  gamecalc_lua_host *host = (gamecalc_lua_host *)base;
  lua_State *L = host->L;
  gamecalc_call_function(host, function, arguments, count);
  bool returned = !lua_isnil(L, -3);
  *result = (gamecalc_number){lua_tonumber(L, -3), !gamecalc_is_integer(L, -3)};
  base->meter.work += STEP_WORK * (int64_t)lua_tonumber(L, -2);
  lua_pop(L, 3);
  return returned;
}

void gamecalc_enter(gamecalc_lua_host *host, lua_State *L, gamecalc_model_object *owner,
                    int pause) {
  *host = (gamecalc_lua_host){
      .host = {{.next_pause = SLICE, .pause = pause_in_lua}, allocate, call},
      .owner = owner,
      .L = L,
      .anchors = lua_gettop(L),
      .pause = pause,
  };
}
