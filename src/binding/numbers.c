#include "numbers.h"

#include <inttypes.h>
#include <math.h>

#include "script.h"

static void require_whole(lua_State *L, const gamecalc_place *place, const char *key,
                          gamecalc_term term, int64_t least, bool timed) {
  gamecalc_term low = gamecalc_build_number(place->script->builder, (double)least);
  gamecalc_condition valid = {low, term, GAMECALC_NO_HIGH, .role = GAMECALC_WHOLE_INPUT};
  gamecalc_require(L, place, key, valid, timed);
}

int64_t gamecalc_read_unusual(lua_State *L, int index, const gamecalc_place *place, const char *key,
                              int64_t least) {
  gamecalc_term term;
  if (place->script && gamecalc_read_formula(L, index, place, key, &term)) {
    gamecalc_want_whole(place->script->builder, term);
    if (gamecalc_known(place->script->model, term).grain < 1)
      gamecalc_refuse(L, place, key,
                      "whole number expected, got %s, which may have a fraction; round it as the "
                      "game does, such as with scenario.math.floor",
                      gamecalc_describe_term(place->script->builder, term));
    require_whole(L, place, key, term, least, false);
    return term;
  }
  double value = lua_tonumber(L, index);
  bool whole = lua_isnumber(L, index) && isfinite(value) && value == floor(value);
  const char *shown = gamecalc_describe(L, index);
  if (whole && value < (double)least)
    gamecalc_refuse(L, place, key, "%" PRId64 " or more expected, got %s", least, shown);
  gamecalc_refuse(L, place, key, "whole number expected, got %s%s", shown,
                  whole ? ", which is past 2^53-1" : "");
}

int64_t gamecalc_check_time(lua_State *L, int index, const gamecalc_place *place, const char *key,
                            int64_t least) {
  const gamecalc_script *script = place->script;
  if (!script || script->tick == 0) return gamecalc_check_whole(L, index, place, key, least);
  gamecalc_term term;
  if (gamecalc_read_formula(L, index, place, key, &term)) {
    gamecalc_want_whole(script->builder, term);
    gamecalc_term tick = gamecalc_build_number(script->builder, script->tick);
    term = gamecalc_build_operation(script->builder, GAMECALC_TICKS, term, tick);
    require_whole(L, place, key, term, least, true);
    return term;
  }
  double ticks = gamecalc_operators[GAMECALC_TICKS].value(lua_tonumber(L, index), script->tick);
  if (lua_isnumber(L, index) && ticks == floor(ticks) && ticks >= (double)least &&
      ticks <= GAMECALC_LIMIT)
    return (int64_t)ticks;
  const char *shown = gamecalc_describe(L, index);
  lua_pushnumber(L, script->tick);
  gamecalc_refuse(L, place, key, "a multiple of the tick, %s, %s expected, got %s",
                  gamecalc_describe(L, -1), least > 0 ? "above 0" : "from 0", shown);
}

double gamecalc_check_fraction(lua_State *L, int index, const gamecalc_place *place,
                               const char *key, int64_t most, const char *expected) {
  double value = lua_tonumber(L, index);
  if (lua_isnumber(L, index) && value >= 0 && value <= (double)most) return value;
  gamecalc_term term;
  if (!gamecalc_read_formula(L, index, place, key, &term))
    gamecalc_refuse_value(L, index, place, key, expected);
  gamecalc_require(L, place, key, (gamecalc_condition){0, term, most, .role = GAMECALC_INPUT},
                   false);
  return (double)term;
}

void gamecalc_check_order(lua_State *L, const gamecalc_place *place, const char *low_key,
                          int64_t low, const char *high_key, int64_t high) {
  if (low < 0 || high < 0) {
    gamecalc_condition valid = {GAMECALC_NO_LOW, low, high, .role = GAMECALC_INPUT};
    gamecalc_require(L, place, low_key, valid, false);
  } else if (low > high) {
    gamecalc_refuse(L, place, NULL, "%s %" PRId64 " is above %s %" PRId64, low_key, low, high_key,
                    high);
  }
}
