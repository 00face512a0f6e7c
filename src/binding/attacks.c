#include "attacks.h"

#include <inttypes.h>

#include "object.h"

enum { TIME, DAMAGE, NAME, CHANCE, FROM, EVERY, TO };
static const char *const attack_keys[] = {"time", "damage", "name", "chance",
                                          "from", "every",  "to",   NULL};

static _Noreturn void refuse_random(lua_State *L, const gamecalc_place *place) {
  gamecalc_refuse(L, place, NULL, "a random attack has no single outcome; use fight_odds");
}

/* The pair's first value is on top of the stack. */
static void read_pair(lua_State *L, int table, const gamecalc_place *place, gamecalc_hit *hit) {
  hit->time = gamecalc_check_whole(L, -1, place, "time", 0);
  if (gamecalc_get_index(L, table, 2) == LUA_TTABLE)
    gamecalc_refuse(L, place, "damage",
                    "whole number expected, got %s; a range takes the named form and fight_odds",
                    gamecalc_describe(L, -1));
  hit->damage = gamecalc_check_whole(L, -1, place, "damage", 0);
  gamecalc_check_pair(L, table, place);
}

static void read_repeats(lua_State *L, int fields, const gamecalc_place *place,
                         gamecalc_pattern *pattern) {
  if (!lua_isnil(L, fields + TIME))
    gamecalc_refuse(L, place, NULL, "an attack has either time, or from, every and to");
  int64_t from = gamecalc_check_whole(L, fields + FROM, place, "from", 0);
  int64_t every = gamecalc_check_whole(L, fields + EVERY, place, "every", 1);
  int64_t to = gamecalc_check_whole(L, fields + TO, place, "to", 0);
  if (from > to) gamecalc_refuse(L, place, NULL, "from %" PRId64 " is after to %" PRId64, from, to);
  pattern->first.time = from;
  pattern->every = every;
  pattern->count = gamecalc_range_count((gamecalc_range){from, to, every});
}

static bool read_named(lua_State *L, int table, const gamecalc_place *place, gamecalc_accept accept,
                       gamecalc_pattern *attack) {
  gamecalc_hit *hit = &attack->first;
  int fields = gamecalc_push_fields(L, table, place, attack_keys);
  if (lua_isnil(L, fields + FROM) && lua_isnil(L, fields + EVERY) && lua_isnil(L, fields + TO))
    hit->time = gamecalc_check_whole(L, fields + TIME, place, "time", 0);
  else if (accept == GAMECALC_PATTERNS)
    read_repeats(L, fields, place, attack);
  else
    gamecalc_refuse(L, place, NULL, "a pattern must be expanded first; pass the list to timeline");

  int name_type = lua_type(L, fields + NAME);
  if (name_type != LUA_TNIL && name_type != LUA_TSTRING)
    gamecalc_refuse_value(L, fields + NAME, place, "name", "string");

  gamecalc_place damage_place = *place;
  damage_place.field = "damage";
  gamecalc_range damage =
      gamecalc_check_range(L, fields + DAMAGE, &damage_place, 0, GAMECALC_CLOSED);
  hit->damage = damage.min;
  hit->spread = damage.max - damage.min;

  if (lua_isnil(L, fields + CHANCE)) return lua_istable(L, fields + DAMAGE);
  hit->chance = gamecalc_check_probability(L, fields + CHANCE, place, "chance");
  return true;
}

bool gamecalc_pop_attack(lua_State *L, const gamecalc_place *place, gamecalc_accept accept,
                         gamecalc_pattern *attack) {
  int table = lua_gettop(L);
  if (!lua_istable(L, table)) gamecalc_refuse_value(L, table, place, NULL, "attack {time, damage}");
  *attack = (gamecalc_pattern){.first.chance = 1, .count = 1};
  bool random = false;
  if (gamecalc_get_index(L, table, 1) != LUA_TNIL)
    read_pair(L, table, place, &attack->first);
  else
    random = read_named(L, table, place, accept, attack);
  if (random && accept == GAMECALC_FIXED) refuse_random(L, place);
  lua_settop(L, table - 1);
  return random;
}

void gamecalc_refuse_order(lua_State *L, const gamecalc_place *place, int64_t time,
                           int64_t previous_time) {
  gamecalc_refuse(L, place, "time",
                  "%" PRId64 " is earlier than the %" PRId64 " before it; timeline sorts attacks",
                  time, previous_time);
}

gamecalc_timeline *gamecalc_new_timeline(lua_State *L, int64_t count) {
  gamecalc_timeline *timeline =
      gamecalc_new_buffer(L, sizeof *timeline, count, sizeof(gamecalc_hit));
  timeline->count = count;
  timeline->random = false;
  gamecalc_set_class(L, GAMECALC_TIMELINE);
  return timeline;
}

const gamecalc_timeline *gamecalc_test_timeline(lua_State *L, int index,
                                                const gamecalc_place *place,
                                                gamecalc_accept accept) {
  const gamecalc_timeline *timeline = gamecalc_test_object(L, index, GAMECALC_TIMELINE);
  if (timeline && timeline->random && accept == GAMECALC_FIXED) refuse_random(L, place);
  return timeline;
}

const gamecalc_timeline *gamecalc_check_attacks(lua_State *L, int index,
                                                const gamecalc_place *place,
                                                gamecalc_accept accept) {
  const gamecalc_timeline *given = gamecalc_test_timeline(L, index, place, accept);
  if (given) return given;

  gamecalc_list list = gamecalc_check_list(L, index, place);
  gamecalc_timeline *timeline = gamecalc_new_timeline(L, list.length);
  int top = lua_gettop(L);
  for (int64_t i = 0, time = 0; i < list.length; i++) {
    timeline->hits[i] = gamecalc_read_hit(L, &list, accept, time, &timeline->random);
    time = timeline->hits[i].time;
    lua_settop(L, top);
  }
  lua_replace(L, index);
  return timeline;
}
