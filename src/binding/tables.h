/* Lists and records. Tables that inherit and read-only proxies read like plain ones, and holes and
 * unknown keys are refused wherever they can be seen. Stack indices are absolute. */
#ifndef GAMECALC_TABLES_H
#define GAMECALC_TABLES_H

#include "refuse.h"

#define GAMECALC_LIST_MAX (1 << 24)

typedef struct {
  gamecalc_place place; /* its index is that of the entry being read */
  int table;
  int64_t length;
} gamecalc_list;

int64_t gamecalc_check_length(lua_State *L, int table, const gamecalc_place *place);

static inline gamecalc_list gamecalc_check_list(lua_State *L, int table,
                                                const gamecalc_place *place) {
  return (gamecalc_list){*place, table, gamecalc_check_length(L, table, place)};
}

_Noreturn void gamecalc_refuse_hole(lua_State *L, const gamecalc_list *list);

/* Pushes the next entry and returns its type. A caller reads exactly `length` entries: that is
 * what proves that a plain table has no hole and no other key. */
static inline int gamecalc_push_entry(lua_State *L, gamecalc_list *list) {
  int type = gamecalc_get_index(L, list->table, ++list->place.index);
  if (type == LUA_TNIL) gamecalc_refuse_hole(L, list);
  return type;
}

/* Pushes the value under each of the NULL-ended `keys`, and returns the index of the first. */
int gamecalc_push_fields(lua_State *L, int table, const gamecalc_place *place,
                         const char *const keys[]);

/* Refuses any key but 1 and 2, of a table that has those. */
void gamecalc_check_pair(lua_State *L, int table, const gamecalc_place *place);

#endif
