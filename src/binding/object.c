#include "object.h"

void gamecalc_set_functions(lua_State *L, const luaL_Reg *functions) {
  for (; functions && functions->name; functions++) {
    lua_pushcfunction(L, functions->func);
    lua_setfield(L, -2, functions->name);
  }
}

void gamecalc_new_class(lua_State *L, const char *class, const luaL_Reg *metamethods,
                        const luaL_Reg *methods) {
  luaL_newmetatable(L, class); /* on a second load, the one from the first */
  lua_pushstring(L, class);
  lua_setfield(L, -2, "__name");
  lua_pushstring(L, class);
  lua_setfield(L, -2, "__metatable");
  if (methods) {
    lua_newtable(L);
    gamecalc_set_functions(L, methods);
    lua_setfield(L, -2, "__index");
  }
  gamecalc_set_functions(L, metamethods);
  lua_pop(L, 1);
}

void *gamecalc_new_buffer(lua_State *L, size_t size, int64_t count, size_t item_size) {
  return lua_newuserdata(L, size + (size_t)count * item_size);
}

void gamecalc_set_class(lua_State *L, const char *class) {
  luaL_getmetatable(L, class);
  lua_setmetatable(L, -2);
}

void *gamecalc_test_object(lua_State *L, int index, const char *class) {
  if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
  luaL_getmetatable(L, class);
  bool same = lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return same ? lua_touserdata(L, index) : NULL;
}

void *gamecalc_check_self(lua_State *L, const char *method, const char *class) {
  void *self = gamecalc_test_object(L, 1, class);
  if (!self)
    luaL_error(L, "calling '%s' on bad self (%s expected, got %s; call it with a colon)", method,
               class, gamecalc_describe(L, 1));
  return self;
}
