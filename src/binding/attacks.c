#include "attacks.h"

#include <inttypes.h>

#include "object.h"
#include "ranges.h"
#include "script.h"

enum { TIME, DAMAGE, NAME, CHANCE, FROM, EVERY, TO };
static const char *const attack_keys[] = {"time", "damage", "name", "chance",
                                          "from", "every",  "to",   NULL};

static _Noreturn void refuse_random(lua_State *L, const gamecalc_place *place) {
  gamecalc_refuse(L, place, NULL, "a random attack has no single outcome; use fight_odds");
}

/* The pair's first value is on top of the stack. */
static void read_pair(lua_State *L, int table, const gamecalc_place *place,
                      gamecalc_pattern *attack) {
  attack->to = attack->first.time = gamecalc_check_time(L, -1, place, "time", 0);
  if (gamecalc_get_index(L, table, 2) == LUA_TTABLE)
    gamecalc_refuse(L, place, "damage", "whole number expected, got %s; a range takes the %s",
                    gamecalc_describe(L, -1),
                    place->script ? "form {time = ..., damage = {min = ..., max = ...}}"
                                  : "named form and fight_odds");
  attack->first.most = attack->first.damage = gamecalc_check_whole(L, -1, place, "damage", 0);
  gamecalc_check_pair(L, table, place, attack_keys);
}

static void read_repeats(lua_State *L, int fields, const gamecalc_place *place,
                         gamecalc_pattern *pattern) {
  if (!lua_isnil(L, fields + TIME))
    gamecalc_refuse(L, place, NULL, "an attack has either time, or from, every and to");
  int64_t from = pattern->first.time = gamecalc_check_time(L, fields + FROM, place, "from", 0);
  pattern->every = gamecalc_check_time(L, fields + EVERY, place, "every", 1);
  /* Tuning may end a fight before a pattern starts, and before time 0 too. */
  bool moves = place->script && luaL_testudata(L, fields + TO, GAMECALC_FORMULA);
  pattern->to = gamecalc_check_time(L, fields + TO, place, "to", moves ? -GAMECALC_WHOLE_MAX : 0);
  if (moves) return;
  if (from < 0) {
    gamecalc_condition valid = {GAMECALC_NO_LOW, from, pattern->to, .role = GAMECALC_INPUT};
    gamecalc_require(L, place, "from", valid, true);
  } else if (from > pattern->to) {
    const char *first = gamecalc_describe(L, fields + FROM);
    gamecalc_refuse(L, place, NULL, "from %s is after to %s", first,
                    gamecalc_describe(L, fields + TO));
  }
}

/* Pops a name, and returns its entry. */
static int32_t pop_name(lua_State *L, int names) {
  if (lua_isnil(L, names)) {
    lua_newtable(L);
    lua_replace(L, names);
  }
  int entry = (int)lua_rawlen(L, names);
  lua_rawseti(L, names, entry + 1);
  return entry;
}

/* Returns whether it is random. */
static bool read_named(lua_State *L, int table, const gamecalc_attack_reader *reader,
                       gamecalc_pattern *attack) {
  const gamecalc_place *place = &reader->list.place;
  gamecalc_hit *hit = &attack->first;
  int fields = gamecalc_push_fields(L, table, place, attack_keys);
  if (lua_isnil(L, fields + FROM) && lua_isnil(L, fields + EVERY) && lua_isnil(L, fields + TO))
    attack->to = hit->time = gamecalc_check_time(L, fields + TIME, place, "time", 0);
  else if (reader->accept == GAMECALC_PATTERNS)
    read_repeats(L, fields, place, attack);
  else
    gamecalc_refuse(L, place, NULL, "a pattern must be expanded first; pass the list to timeline");

  int name_type = lua_type(L, fields + NAME);
  if (name_type != LUA_TNIL && name_type != LUA_TSTRING)
    gamecalc_refuse_value(L, fields + NAME, place, "name", "string");
  if (name_type == LUA_TSTRING) {
    lua_pushvalue(L, fields + NAME);
    hit->entry = pop_name(L, reader->names);
  }

  gamecalc_place damage_place = *place;
  damage_place.field = "damage";
  gamecalc_range damage =
      gamecalc_check_range(L, fields + DAMAGE, &damage_place, 0, GAMECALC_CLOSED);
  hit->damage = damage.min;
  hit->most = damage.max;

  if (lua_isnil(L, fields + CHANCE)) return lua_istable(L, fields + DAMAGE);
  hit->chance = gamecalc_check_probability(L, fields + CHANCE, place, "chance");
  return true;
}

