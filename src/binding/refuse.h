/* Errors for a caller's mistake: Lua's own form, with the place and the value. */
#ifndef GAMECALC_REFUSE_H
#define GAMECALC_REFUSE_H

#include "../core/compiler.h"
#include "compat.h"

/* Prints as: bad argument #3 to 'bandage' (attacks[2].damage: ...) */
typedef struct {
  const char *function;
  int argument;
  const char *name;  /* "attacks" */
  int64_t index;     /* 2, or 0 outside a list */
  const char *field; /* "damage", or NULL */
  /* In a scenario, where formulas may stand for numbers. Its refusals are raised as a table that
   * holds the text in brackets, for the Lua layer to put at the script's line. */
  struct gamecalc_script *script;
} gamecalc_place;

static inline gamecalc_place gamecalc_argument(const char *function, int argument,
                                               const char *name) {
  return (gamecalc_place){.function = function, .argument = argument, .name = name};
}

/* Raises for the value under `key` at `place`, or for the place itself if `key` is NULL. */
_Noreturn void gamecalc_refuse(lua_State *L, const gamecalc_place *place, const char *key,
                               const char *format, ...) GAMECALC_PRINTF(4, 5);

/* Raises "<expected> expected, got <the value at index>". */
_Noreturn void gamecalc_refuse_value(lua_State *L, int index, const gamecalc_place *place,
                                     const char *key, const char *expected);

/* Pushes the place alone, as in attacks[2].damage. */
void gamecalc_push_place(lua_State *L, const gamecalc_place *place, const char *key);

/* Raises for any argument past the first `count` that is not nil. A method counts from its self. */
void gamecalc_refuse_extra(lua_State *L, const char *function, int count, bool method);

/* Leaves exactly `count` arguments. */
static inline void gamecalc_take_arguments(lua_State *L, const char *function, int count) {
  if (lua_gettop(L) != count) gamecalc_refuse_extra(L, function, count, false);
}

/* Raises for a result that is past GAMECALC_WHOLE_MAX. */
_Noreturn void gamecalc_refuse_result(lua_State *L, const char *function, const char *field);

/* Pushes and returns a value as a message shows it: a number in full, a string in quotes. */
const char *gamecalc_describe(lua_State *L, int index);

#endif
