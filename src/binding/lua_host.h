/* Lua as the host of a model, a view or a fit. Each is a userdata whose user value is a table of
 * anchors, which keep its memory alive. */
#ifndef GAMECALC_LUA_HOST_H
#define GAMECALC_LUA_HOST_H

#include "../model/model.h"
#include "refuse.h"

#define GAMECALC_MODEL "gamecalc.model"

/* Beside its memory, a model's anchors hold "self", its "functions" and its parameters' "names". A
 * view's hold the model's under "model". */
typedef struct {
  gamecalc_model model;
  bool calling; /* one of its functions is running */
} gamecalc_model_object;

typedef struct {
  gamecalc_host host;
  gamecalc_model_object *owner;
  lua_State *L;
  int anchors; /* a stack index */
  int pause;   /* that of a function to call every few milliseconds, or 0 */
} gamecalc_lua_host;

/* Readies a host for the running C function. Its anchors are on top of the stack, and stay. */
void gamecalc_enter(gamecalc_lua_host *host, lua_State *L, gamecalc_model_object *owner, int pause);

/* Calls a view's function, and pushes its result or its error. Returns whether it returned. */
bool gamecalc_call_function(gamecalc_lua_host *host, int64_t function, const double *arguments,
                            int count);

/* A whole number becomes an integer. */
void gamecalc_push_number(lua_State *L, double number);

#endif
