/* A game that embeds Lua, links gamecalc statically and runs a designer's script. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

#include "gamecalc.h"

int main(int argc, char **argv) {
  lua_State *L = argc == 2 ? luaL_newstate() : NULL;
  if (!L) {
    (void)fputs("usage: host SCRIPT\n", stderr);
    return 2;
  }
  luaL_openlibs(L);

  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_gamecalc);
  lua_setfield(L, -2, "gamecalc");
  lua_pop(L, 2);

  int failed = luaL_dofile(L, argv[1]);
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
