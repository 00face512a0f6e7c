#include "ranges.h"

#include "numbers.h"
#include "tables.h"

gamecalc_range gamecalc_check_range(lua_State *L, int index, const gamecalc_place *place,
                                    int64_t least, gamecalc_range_form form) {
  if (!lua_istable(L, index)) {
    int64_t value = gamecalc_check_whole(L, index, place, NULL, least);
    return (gamecalc_range){value, value, 1};
  }
  const char *const keys[] = {"min", "max", form == GAMECALC_STEPPED ? "step" : NULL, NULL};
  int min = gamecalc_push_fields(L, index, place, keys), max = min + 1, step = min + 2;
  bool open = form == GAMECALC_ONE_END;
  if (open && lua_isnil(L, min) && lua_isnil(L, max))
    gamecalc_refuse(L, place, NULL, "min or max expected, got neither");

  gamecalc_range range = {least, GAMECALC_WHOLE_MAX, 1};
  if (!open || !lua_isnil(L, min)) range.min = gamecalc_check_whole(L, min, place, "min", least);
  if (!open || !lua_isnil(L, max)) range.max = gamecalc_check_whole(L, max, place, "max", least);
  if (form == GAMECALC_STEPPED) range.step = gamecalc_optional_whole(L, step, place, "step", 1, 1);
  gamecalc_check_order(L, place, "min", range.min, "max", range.max);
  lua_settop(L, min - 1);
  return range;
}
