/* bandage, fight, fight_log and fight_seconds */
#include "attacks.h"
#include "module.h"
#include "object.h"
#include "outcomes.h"
#include "spec.h"

/* Fights a plain list of plain attacks as it reads them, so nothing is allocated. At anything else,
 * right or wrong, it gives up. The list is at index 3, and the stack is left in disarray. */
GAMECALC_INLINE bool fight_plain_list(lua_State *L, gamecalc_fight *fight) {
  enum { LIST = 3, KEY, ATTACK };
  if (!lua_istable(L, LIST) || lua_getmetatable(L, LIST)) return false;
  lua_settop(L, LIST);
  lua_pushnil(L);
  bool pairs = true;
  for (int64_t count = 1; lua_next(L, LIST); count++) {
    if (gamecalc_to_integer(L, KEY) != count || count > GAMECALC_LIST_MAX) return false;
    if (lua_type(L, ATTACK) != LUA_TTABLE || lua_getmetatable(L, ATTACK)) return false;
    gamecalc_hit hit;
    if (pairs && !gamecalc_read_plain_pair(L, ATTACK, &hit)) {
      pairs = false;
      lua_settop(L, ATTACK);
    }
    if ((!pairs && !gamecalc_read_plain_named(L, ATTACK, &hit)) || hit.time < fight->time)
      return false;
    gamecalc_take_hit(fight, hit.time, hit.damage);
    lua_settop(L, KEY);
  }
  return true;
}

GAMECALC_INLINE gamecalc_fight run_fight(lua_State *L, const char *function) {
  const gamecalc_fight start = gamecalc_check_fighter(L, function);
  gamecalc_fight fight = start;
  if (fight_plain_list(L, &fight)) return fight;
  fight = start;
  lua_settop(L, 3);
  gamecalc_place place = gamecalc_argument(function, 3, "attacks");
  gamecalc_take_hits(&fight, gamecalc_check_attacks(L, 3, &place, GAMECALC_FIXED));
  return fight;
}

static int bandage(lua_State *L) {
  gamecalc_fight end = run_fight(L, "bandage");
  gamecalc_push_integer(L, gamecalc_health_left(end.health, end.missing, end.peak));
  return 1;
}

void gamecalc_push_fight(lua_State *L, int64_t health, int64_t missing, int64_t peak) {
  int64_t left = gamecalc_health_left(health, missing, peak);
  lua_createtable(L, 0, left > 0 ? 4 : 5);
  lua_pushboolean(L, left > 0);
  lua_setfield(L, -2, "survived");
  gamecalc_set_result(L, "fight", "health_left", left);
  gamecalc_set_result(L, "fight", "lowest_health", left > 0 ? health - peak : 0);
  gamecalc_set_result(L, "fight", "required_health", GAMECALC_REQUIRED_HEALTH(peak));
}

static int fight(lua_State *L) {
  gamecalc_fight end = run_fight(L, "fight");
  gamecalc_push_fight(L, end.health, end.missing, end.peak);
  if (!gamecalc_alive(&end)) gamecalc_set_result(L, "fight", "died_at", end.alive_until);
  return 1;
}

/* Leaves the replay's timeline at index 3. */
static gamecalc_replay check_replay(lua_State *L, const char *function) {
  gamecalc_replay replay = {.fight = gamecalc_check_fighter(L, function)};
  gamecalc_place place = gamecalc_argument(function, 3, "attacks");
  replay.timeline = gamecalc_check_attacks(L, 3, &place, GAMECALC_FIXED);
  return replay;
}

/* A second is named after the hardest of its hits that has a name. */
static void set_name(lua_State *L, const gamecalc_hit *hit, const gamecalc_hit *end, int names) {
  const gamecalc_hit *hardest = NULL;
  for (; hit < end; hit++)
    if (hit->entry != GAMECALC_UNNAMED && (!hardest || hit->damage > hardest->damage))
      hardest = hit;
  if (!hardest) return;
  lua_rawgeti(L, names, hardest->entry + 1);
  lua_setfield(L, -2, "name");
}

static void set_names(lua_State *L, const gamecalc_hit *hit, const gamecalc_hit *end, int names) {
  lua_newtable(L);
  for (int count = 0; hit < end; hit++) {
    if (hit->entry == GAMECALC_UNNAMED) continue;
    lua_rawgeti(L, names, hit->entry + 1);
    lua_rawseti(L, -2, ++count);
  }
  lua_setfield(L, -2, "names");
}

const char *gamecalc_push_fight_log(lua_State *L, gamecalc_replay replay, int names, bool all) {
  const gamecalc_hit *hits = replay.timeline->hits;
  gamecalc_row row;
  lua_newtable(L);
  for (int64_t i = 1, first = 0; gamecalc_next_row(&replay, &row); i++, first = replay.next_hit) {
    if (row.damage > GAMECALC_WHOLE_MAX) return "damage";
    if (row.overheal > GAMECALC_WHOLE_MAX) return "overheal";
    lua_createtable(L, 0, 6);
    gamecalc_set_result(L, "fight_log", "time", row.time);
    gamecalc_set_result(L, "fight_log", "damage", row.damage);
    gamecalc_set_result(L, "fight_log", "healed", row.healed);
    gamecalc_set_result(L, "fight_log", "overheal", row.overheal);
    gamecalc_set_result(L, "fight_log", "bonuses", row.bonuses);
    gamecalc_set_result(L, "fight_log", "health", row.health);
    set_name(L, hits + first, hits + replay.next_hit, names);
    if (all && replay.next_hit - first > 1)
      set_names(L, hits + first, hits + replay.next_hit, names);
    lua_rawseti(L, -2, (int)i);
  }
  return NULL;
}

static int fight_log(lua_State *L) {
  gamecalc_replay replay = check_replay(L, "fight_log");
  lua_getuservalue(L, 3);
  const char *too_large = gamecalc_push_fight_log(L, replay, lua_gettop(L), false);
  if (too_large) gamecalc_refuse_result(L, "fight_log", too_large);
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
  luaL_setfuncs(L, functions, 0);
}
