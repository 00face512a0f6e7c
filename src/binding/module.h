/* Each topic adds its functions to the module's table, which is on top of the stack. */
#ifndef GAMECALC_MODULE_H
#define GAMECALC_MODULE_H

#include "compat.h"

void gamecalc_open_fight(lua_State *L);
void gamecalc_open_fight_odds(lua_State *L);
void gamecalc_open_song(lua_State *L);
void gamecalc_open_song_odds(lua_State *L);
void gamecalc_open_sweep(lua_State *L);
void gamecalc_open_timeline(lua_State *L);

/* Adds nothing. The Lua layer finds its functions in the registry, under "gamecalc.native". */
void gamecalc_open_model(lua_State *L);

#endif
