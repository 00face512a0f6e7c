/* A bandage spec and a maximum health. */
#ifndef GAMECALC_SPEC_H
#define GAMECALC_SPEC_H

#include "../core/fight.h"
#include "numbers.h"
#include "tables.h"

/* Leaves up to four values on the stack. With a tick, healing is by the tick, and goes by name. */
GAMECALC_INLINE gamecalc_spec gamecalc_check_spec(lua_State *L, int index,
                                                  const gamecalc_place *place, bool ticks) {
  static const char *const by_second[] = {"cast_time", "heal_per_second", "bonus", NULL};
  static const char *const by_tick[] = {"cast_time", "heal_per_tick", "bonus", NULL};
  const char *const *names = ticks ? by_tick : by_second;
  if (!lua_istable(L, index)) gamecalc_refuse_value(L, index, place, NULL, "table");
  if (gamecalc_push_record(L, index, place, names, 3) && ticks)
    gamecalc_refuse(L, place, NULL,
                    "with a tick, name the fields cast_time, heal_per_tick and bonus");
  gamecalc_spec spec = {.cast_time = ticks ? gamecalc_check_time(L, -3, place, names[0], 1)
                                           : gamecalc_check_whole(L, -3, place, names[0], 1)};
  spec.heal_per_second = gamecalc_check_whole(L, -2, place, names[1], 0);
  spec.bonus = gamecalc_check_whole(L, -1, place, names[2], 0);
  return spec;
}

/* From the arguments (spec, health, attacks). */
GAMECALC_INLINE gamecalc_fight gamecalc_check_fighter(lua_State *L, const char *function) {
  gamecalc_take_arguments(L, function, 3);
  gamecalc_place spec = gamecalc_argument(function, 1, "spec");
  gamecalc_fight fight = {.spec = gamecalc_check_spec(L, 1, &spec, false)};
  gamecalc_place health = gamecalc_argument(function, 2, "health");
  fight.health = gamecalc_check_whole(L, 2, &health, NULL, 1);
  return fight;
}

#endif
