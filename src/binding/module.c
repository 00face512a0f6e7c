#include "module.h"

#include "../core/compiler.h"
#include "../gamecalc.h"

GAMECALC_EXPORT int luaopen_gamecalc(lua_State *L) {
  lua_newtable(L);
  lua_pushliteral(L, GAMECALC_VERSION);
  lua_setfield(L, -2, "_VERSION");
  gamecalc_open_fight(L);
  gamecalc_open_fight_odds(L);
  gamecalc_open_song(L);
  gamecalc_open_song_odds(L);
  gamecalc_open_sweep(L);
  gamecalc_open_timeline(L);
  gamecalc_open_model(L);
  return 1;
}
