#include "object.h"

void gamecalc_new_class(lua_State *L, const char *class, const luaL_Reg *metamethods,
                        const luaL_Reg *methods) {
  luaL_newmetatable(L, class); /* on a second load, the one from the first */
  lua_pushstring(L, class);
  lua_setfield(L, -2, "__name");
  lua_pushstring(L, class);
  lua_setfield(L, -2, "__metatable");
  if (methods) {
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    lua_setfield(L, -2, "__index");
  }
  luaL_setfuncs(L, metamethods, 0);
  lua_pop(L, 1);
}

void *gamecalc_new_buffer(lua_State *L, size_t size, int64_t count, size_t item_size) {
  return lua_newuserdata(L, size + (size_t)count * item_size);
}

void *gamecalc_check_self(lua_State *L, const char *method, const char *class) {
  void *self = luaL_testudata(L, 1, class);
  if (!self)
    luaL_error(L, "calling '%s' on bad self (%s expected, got %s; call it with a colon)", method,
               class, gamecalc_describe(L, 1));
  return self;
}
