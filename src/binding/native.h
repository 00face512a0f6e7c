/* The functions that only the Lua layer calls. lua/gamecalc/native.lua describes each. */
#ifndef GAMECALC_NATIVE_H
#define GAMECALC_NATIVE_H

#include "../search/fit.h"
#include "formula.h"

#define GAMECALC_VIEW "gamecalc.view"

typedef struct {
  gamecalc_lua_host host;
  gamecalc_view view;
  gamecalc_fit *fit; /* NULL, unless the view has been given over to one */
} gamecalc_view_object;

/* For a method of the view at index 1. `pause` is a stack index, or 0. */
gamecalc_view_object *gamecalc_enter_view(lua_State *L, int pause);

/* Reads a number from 1 to `count`, and returns it counted from 0. */
int32_t gamecalc_check_number(lua_State *L, int index, int32_t count);

/* Reads a formula that a view has. */
gamecalc_term gamecalc_check_in_view(const gamecalc_view_object *self, int index);

/* Of one of the Lua layer's own tables, and so unchecked. Nil is false, or 0. */
static inline bool gamecalc_flag_field(lua_State *L, int table, const char *field) {
  lua_getfield(L, table, field);
  bool flag = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return flag;
}

static inline double gamecalc_number_field(lua_State *L, int table, const char *field) {
  lua_getfield(L, table, field);
  double number = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return number;
}

/* plays.c: methods of a model. */
int gamecalc_model_fight(lua_State *L);
int gamecalc_model_cut(lua_State *L);
int gamecalc_model_song(lua_State *L);
int gamecalc_model_player(lua_State *L);

/* tracing.c and system.c. Each `open` adds its functions to the table on top of the stack. */
int gamecalc_model_roll(lua_State *L);
void gamecalc_open_tracing(lua_State *L);
void gamecalc_open_system(lua_State *L);

/* view.c */
int gamecalc_model_view(lua_State *L);
void gamecalc_open_view_class(lua_State *L);

/* results.c and logs.c: methods of a view. */
int gamecalc_view_results(lua_State *L);
int gamecalc_view_problem(lua_State *L);
int gamecalc_view_log(lua_State *L);
int gamecalc_view_odds(lua_State *L);

/* Pushes the outcome of a song node that is fresh, or its log. */
void gamecalc_replay_song(lua_State *L, gamecalc_view *view, int32_t node, bool log);

/* tune.c and fit.c: methods of a view. */
int gamecalc_view_solve(lua_State *L);
int gamecalc_view_map(lua_State *L);
int gamecalc_view_fit(lua_State *L);
int gamecalc_view_answer(lua_State *L);

#endif
