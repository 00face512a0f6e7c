/* A libFuzzer target. fuzz.lua turns each input into a call. */
#include <stdint.h>

#include "gamecalc.h"
#include "host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static faults plan = {.largest = 1 << 21}; /* keeps each call quick */
  static lua_State *L;
  if (!L) {
    L = new_state(&plan);
    luaL_requiref(L, "gamecalc", luaopen_gamecalc, 0);
    expect_ok(L, luaL_dofile(L, "spec/faults/fuzz.lua"));
  }
  lua_pushvalue(L, -1);
  lua_pushlstring(L, (const char *)data, size);
  expect_ok(L, lua_pcall(L, 1, 0, 0));
  return 0;
}
