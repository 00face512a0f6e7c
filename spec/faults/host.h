/* What the fault programs share: a Lua state whose allocator can be made to fail. */
#ifndef HOST_H
#define HOST_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

/* All zero never fails. */
typedef struct {
  long count;                 /* of allocations so far */
  long first_fail, last_fail; /* these, and all between, fail */
  size_t largest;             /* a larger block fails */
} faults;

static inline void *allocate(void *context, void *block, size_t old_size, size_t size) {
  faults *plan = context;
  if (size == 0) {
    free(block);
    return NULL;
  }
  if (!block || size > old_size) {
    plan->count++;
    if (plan->count >= plan->first_fail && plan->count <= plan->last_fail) return NULL;
    if (plan->largest && size > plan->largest) return NULL;
  }
  return realloc(block, size);
}

static inline lua_State *new_state(faults *plan) {
  lua_State *L = lua_newstate(allocate, plan);
  luaL_openlibs(L);
  return L;
}

static inline void expect_ok(lua_State *L, int status) {
  if (status == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  abort();
}

#endif
