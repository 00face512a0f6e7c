/* Lua as the host of a model, a view or a fit. Each is a userdata whose user value is a table of
 * anchors, which keep its memory alive. */
#ifndef GAMECALC_LUA_HOST_H
#define GAMECALC_LUA_HOST_H

#include "../model/view.h"
#include "refuse.h"

#define GAMECALC_MODEL "gamecalc.model"

/* Where a model is looked at while it is being written. */
typedef enum {
  GAMECALC_TODAY,
  GAMECALC_LEAST_VALUES,
  GAMECALC_GREATEST_VALUES,
  GAMECALC_SEEDED,
  GAMECALC_ANY_STEP,  /* over every setting that tuning may try */
  GAMECALC_ANY_VALUE, /* and over all that may override them */
  GAMECALC_OUTLOOKS
} gamecalc_outlook;

/* Beside its memory, a model's anchors hold "self", its "functions" and its parameters' "names".
 * They and a view's hold the model's under "model". */
typedef struct {
  gamecalc_model model;
  gamecalc_view outlooks[GAMECALC_OUTLOOKS];
  int64_t seed;     /* of the seeded one */
  int32_t revision; /* counts the changes to what it had */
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

/* Calls one of a model's functions. Pushes its number or nil, how many steps it took, and why it
 * has no number. */
void gamecalc_call_function(gamecalc_lua_host *host, int64_t function,
                            const gamecalc_number *arguments, int count);

void gamecalc_push_typed(lua_State *L, gamecalc_number number);

/* A whole number becomes an integer. */
void gamecalc_push_number(lua_State *L, double number);

#endif
