/* A bandage spec and a maximum health, read from a function's first two arguments. */
#ifndef GAMECALC_SPEC_H
#define GAMECALC_SPEC_H

#include "../core/fight.h"
#include "numbers.h"

/* Drops any argument past the third, and leaves up to four values on the stack. */
GAMECALC_INLINE gamecalc_fight gamecalc_check_fighter(lua_State *L, const char *function) {
  if (lua_gettop(L) != 3)
    lua_settop(L, 3); /* so that nothing pushed stands in for a missing argument */
  gamecalc_place spec = gamecalc_argument(function, 1, "spec");
  if (!lua_istable(L, 1)) gamecalc_refuse_value(L, 1, &spec, NULL, "table");
  if (gamecalc_get_index(L, 1, 1) != LUA_TNIL) {
    gamecalc_get_index(L, 1, 2);
    gamecalc_get_index(L, 1, 3);
  } else {
    lua_getfield(L, 1, "cast_time");
    lua_getfield(L, 1, "heal_per_second");
    lua_getfield(L, 1, "bonus");
  }
  gamecalc_fight fight = {.spec.cast_time = gamecalc_check_whole(L, -3, &spec, "cast_time", 1)};
  fight.spec.heal_per_second = gamecalc_check_whole(L, -2, &spec, "heal_per_second", 0);
  fight.spec.bonus = gamecalc_check_whole(L, -1, &spec, "bonus", 0);

  gamecalc_place health = gamecalc_argument(function, 2, "health");
  fight.health = gamecalc_check_whole(L, 2, &health, NULL, 1);
  return fight;
}

#endif
