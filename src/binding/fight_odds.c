/* fight_odds */
#include "../core/fight_odds.h"

#include <inttypes.h>

#include "attacks.h"
#include "module.h"
#include "object.h"
#include "spec.h"

static int fight_odds(lua_State *L) {
  gamecalc_fight fighter = gamecalc_check_fighter(L, "fight_odds");
  gamecalc_place place = gamecalc_argument("fight_odds", 3, "attacks");
  gamecalc_fight_odds odds = {
      .timeline = gamecalc_check_attacks(L, 3, &place, GAMECALC_RANDOM),
      .spec = fighter.spec,
      .health = fighter.health,
  };
  gamecalc_status status = gamecalc_plan_fight_odds(&odds);
  if (status != GAMECALC_OK)
    gamecalc_refuse(L, &place, NULL,
                    "%" PRId64 " hits at %" PRId64 " health and cast_time %" PRId64
                    " need more %s than the limit; shorten the fight",
                    odds.timeline->count, odds.health, odds.spec.cast_time,
                    status == GAMECALC_TOO_LARGE ? "memory" : "work");
  gamecalc_run_fight_odds(&odds, lua_newuserdata(L, odds.bytes));

  lua_createtable(L, 0, 2);
  lua_pushnumber(L, odds.survival_chance);
  lua_setfield(L, -2, "survival_chance");
  lua_pushnumber(L, odds.error_bound);
  lua_setfield(L, -2, "error_bound");
  return 1;
}

void gamecalc_open_fight_odds(lua_State *L) {
  static const luaL_Reg functions[] = {{"fight_odds", fight_odds}, {NULL, NULL}};
  gamecalc_set_functions(L, functions);
}
