/* Several threads at once each load gamecalc, use it, close their state and start again. */
#include <pthread.h>
#include <string.h>

#include "host.h"

enum { THREADS = 4, ROUNDS = 5 };

static const char script[] = "local all = {}\n"
                             "for i, use in ipairs(require 'spec.support.calls') do\n"
                             "  all[i] = use.call()\n"
                             "end\n"
                             "return table.concat(all)";

/* Returns a copy of the answers. */
static char *answers(void) {
  faults plan = {0};
  lua_State *L = new_state(&plan);
  expect_ok(L, luaL_dostring(L, script));
  char *copy = strdup(lua_tostring(L, -1));
  lua_close(L);
  return copy;
}

static void *repeat(void *expected) {
  for (int round = 0; round < ROUNDS; round++) {
    char *actual = answers();
    if (strcmp(actual, expected) != 0) abort();
    free(actual);
  }
  return NULL;
}

int main(void) {
  char *expected = answers();
  repeat(expected); /* alone, so that each close really unloads the library */

  /* ThreadSanitizer cannot see the loader's own lock, so one state keeps the library loaded. */
  faults plan = {0};
  lua_State *holder = new_state(&plan);
  expect_ok(holder, luaL_dostring(holder, "require 'gamecalc'"));
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    if (pthread_create(&threads[i], NULL, repeat, expected) != 0) abort();
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  lua_close(holder);
  free(expected);
  printf("%d threads agree over %d states each\n", THREADS, ROUNDS);
  return 0;
}
