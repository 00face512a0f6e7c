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

static _Noreturn void refuse_varied(lua_State *L, const gamecalc_place *place) {
  gamecalc_refuse(L, place, NULL, "a time that varies has no single outcome; use fight_odds");
}

/* The pair's first value is on top of the stack. */
static void read_pair(lua_State *L, int table, const gamecalc_place *place,
                      gamecalc_pattern *attack) {
  if (lua_istable(L, -1))
    gamecalc_refuse(L, place, "time",
                    "whole number expected, got table; a range takes the form "
                    "{time = {min = ..., max = ...}, damage = ...}%s",
                    place->script ? "" : " and fight_odds");
  attack->to = attack->latest = attack->first.time = gamecalc_check_time(L, -1, place, "time", 0);
  if (gamecalc_get_index(L, table, 2) == LUA_TTABLE)
    gamecalc_refuse(L, place, "damage", "whole number expected, got %s; a range takes the %s",
                    gamecalc_describe(L, -1),
                    place->script ? "form {time = ..., damage = {min = ..., max = ...}}"
                                  : "named form and fight_odds");
  attack->first.most = attack->first.damage = gamecalc_check_whole(L, -1, place, "damage", 0);
  gamecalc_check_pair(L, table, place, attack_keys);
}

/* A time, or a range of them. */
static gamecalc_range read_times(lua_State *L, int index, const gamecalc_place *place,
                                 const char *key, int64_t least) {
  static const char *const keys[] = {"min", "max", NULL};
  if (!lua_istable(L, index)) {
    int64_t time = gamecalc_check_time(L, index, place, key, least);
    return (gamecalc_range){time, time, 1};
  }
  gamecalc_place inner = *place;
  inner.field = key;
  int min = gamecalc_push_fields(L, index, &inner, keys), max = min + 1;
  gamecalc_range times = {gamecalc_check_time(L, min, &inner, "min", least), .step = 1};
  times.max = gamecalc_check_time(L, max, &inner, "max", least);
  if (times.min < 0 || times.max < 0) {
    gamecalc_condition valid = {GAMECALC_NO_LOW, times.min, times.max, .role = GAMECALC_INPUT};
    gamecalc_require(L, &inner, "min", valid, true);
  } else if (times.min > times.max) {
    const char *first = gamecalc_describe(L, min);
    gamecalc_refuse(L, &inner, NULL, "min %s is above max %s", first, gamecalc_describe(L, max));
  }
  lua_settop(L, min - 1);
  return times;
}

static void read_single(lua_State *L, int fields, const gamecalc_place *place,
                        gamecalc_pattern *attack) {
  gamecalc_range times = read_times(L, fields + TIME, place, "time", 0);
  attack->first.time = times.min;
  attack->to = attack->latest = times.max;
  if (times.min != times.max) attack->every = attack->longest = GAMECALC_WHOLE_MAX;
}

