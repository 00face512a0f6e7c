#include "tables.h"

#include <string.h>

#include "numbers.h"

enum { INHERITANCE_MAX = 100 };

/* The keys that a table may have: these names, and 1 to `length`. */
typedef struct {
  const char *const *names;
  int64_t length;
  bool any_name;
} allowed_keys;

static bool has_metatable(lua_State *L, int table) {
  if (!lua_getmetatable(L, table)) return false;
  lua_pop(L, 1);
  return true;
}

static int find_name(lua_State *L, int key, const char *const names[]) {
  if (lua_type(L, key) != LUA_TSTRING) return -1;
  size_t length;
  const char *name = lua_tolstring(L, key, &length);
  for (int i = 0; names[i]; i++)
    if (name[0] == names[i][0] && strcmp(name, names[i]) == 0 && length == strlen(name)) return i;
  return -1;
}

/* Judges the key and value on top of the stack. A class's methods and metamethods are not data. */
static bool is_allowed(lua_State *L, allowed_keys allowed, bool inherited) {
  int type = lua_type(L, -2);
  if (type == LUA_TNUMBER) {
    int64_t index = gamecalc_to_integer(L, -2);
    return index >= 1 && index <= allowed.length;
  }
  if (inherited && type == LUA_TSTRING &&
      (lua_isfunction(L, -1) || strncmp(lua_tostring(L, -2), "__", 2) == 0))
    return true;
  return allowed.any_name || (allowed.names && find_name(L, -2, allowed.names) >= 0);
}

/* The three searches below return true with the first key that is not allowed on top. */

static bool find_raw_stray(lua_State *L, int table, allowed_keys allowed, bool inherited) {
  for (lua_pushnil(L); lua_next(L, table);) {
    bool stray = !is_allowed(L, allowed, inherited);
    lua_pop(L, 1);
    if (stray) return true;
  }
  return false;
}

static bool find_pairs_stray(lua_State *L, int table, allowed_keys allowed) {
  if (!luaL_getmetafield(L, table, "__pairs")) return false;
  lua_pushvalue(L, table);
  lua_call(L, 1, 3);
  for (int64_t seen = 0; seen <= GAMECALC_LIST_MAX; seen++) { /* an iterator may never end */
    for (int i = 0; i < 3; i++)
      lua_pushvalue(L, -3);
    lua_call(L, 2, 2);
    if (lua_isnil(L, -2)) break;
    bool stray = !is_allowed(L, allowed, true);
    lua_pop(L, 1);
    if (stray) return true;
    lua_replace(L, -2);
  }
  return false;
}

