/* timeline */
#include "attacks.h"
#include "module.h"
#include "object.h"

static gamecalc_timeline *expand(lua_State *L, const gamecalc_pattern *patterns, int64_t count,
                                 int64_t hits) {
  gamecalc_timeline *result = gamecalc_new_timeline(L, hits);
  for (int64_t i = 0; i < count; i++)
    gamecalc_append_hits(result, &patterns[i]);
  if (!gamecalc_in_time_order(result)) {
    gamecalc_sort_hits(result, gamecalc_new_buffer(L, 0, hits, sizeof(gamecalc_hit)));
    lua_pop(L, 1);
  }
  return result;
}

static gamecalc_timeline *keep(lua_State *L, const gamecalc_pattern *patterns, int64_t count) {
  gamecalc_timeline *result = gamecalc_new_varied_timeline(L, count);
  memcpy(gamecalc_patterns_of(result), patterns, (size_t)count * sizeof *patterns);
  gamecalc_order_patterns(result);
  return result;
}

const gamecalc_timeline *gamecalc_push_timeline(lua_State *L, const char *function, int first) {
  const int arguments = lua_gettop(L) - first + 1;
  lua_pushnil(L);
  gamecalc_attack_reader reader = {.accept = GAMECALC_PATTERNS, .names = lua_gettop(L)};
  gamecalc_list *lists = gamecalc_new_buffer(L, 0, arguments, sizeof *lists);
  int64_t entries = 0, hits = 0;
  for (int i = 0; i < arguments; i++) {
    gamecalc_place place = gamecalc_argument(function, first + i, "attacks");
    lists[i] = gamecalc_check_entries(L, first + i, &place);
    entries += lists[i].length;
    gamecalc_check_hits(L, &place, entries);
  }

  /* All are read before any is expanded. */
  gamecalc_pattern *patterns = gamecalc_new_buffer(L, 0, entries, sizeof *patterns),
                   *next = patterns;
  for (int i = 0; i < arguments; i++) {
    for (reader.list = lists[i]; reader.list.place.index < reader.list.length; next++) {
      *next = gamecalc_read_pattern(L, &reader);
      hits += gamecalc_pattern_hits(next);
      gamecalc_check_hits(L, &reader.list.place, hits);
    }
  }

  gamecalc_timeline *result =
      reader.varied ? keep(L, patterns, entries) : expand(L, patterns, entries, hits);
  gamecalc_set_names(L, reader.names);
  result->random = reader.random;
  return result;
}

static int timeline(lua_State *L) {
  if (lua_isnone(L, 1)) lua_pushnil(L);
  gamecalc_push_timeline(L, "timeline", 1);
  return 1;
}

static int timeline_length(lua_State *L) {
  const gamecalc_timeline *self = gamecalc_check_self(L, "__len", GAMECALC_TIMELINE);
  gamecalc_push_integer(L, self->count);
  return 1;
}

void gamecalc_open_timeline(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__len", timeline_length}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"timeline", timeline}, {NULL, NULL}};
  gamecalc_new_class(L, GAMECALC_TIMELINE, metamethods, NULL);
  luaL_setfuncs(L, functions, 0);
}
