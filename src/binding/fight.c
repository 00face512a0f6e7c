/* bandage, fight, fight_log and fight_seconds */
#include "attacks.h"
#include "module.h"
#include "object.h"
#include "spec.h"

/* A list is fought as it is read, so nothing is allocated. */
GAMECALC_INLINE gamecalc_fight run_fight(lua_State *L, const char *function) {
  gamecalc_fight fight = gamecalc_check_fighter(L, function);
  gamecalc_list list = {.place = gamecalc_argument(function, 3, "attacks"), .table = 3};
  const gamecalc_timeline *timeline = gamecalc_test_timeline(L, 3, &list.place, GAMECALC_FIXED);
  if (timeline) {
    gamecalc_take_hits(&fight, timeline);
    return fight;
  }
  list.length = gamecalc_check_length(L, 3, &list.place);
  bool random = false;
  for (int64_t i = 0; i < list.length; i++) {
    if (i % 4 == 0 && i > 0) lua_settop(L, 3); /* four attacks fit on the stack that Lua grants */
    gamecalc_hit hit = gamecalc_read_hit(L, &list, GAMECALC_FIXED, fight.time, &random);
    gamecalc_take_hit(&fight, hit.time, hit.damage);
  }
  return fight;
}

static int bandage(lua_State *L) {
  gamecalc_fight end = run_fight(L, "bandage");
  gamecalc_push_integer(L, gamecalc_health_left(end.health, end.missing, end.peak));
  return 1;
}

static int fight(lua_State *L) {
  gamecalc_fight end = run_fight(L, "fight");
  bool survived = gamecalc_alive(&end);
  lua_createtable(L, 0, survived ? 4 : 5);
  lua_pushboolean(L, survived);
  lua_setfield(L, -2, "survived");
  gamecalc_set_result(L, "fight", "health_left",
                      gamecalc_health_left(end.health, end.missing, end.peak));
  gamecalc_set_result(L, "fight", "lowest_health", survived ? end.health - end.peak : 0);
  gamecalc_set_result(L, "fight", "required_health", gamecalc_required_health(end.peak));
  if (!survived) gamecalc_set_result(L, "fight", "died_at", end.alive_until);
  return 1;
}

/* Leaves the replay's timeline at index 3. */
static gamecalc_replay check_replay(lua_State *L, const char *function) {
  gamecalc_replay replay = {.fight = gamecalc_check_fighter(L, function)};
  gamecalc_place place = gamecalc_argument(function, 3, "attacks");
  replay.timeline = gamecalc_check_attacks(L, 3, &place, GAMECALC_FIXED);
  return replay;
}

static int fight_log(lua_State *L) {
  gamecalc_replay replay = check_replay(L, "fight_log");
  gamecalc_row row;
  lua_newtable(L);
  for (int i = 1; gamecalc_next_row(&replay, &row); i++) {
    lua_createtable(L, 0, 6);
    gamecalc_set_result(L, "fight_log", "time", row.time);
    gamecalc_set_result(L, "fight_log", "damage", row.damage);
    gamecalc_set_result(L, "fight_log", "healed", row.healed);
    gamecalc_set_result(L, "fight_log", "overheal", row.overheal);
    gamecalc_set_result(L, "fight_log", "bonuses", row.bonuses);
    gamecalc_set_result(L, "fight_log", "health", row.health);
    lua_rawseti(L, -2, i);
  }
  return 1;
}

static int next_second(lua_State *L) {
  gamecalc_second second;
  if (!gamecalc_next_second(lua_touserdata(L, lua_upvalueindex(1)), &second)) {
    lua_pushnil(L);
    return 1;
  }
  gamecalc_push_integer(L, second.time);
  gamecalc_push_integer(L, second.health);
  gamecalc_push_integer(L, second.streak);
  if (second.attacked)
    gamecalc_push_result(L, "fight_seconds", "damage", second.damage);
  else
    lua_pushnil(L);
  return 4;
}

static int fight_seconds(lua_State *L) {
  gamecalc_replay replay = check_replay(L, "fight_seconds");
  *(gamecalc_replay *)lua_newuserdata(L, sizeof replay) = replay;
  lua_pushvalue(L, 3); /* keeps the timeline alive */
  lua_pushcclosure(L, next_second, 2);
  return 1;
}

void gamecalc_open_fight(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"bandage", bandage},
      {"fight", fight},
      {"fight_log", fight_log},
      {"fight_seconds", fight_seconds},
      {NULL, NULL},
  };
  gamecalc_set_functions(L, functions);
}