static void read_repeats(lua_State *L, int fields, const gamecalc_place *place,
                         gamecalc_pattern *pattern) {
  if (!lua_isnil(L, fields + TIME))
    gamecalc_refuse(L, place, NULL, "an attack has either time, or from, every and to");
  gamecalc_range starts = read_times(L, fields + FROM, place, "from", 0);
  gamecalc_range gaps = read_times(L, fields + EVERY, place, "every", 1);
  const int64_t from = pattern->first.time = starts.min;
  pattern->latest = starts.max;
  pattern->every = gaps.min;
  pattern->longest = gaps.max;
  /* Tuning may end a fight before a pattern starts, and before time 0 too. */
  bool moves = place->script && luaL_testudata(L, fields + TO, GAMECALC_FORMULA);
  pattern->to = gamecalc_check_time(L, fields + TO, place, "to", moves ? -GAMECALC_WHOLE_MAX : 0);
  if (moves) return;
  if (from < 0) {
    gamecalc_condition valid = {GAMECALC_NO_LOW, from, pattern->to, .role = GAMECALC_INPUT};
    gamecalc_require(L, place, "from", valid, true);
  } else if (from > pattern->to) {
    if (lua_istable(L, fields + FROM))
      gamecalc_refuse(L, place, NULL, "all of from is after to %s",
                      gamecalc_describe(L, fields + TO));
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

static bool varies(lua_State *L, int fields) {
  return lua_istable(L, fields + TIME) || lua_istable(L, fields + FROM) ||
         lua_istable(L, fields + EVERY);
}

/* Returns whether its damage is random. */
static bool read_named(lua_State *L, int table, gamecalc_attack_reader *reader,
                       gamecalc_pattern *attack) {
  const gamecalc_place *place = &reader->list.place;
  gamecalc_hit *hit = &attack->first;
  int fields = gamecalc_push_fields(L, table, place, attack_keys);
  reader->varied |= varies(L, fields);
  if (reader->varied && reader->accept != GAMECALC_PATTERNS) refuse_varied(L, place);
  if (lua_isnil(L, fields + FROM) && lua_isnil(L, fields + EVERY) && lua_isnil(L, fields + TO))
    read_single(L, fields, place, attack);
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
  gamecalc_pattern attack = {
      .first = {.chance = 1, .entry = GAMECALC_UNNAMED}, .every = 1, .longest = 1};
  if (!place->script && !lua_getmetatable(L, table) &&
      gamecalc_read_plain_pair(L, table, &attack.first)) {
    attack.to = attack.latest = attack.first.time;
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

static gamecalc_timeline *new_timeline(lua_State *L, int64_t count, size_t size) {
  gamecalc_timeline *timeline = gamecalc_new_buffer(L, sizeof *timeline, count, size);
  timeline->count = timeline->patterns = 0;
  timeline->random = false;
  luaL_setmetatable(L, GAMECALC_TIMELINE);
  return timeline;
}

gamecalc_timeline *gamecalc_new_timeline(lua_State *L, int64_t count) {
  return new_timeline(L, count, sizeof(gamecalc_hit));
}

gamecalc_timeline *gamecalc_new_varied_timeline(lua_State *L, int64_t patterns) {
  gamecalc_timeline *timeline = new_timeline(L, patterns, sizeof(gamecalc_pattern));
  timeline->patterns = patterns;
  return timeline;
}

bool gamecalc_has_varied_time(lua_State *L, int index, const gamecalc_place *place) {
  if (!lua_istable(L, index)) return false;
  const int top = lua_gettop(L);
  bool found = false;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  gamecalc_list list = gamecalc_check_list(L, index, place);
  for (const int entry = lua_gettop(L) + 1; !found && list.place.index < list.length;
       lua_settop(L, entry - 1)) {
    gamecalc_push_entry(L, &list);
    if (lua_istable(L, entry) && gamecalc_get_index(L, entry, 1) == LUA_TNIL)
      found = varies(L, gamecalc_push_fields(L, entry, &list.place, attack_keys));
  }
  lua_settop(L, top);
  return found;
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
  if (given && given->patterns > 0 && accept == GAMECALC_FIXED) refuse_varied(L, place);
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
  return given
             ? (gamecalc_list){*place, index, given->patterns > 0 ? given->patterns : given->count}
             : gamecalc_check_list(L, index, place);
}

/* A timeline's times are in seconds, and a scenario's may be in ticks. */
static void convert_times(lua_State *L, const gamecalc_place *place, gamecalc_pattern *pattern) {
  int64_t *times[] = {&pattern->first.time, &pattern->latest, &pattern->to, &pattern->every,
                      &pattern->longest};
  const int count = gamecalc_pattern_hits(pattern) > 1 ? 5 : 3;
  if (count == 3 && pattern->first.time < pattern->to)
    pattern->every = pattern->longest = GAMECALC_WHOLE_MAX;
  for (int i = 0; i < count; i++) {
    gamecalc_push_integer(L, *times[i]);
    *times[i] = gamecalc_check_time(L, -1, place, "time", 0);
    lua_pop(L, 1);
  }
}

gamecalc_pattern gamecalc_read_pattern(lua_State *L, gamecalc_attack_reader *reader) {
  gamecalc_list *list = &reader->list;
  const gamecalc_timeline *given = lua_touserdata(L, list->table);
  if (!given) {
    gamecalc_push_entry(L, list);
    return pop_attack(L, reader);
  }
  const int64_t place = list->place.index++;
  const gamecalc_hit *hit = &given->hits[place];
  gamecalc_pattern pattern = given->patterns > 0
                                 ? gamecalc_patterns_of(given)[place]
                                 : (gamecalc_pattern){*hit, 1, hit->time, hit->time, 1};
  reader->random |= given->random;
  reader->varied |= given->patterns > 0;
  if (list->place.script) convert_times(L, &list->place, &pattern);
  if (pattern.first.entry != GAMECALC_UNNAMED) {
    lua_getuservalue(L, list->table);
    lua_rawgeti(L, -1, pattern.first.entry + 1);
    pattern.first.entry = pop_name(L, reader->names);
    lua_pop(L, 1);
  }
  return pattern;
}

void gamecalc_check_hits(lua_State *L, const gamecalc_place *place, int64_t hits) {
  if (hits > GAMECALC_HITS_MAX)
    gamecalc_refuse(L, place, NULL, "%.0f hits are more than the limit of %d", (double)hits,
                    GAMECALC_HITS_MAX);
}
