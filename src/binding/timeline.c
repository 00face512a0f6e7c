/* timeline */
#include "attacks.h"
#include "module.h"
#include "object.h"

/* Every argument's entries, before any is expanded. */
typedef struct {
  gamecalc_pattern *patterns;
  int64_t count, hits;
  bool random;
} gathered;

static void check_size(lua_State *L, const gamecalc_place *place, int64_t hits) {
  if (hits > GAMECALC_LIST_MAX)
    gamecalc_refuse(L, place, NULL, "%.0f hits are more than the limit of %d", (double)hits,
                    GAMECALC_LIST_MAX);
}

static void gather(lua_State *L, gamecalc_list *list, gathered *all) {
  const gamecalc_timeline *given = gamecalc_test_object(L, list->table, GAMECALC_TIMELINE);
  for (int64_t i = 0; i < list->length; i++) {
    gamecalc_pattern *pattern = &all->patterns[all->count++];
    if (given) {
      *pattern = (gamecalc_pattern){.first = given->hits[i], .count = 1};
      all->random |= given->random;
    } else {
      gamecalc_push_entry(L, list);
      all->random |= gamecalc_pop_attack(L, &list->place, GAMECALC_PATTERNS, pattern);
    }
    all->hits += pattern->count;
    check_size(L, &list->place, all->hits);
  }
}

static int timeline(lua_State *L) {
  if (lua_isnone(L, 1)) lua_pushnil(L);
  int arguments = lua_gettop(L);
  gamecalc_list *lists = gamecalc_new_buffer(L, 0, arguments, sizeof *lists);
  int64_t entries = 0;
  for (int i = 0; i < arguments; i++) {
    gamecalc_place place = gamecalc_argument("timeline", i + 1, "attacks");
    const gamecalc_timeline *given = gamecalc_test_object(L, i + 1, GAMECALC_TIMELINE);
    lists[i] =
        given ? (gamecalc_list){place, i + 1, given->count} : gamecalc_check_list(L, i + 1, &place);
    entries += lists[i].length;
    check_size(L, &place, entries);
  }

  gathered all = {.patterns = gamecalc_new_buffer(L, 0, entries, sizeof(gamecalc_pattern))};
  for (int i = 0; i < arguments; i++)
    gather(L, &lists[i], &all);

  gamecalc_timeline *result = gamecalc_new_timeline(L, all.hits);
  result->random = all.random;
  if (!gamecalc_expand(all.patterns, all.count, result->hits)) {
    gamecalc_sort_hits(result, gamecalc_new_buffer(L, 0, all.hits, sizeof(gamecalc_hit)));
    lua_pop(L, 1);
  }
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
  gamecalc_set_functions(L, functions);
}
