/* fight_odds */
#include "../core/fight_odds.h"

#include <inttypes.h>

#include "attacks.h"
#include "module.h"
#include "object.h"
#include "outcomes.h"
#include "spec.h"

void gamecalc_push_fight_odds(lua_State *L, double least, double most) {
  lua_createtable(L, 0, 2);
  lua_pushnumber(L, (least + most) / 2);
  lua_setfield(L, -2, "survival_chance");
  lua_pushnumber(L, (most - least) / 2);
  lua_setfield(L, -2, "error_bound");
}

static _Noreturn void refuse_long(lua_State *L, const gamecalc_place *place,
                                  const gamecalc_timeline *timeline) {
  const int overlap = gamecalc_overlap(timeline);
  if (overlap > GAMECALC_OVERLAP_MAX)
    gamecalc_refuse(L, place, NULL,
                    "where timing varies, the limit is %d attacks under way at once; merge some",
                    GAMECALC_OVERLAP_MAX);
  gamecalc_refuse(L, place, NULL,
                  "%" PRId64 " hits are more than the limit of %d; shorten the fight",
                  timeline->count, GAMECALC_RANDOM_HITS_MAX / GAMECALC_MAX(overlap, 1));
}

static int fight_odds(lua_State *L) {
  gamecalc_fight fighter = gamecalc_check_fighter(L, "fight_odds");
  lua_settop(L, 3);
  gamecalc_place place = gamecalc_argument("fight_odds", 3, "attacks");
  gamecalc_fight_odds odds = {
      .timeline = gamecalc_has_varied_time(L, 3, &place)
                      ? gamecalc_push_timeline(L, "fight_odds", 3)
                      : gamecalc_check_attacks(L, 3, &place, GAMECALC_RANDOM),
      .spec = fighter.spec,
      .health = fighter.health,
      .meter = &GAMECALC_NO_PAUSE,
  };
  if (gamecalc_plan_fight_odds(&odds) != GAMECALC_OK) refuse_long(L, &place, odds.timeline);
  gamecalc_run_fight_odds(&odds, lua_newuserdata(L, odds.bytes));
  gamecalc_push_fight_odds(L, odds.least, odds.most);
  return 1;
}

void gamecalc_open_fight_odds(lua_State *L) {
  static const luaL_Reg functions[] = {{"fight_odds", fight_odds}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
