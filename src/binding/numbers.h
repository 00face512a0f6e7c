/* Numbers in and out: whole numbers, probabilities and ranges. */
#ifndef GAMECALC_NUMBERS_H
#define GAMECALC_NUMBERS_H

#include "refuse.h"

_Noreturn void gamecalc_refuse_whole(lua_State *L, int index, const gamecalc_place *place,
                                     const char *key, int64_t least);

static inline bool gamecalc_is_whole(int64_t value) {
  return value >= 0 && value <= GAMECALC_WHOLE_MAX;
}

static inline int64_t gamecalc_check_whole(lua_State *L, int index, const gamecalc_place *place,
                                           const char *key, int64_t least) {
  int64_t value = gamecalc_to_integer(L, index);
  if (value < least || !gamecalc_is_whole(value))
    gamecalc_refuse_whole(L, index, place, key, least);
  return value;
}

static inline int64_t gamecalc_optional_whole(lua_State *L, int index, const gamecalc_place *place,
                                              const char *key, int64_t least, int64_t fallback) {
  return lua_isnoneornil(L, index) ? fallback : gamecalc_check_whole(L, index, place, key, least);
}

double gamecalc_check_probability(lua_State *L, int index, const gamecalc_place *place,
                                  const char *key);

typedef enum {
  GAMECALC_CLOSED,  /* both ends are given */
  GAMECALC_STEPPED, /* both ends, and perhaps a step */
  GAMECALC_OPEN,    /* one end may be left out */
} gamecalc_range_form;

/* A whole number reads as the range that holds it alone. */
gamecalc_range gamecalc_check_range(lua_State *L, int index, const gamecalc_place *place,
                                    int64_t least, gamecalc_range_form form);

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