/* Reads the entry on top of the stack, of any form, and pops it. */
static gamecalc_pattern pop_attack(lua_State *L, gamecalc_attack_reader *reader) {
  const gamecalc_place *place = &reader->list.place;
  int table = lua_gettop(L);
  if (!lua_istable(L, table)) gamecalc_refuse_value(L, table, place, NULL, "attack {time, damage}");
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  gamecalc_pattern attack = {.first = {.chance = 1, .entry = GAMECALC_UNNAMED}, .every = 1};
  if (!place->script && !lua_getmetatable(L, table) &&
      gamecalc_read_plain_pair(L, table, &attack.first)) {
    attack.to = attack.first.time;
    lua_settop(L, table - 1);
    return attack;
  }
  lua_settop(L, table);
  if (gamecalc_get_index(L, table, 1) != LUA_TNIL)
    read_pair(L, table, place, &attack);
  else
    reader->random |= read_named(L, table, reader, &attack);
  if (reader->random && reader->accept == GAMECALC_FIXED) refuse_random(L, place);
  lua_settop(L, table - 1);
  return attack;
}

gamecalc_timeline *gamecalc_new_timeline(lua_State *L, int64_t count) {
  gamecalc_timeline *timeline =
      gamecalc_new_buffer(L, sizeof *timeline, count, sizeof(gamecalc_hit));
  timeline->count = 0;
  timeline->random = false;
  luaL_setmetatable(L, GAMECALC_TIMELINE);
  return timeline;
}

void gamecalc_set_names(lua_State *L, int names) {
  if (lua_isnil(L, names)) return;
  lua_pushvalue(L, names);
  lua_setuservalue(L, -2);
}

const gamecalc_timeline *gamecalc_check_attacks(lua_State *L, int index,
                                                const gamecalc_place *place,
                                                gamecalc_accept accept) {
  const gamecalc_timeline *given = luaL_testudata(L, index, GAMECALC_TIMELINE);
  if (given && given->random && accept == GAMECALC_FIXED) refuse_random(L, place);
  if (given) return given;

  gamecalc_attack_reader reader = {gamecalc_check_list(L, index, place), .accept = accept};
  lua_pushnil(L);
  reader.names = lua_gettop(L);
  gamecalc_timeline *timeline = gamecalc_new_timeline(L, reader.list.length);
  for (int64_t time = 0; timeline->count < reader.list.length;) {
    gamecalc_push_entry(L, &reader.list);
    gamecalc_hit hit = timeline->hits[timeline->count++] = pop_attack(L, &reader).first;
    if (hit.time < time)
      gamecalc_refuse(L, &reader.list.place, "time",
                      "%" PRId64 " is earlier than the %" PRId64
                      " before it; timeline sorts attacks",
                      hit.time, time);
    time = hit.time;
  }
  timeline->random = reader.random;
  gamecalc_set_names(L, reader.names);
  lua_replace(L, index);
  lua_pop(L, 1);
  return timeline;
}

gamecalc_list gamecalc_check_entries(lua_State *L, int index, const gamecalc_place *place) {
  const gamecalc_timeline *given = luaL_testudata(L, index, GAMECALC_TIMELINE);
  return given ? (gamecalc_list){*place, index, given->count}
               : gamecalc_check_list(L, index, place);
}

gamecalc_pattern gamecalc_read_pattern(lua_State *L, gamecalc_attack_reader *reader) {
  gamecalc_list *list = &reader->list;
  const gamecalc_timeline *given = lua_touserdata(L, list->table);
  if (!given) {
    gamecalc_push_entry(L, list);
    return pop_attack(L, reader);
  }
  gamecalc_hit hit = given->hits[list->place.index++];
  reader->random |= given->random;
  if (list->place.script) {
    gamecalc_push_integer(L, hit.time);
    hit.time = gamecalc_check_time(L, -1, &list->place, "time", 0);
    lua_pop(L, 1);
  }
  if (hit.entry != GAMECALC_UNNAMED) {
    lua_getuservalue(L, list->table);
    lua_rawgeti(L, -1, hit.entry + 1);
    hit.entry = pop_name(L, reader->names);
    lua_pop(L, 1);
  }
  return (gamecalc_pattern){hit, 1, hit.time};
}

void gamecalc_check_hits(lua_State *L, const gamecalc_place *place, int64_t hits) {
  if (hits > GAMECALC_HITS_MAX)
    gamecalc_refuse(L, place, NULL, "%.0f hits are more than the limit of %d", (double)hits,
                    GAMECALC_HITS_MAX);
}
