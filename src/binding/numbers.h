/* Numbers in and out: whole numbers, times and probabilities. */
#ifndef GAMECALC_NUMBERS_H
#define GAMECALC_NUMBERS_H

#include "refuse.h"

/* In a scenario, each reader below also takes a formula. It then returns the formula's term, which
 * is negative, and notes what the formula has to satisfy. */

static inline bool gamecalc_is_whole(int64_t value) {
  return value >= 0 && value <= GAMECALC_WHOLE_MAX;
}

/* For a value that is no whole number from `least`. */
int64_t gamecalc_read_unusual(lua_State *L, int index, const gamecalc_place *place, const char *key,
                              int64_t least);

static inline int64_t gamecalc_check_whole(lua_State *L, int index, const gamecalc_place *place,
                                           const char *key, int64_t least) {
  int64_t value = gamecalc_to_integer(L, index);
  if (value >= least && gamecalc_is_whole(value)) return value;
  return gamecalc_read_unusual(L, index, place, key, least);
}

static inline int64_t gamecalc_optional_whole(lua_State *L, int index, const gamecalc_place *place,
                                              const char *key, int64_t least, int64_t fallback) {
  return lua_isnoneornil(L, index) ? fallback : gamecalc_check_whole(L, index, place, key, least);
}

/* In ticks, which are seconds outside a suite with a tick. */
int64_t gamecalc_check_time(lua_State *L, int index, const gamecalc_place *place, const char *key,
                            int64_t least);

/* From 0 to `most`. `expected` says so in words. */
double gamecalc_check_fraction(lua_State *L, int index, const gamecalc_place *place,
                               const char *key, int64_t most, const char *expected);

static inline double gamecalc_check_probability(lua_State *L, int index,
                                                const gamecalc_place *place, const char *key) {
  return gamecalc_check_fraction(L, index, place, key, 1, "probability from 0 to 1");
}

/* `low`, under its key, is at most `high`. */
void gamecalc_check_order(lua_State *L, const gamecalc_place *place, const char *low_key,
                          int64_t low, const char *high_key, int64_t high);

static inline void gamecalc_push_result(lua_State *L, const char *function, const char *field,
                                        int64_t value) {
  if (value > GAMECALC_WHOLE_MAX) gamecalc_refuse_result(L, function, field);
  gamecalc_push_integer(L, value);
}

/* Sets a field of the table on top of the stack. */
static inline void gamecalc_set_result(lua_State *L, const char *function, const char *field,
                                       int64_t value) {
  gamecalc_push_result(L, function, field, value);
  lua_setfield(L, -2, field);
}

#endif
