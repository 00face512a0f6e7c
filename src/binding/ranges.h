/* Ranges of whole numbers, read from Lua values. */
#ifndef GAMECALC_RANGES_H
#define GAMECALC_RANGES_H

#include "refuse.h"

typedef enum {
  GAMECALC_CLOSED,  /* both ends are given */
  GAMECALC_STEPPED, /* both ends, and perhaps a step */
  GAMECALC_ONE_END, /* one end may be left out */
} gamecalc_range_form;

/* A whole number reads as the range that holds it alone. */
gamecalc_range gamecalc_check_range(lua_State *L, int index, const gamecalc_place *place,
                                    int64_t least, gamecalc_range_form form);

#endif
