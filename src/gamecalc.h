/* What a host includes to link gamecalc statically. */
#ifndef GAMECALC_H
#define GAMECALC_H

/* The one place that has it: `gamecalc._VERSION` and `make rock` read it here. */
#define GAMECALC_VERSION "0.3.0"

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* Pushes the module's table. Put it in package.preload under the name "gamecalc". */
int luaopen_gamecalc(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
