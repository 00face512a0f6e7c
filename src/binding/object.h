/* Userdata. Lua owns all memory, so a raised error leaks nothing. */
#ifndef GAMECALC_OBJECT_H
#define GAMECALC_OBJECT_H

#include "refuse.h"

/* Registers a class. Scripts cannot reach its metatable. `methods` may be NULL. */
void gamecalc_new_class(lua_State *L, const char *class, const luaL_Reg *metamethods,
                        const luaL_Reg *methods);

/* Pushes room for `count` items after a header of `size` bytes. */
void *gamecalc_new_buffer(lua_State *L, size_t size, int64_t count, size_t item_size);

/* The first argument of a method. */
void *gamecalc_check_self(lua_State *L, const char *method, const char *class);

#endif
