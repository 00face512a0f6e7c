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

/* Counts keys, not `#`, which can hide a hole. It stops just past the limit. */
static inline int64_t gamecalc_count_keys(lua_State *L, int table) {
  int64_t count = 0;
  for (lua_pushnil(L); count <= GAMECALC_LIST_MAX && lua_next(L, table); lua_pop(L, 1))
    count++;
  return count;
}

/* Refuses any key but 1 and 2, of a table that has those. A proxy is asked for `names`. */
void gamecalc_check_pair(lua_State *L, int table, const gamecalc_place *place,
                         const char *const names[]);

/* Refuses a record that mixes its two forms. `listed` is its length as a list, or 0 by name. */
void gamecalc_check_form(lua_State *L, int table, const gamecalc_place *place,
                         const char *const names[], int listed);

/* Pushes the `count` fields of a spec or a note, which is a list or has the NULL-ended `names`, and
 * may carry a game's other fields. Returns whether it is a list. If not, a nil lies beneath. */
GAMECALC_INLINE bool gamecalc_push_record(lua_State *L, int table, const gamecalc_place *place,
                                          const char *const names[], int count) {
  bool listed = gamecalc_get_index(L, table, 1) != LUA_TNIL;
  for (int i = listed; i < count; i++) {
    if (listed)
      gamecalc_get_index(L, table, i + 1);
    else
      lua_getfield(L, table, names[i]);
  }
  bool proxy = lua_getmetatable(L, table);
  if (proxy) lua_pop(L, 1);
  if (proxy || gamecalc_count_keys(L, table) != count)
    gamecalc_check_form(L, table, place, names, listed ? count : 0);
  return listed;
}

#endif
