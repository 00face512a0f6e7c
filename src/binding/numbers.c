#include "numbers.h"

#include <inttypes.h>
#include <math.h>

#include "tables.h"

void gamecalc_refuse_whole(lua_State *L, int index, const gamecalc_place *place, const char *key,
                           int64_t least) {
  double value = lua_tonumber(L, index);
  if (gamecalc_is_whole(gamecalc_to_integer(L, index)))
    gamecalc_refuse(L, place, key, "%" PRId64 " or more expected, got %.0f", least, value);
  bool too_large = isfinite(value) && value > (double)GAMECALC_WHOLE_MAX;
  gamecalc_refuse(L, place, key, "whole number expected, got %s%s", gamecalc_describe(L, index),
                  too_large ? ", which is past 2^53-1" : "");
}

double gamecalc_check_probability(lua_State *L, int index, const gamecalc_place *place,
                                  const char *key) {
  double value = lua_tonumber(L, index);
  if (!lua_isnumber(L, index) || !(value >= 0 && value <= 1))
    gamecalc_refuse_value(L, index, place, key, "probability from 0 to 1");
  return value;
}

gamecalc_range gamecalc_check_range(lua_State *L, int index, const gamecalc_place *place,
                                    int64_t least, gamecalc_range_form form) {
  if (!lua_istable(L, index)) {
    int64_t value = gamecalc_check_whole(L, index, place, NULL, least);
    return (gamecalc_range){value, value, 1};
  }
  const char *const keys[] = {"min", "max", form == GAMECALC_STEPPED ? "step" : NULL, NULL};
  int min = gamecalc_push_fields(L, index, place, keys), max = min + 1, step = min + 2;
  bool open = form == GAMECALC_OPEN;
  if (open && lua_isnil(L, min) && lua_isnil(L, max))
    gamecalc_refuse(L, place, NULL, "min or max expected, got neither");

  gamecalc_range range = {least, GAMECALC_WHOLE_MAX, 1};
  if (!open || !lua_isnil(L, min)) range.min = gamecalc_check_whole(L, min, place, "min", least);
  if (!open || !lua_isnil(L, max)) range.max = gamecalc_check_whole(L, max, place, "max", least);
  if (form == GAMECALC_STEPPED) range.step = gamecalc_optional_whole(L, step, place, "step", 1, 1);
  if (range.min > range.max)
    gamecalc_refuse(L, place, NULL, "min %" PRId64 " is above max %" PRId64, range.min, range.max);
  lua_settop(L, min - 1);
  return range;
}
