#include "lua_host.h"

#include <math.h>
#include <string.h>

/* The work between two pauses: a few milliseconds. */
#define SLICE INT64_C(2000000)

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

bool gamecalc_call_function(gamecalc_lua_host *host, int64_t function, const double *arguments,
                            int count) {
  lua_State *L = host->L;
  luaL_checkstack(L, count + LUA_MINSTACK, NULL);
  lua_getfield(L, host->anchors, "model");
  lua_getfield(L, -1, "functions");
  lua_rawgeti(L, -1, (int)function);
  lua_replace(L, -3);
  lua_pop(L, 1);
  for (int i = 0; i < count; i++)
    gamecalc_push_number(L, arguments[i]);
  host->owner->calling = true;
  int status = lua_pcall(L, count, 1, 0);
  host->owner->calling = false;
  if (status == LUA_ERRMEM) lua_error(L);
  return status == 0;
}

/* A pure function that raises does so again. If it does not, the error came from outside it, as
 * Ctrl-C does, and says nothing of the setting. */
static bool call(gamecalc_host *base, int64_t function, const double *arguments, int count,
                 double *result) {
  gamecalc_lua_host *host = (gamecalc_lua_host *)base;
  lua_State *L = host->L;
  bool returned = gamecalc_call_function(host, function, arguments, count);
  if (!returned) {
    bool returned_again = gamecalc_call_function(host, function, arguments, count);
    lua_pop(L, 1);
    if (returned_again) lua_error(L);
  }
  bool number = returned && lua_isnumber(L, -1);
  *result = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return number;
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