static bool find_stray(lua_State *L, int table, allowed_keys allowed) {
  int top = lua_gettop(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  for (int depth = 0; depth < INHERITANCE_MAX; depth++) {
    if (find_raw_stray(L, table, allowed, depth > 0)) return true;
    if (!has_metatable(L, table)) break;
    if (find_pairs_stray(L, table, allowed)) return true;
    if (!luaL_getmetafield(L, table, "__index") || !lua_istable(L, -1)) break;
    table = top + 1;
    lua_insert(L, table);
    lua_settop(L, table);
  }
  lua_settop(L, top);
  return false;
}

/* Raises for the key on top of the stack. */
static _Noreturn void refuse_list_key(lua_State *L, gamecalc_place place, int64_t length) {
  place.index = 0;
  bool index = lua_type(L, -1) == LUA_TNUMBER && gamecalc_to_integer(L, -1) > 0;
  const char *key = gamecalc_describe(L, -1);
  if (index)
    gamecalc_refuse(L, &place, NULL, "list expected, got a map or a hole: [%s] is set, [%d] is not",
                    key, (int)length + 1);
  gamecalc_refuse(L, &place, NULL, "list expected, got a map with the key %s", key);
}

void gamecalc_refuse_hole(lua_State *L, const gamecalc_list *list) {
  int64_t length = list->place.index - 1;
  if (find_stray(L, list->table, (allowed_keys){.length = length}))
    refuse_list_key(L, list->place, length);
  gamecalc_refuse(L, &list->place, NULL, "entry expected, got a hole");
}

/* The entries up to the first nil, unless __len says otherwise. */
static int64_t proxy_length(lua_State *L, int table, const gamecalc_place *place) {
  int64_t length = 0;
  if (luaL_callmeta(L, table, "__len")) {
    length = gamecalc_check_whole(L, -1, place, "__len", 0);
    lua_pop(L, 1);
    /* A __len of 0 may be the `#` of another proxy, which is blind to what that one holds. */
    if (length > 0) return length;
  }
  for (; length <= GAMECALC_LIST_MAX; length++) {
    int type = gamecalc_get_index(L, table, length + 1);
    lua_pop(L, 1);
    if (type == LUA_TNIL) break;
  }
  return length;
}

int64_t gamecalc_check_length(lua_State *L, int table, const gamecalc_place *place) {
  if (!lua_istable(L, table)) gamecalc_refuse_value(L, table, place, NULL, "list");
  bool proxy = has_metatable(L, table);
  int64_t length = proxy ? proxy_length(L, table, place) : gamecalc_count_keys(L, table);
  if (length > GAMECALC_LIST_MAX)
    gamecalc_refuse(L, place, NULL, "more than the limit of %d entries", GAMECALC_LIST_MAX);
  if (proxy && find_stray(L, table, (allowed_keys){.length = length}))
    refuse_list_key(L, *place, length);
  return length;
}

/* Raises for the key on top of the stack. */
static _Noreturn void refuse_key(lua_State *L, const gamecalc_place *place,
                                 const char *const keys[]) {
  const char *key = gamecalc_describe(L, -1);
  lua_pushstring(L, keys[0]);
  for (int i = 1; keys[i]; i++) {
    lua_pushfstring(L, ", %s", keys[i]);
    lua_concat(L, 2);
  }
  gamecalc_refuse(L, place, NULL, "unknown key %s; the keys are %s", key, lua_tostring(L, -1));
}

int gamecalc_push_fields(lua_State *L, int table, const gamecalc_place *place,
                         const char *const keys[]) {
  if (!lua_istable(L, table)) gamecalc_refuse_value(L, table, place, NULL, "table");
  int first = lua_gettop(L) + 1, count = 0;
  while (keys[count])
    count++;
  luaL_checkstack(L, count + LUA_MINSTACK, NULL);

  if (has_metatable(L, table)) {
    if (find_stray(L, table, (allowed_keys){.names = keys})) refuse_key(L, place, keys);
    for (int i = 0; i < count; i++)
      lua_getfield(L, table, keys[i]);
    return first;
  }
  lua_settop(L, first + count); /* a nil for each field, and one to start lua_next */
  while (lua_next(L, table)) {
    int field = find_name(L, -2, keys);
    if (field < 0) {
      lua_pop(L, 1);
      refuse_key(L, place, keys);
    }
    lua_replace(L, first + field);
  }
  return first;
}

/* An __index function shows no keys, so it is asked. Returns true with a key that is set on top. */
static bool find_set(lua_State *L, int table, const char *const names[], int64_t index) {
  for (int i = 0; names && names[i]; i++) {
    lua_pushstring(L, names[i]);
    lua_getfield(L, table, names[i]);
    bool set = !lua_isnil(L, -1);
    lua_pop(L, set ? 1 : 2);
    if (set) return true;
  }
  gamecalc_push_integer(L, index);
  bool set = gamecalc_get_index(L, table, index) != LUA_TNIL;
  lua_pop(L, set ? 1 : 2);
  return set;
}

void gamecalc_check_pair(lua_State *L, int table, const gamecalc_place *place,
                         const char *const names[]) {
  if (!has_metatable(L, table) && gamecalc_count_keys(L, table) == 2) return;
  if (find_stray(L, table, (allowed_keys){.length = 2}) || find_set(L, table, names, 3))
    gamecalc_refuse(L, place, NULL,
                    "unknown key %s in a pair; use the named form {time = ..., damage = ...}",
                    gamecalc_describe(L, -1));
}

void gamecalc_check_form(lua_State *L, int table, const gamecalc_place *place,
                         const char *const names[], int listed) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  if (!find_stray(L, table, (allowed_keys){.length = listed, .any_name = true}) &&
      !find_set(L, table, listed ? names : NULL, listed ? listed + 1 : 2))
    return;
  const char *key = gamecalc_describe(L, -1);
  if (!listed)
    gamecalc_refuse(L, place, NULL, "the key %s is set, but 1 is not; use names or a list", key);
  gamecalc_refuse(L, place, NULL, "the key %s is set beside a list of %d; use names or the list",
                  key, listed);
}
