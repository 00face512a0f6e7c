/* Runs allocations.lua, and gives it a pcall in which chosen allocations fail. */
#include "host.h"

/* starved(call, first, last): whether the first failure was reached, then what pcall returns. */
static int starved(lua_State *L) {
  faults *plan;
  lua_getallocf(L, (void **)&plan);
  *plan = (faults){.first_fail = luaL_checkinteger(L, 2), .last_fail = luaL_checkinteger(L, 3)};
  lua_pushvalue(L, 1);
  int status = lua_pcall(L, 0, 1, 0);
  lua_pushboolean(L, plan->count >= plan->first_fail);
  *plan = (faults){0};
  lua_pushboolean(L, status == LUA_OK);
  lua_pushvalue(L, -3);
  return 3;
}

int main(void) {
  faults plan = {0};
  lua_State *L = new_state(&plan);
  expect_ok(L, luaL_loadfile(L, "spec/faults/allocations.lua"));
  lua_pushcfunction(L, starved);
  expect_ok(L, lua_pcall(L, 1, 0, 0));
  lua_close(L);
  return 0;
}
