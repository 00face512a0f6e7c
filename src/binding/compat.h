/* Every difference between the C APIs of Lua 5.1 to 5.5 and LuaJIT. */
#ifndef GAMECALC_COMPAT_H
#define GAMECALC_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#include "../core/whole.h"

#if LUA_VERSION_NUM >= 503

_Static_assert(sizeof(lua_Integer) >= sizeof(int64_t), "gamecalc needs 64-bit Lua integers");

#define gamecalc_get_index lua_geti
#define gamecalc_is_integer lua_isinteger
#define gamecalc_push_integer lua_pushinteger

/* The value as an integer, or -1 if it is not one. */
static inline int64_t gamecalc_to_integer(lua_State *L, int index) {
  int exact;
  lua_Integer value = lua_tointegerx(L, index, &exact);
  return exact ? value : -1;
}

#else /* every number is a double */

#define gamecalc_is_integer(L, index) false
#define gamecalc_push_integer(L, value) lua_pushnumber(L, (lua_Number)(value))

static inline int gamecalc_get_index(lua_State *L, int table, int64_t index) {
  gamecalc_push_integer(L, index);
  lua_gettable(L, table < 0 ? table - 1 : table);
  return lua_type(L, -1);
}

static inline int64_t gamecalc_to_integer(lua_State *L, int index) {
  lua_Number value = lua_tonumber(L, index);
  if (value == 0) return lua_isnumber(L, index) ? 0 : -1;
  bool in_range = value > 0 && value <= (lua_Number)GAMECALC_WHOLE_MAX;
  return in_range && (lua_Number)(int64_t)value == value ? (int64_t)value : -1;
}

#endif

#if LUA_VERSION_NUM == 501

#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_rawlen lua_objlen
#define luaL_setfuncs(L, functions, upvalues) luaL_register(L, NULL, functions)
#define luaL_setmetatable(L, class) (luaL_getmetatable(L, class), (void)lua_setmetatable(L, -2))
#define luaL_testudata gamecalc_test_userdata

static inline void *gamecalc_test_userdata(lua_State *L, int index, const char *class) {
  void *object = lua_touserdata(L, index);
  if (!object || !lua_getmetatable(L, index)) return NULL;
  luaL_getmetatable(L, class);
  bool same = lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return same ? object : NULL;
}

#endif

#endif
