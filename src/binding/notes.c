#include "notes.h"

#include <inttypes.h>

#include "script.h"

gamecalc_rules gamecalc_check_rules(lua_State *L, int index, const gamecalc_place *place) {
  static const char *const keys[] = {GAMECALC_GRADE_NAMES, "min_level", "max_level", "combo_cap",
                                     NULL};
  gamecalc_rules rules = gamecalc_default_rules;
  if (lua_isnoneornil(L, index)) return rules;

  int64_t *points = rules.points;
  int64_t *const values[] = {&points[0], &points[1],       &points[2],       &points[3],
                             &points[4], &rules.min_level, &rules.max_level, &rules.combo_cap};
  int fields = gamecalc_push_fields(L, index, place, keys);
  for (int i = 0; keys[i]; i++) {
    int64_t least = values[i] == &rules.combo_cap ? 1 : 0;
    *values[i] = gamecalc_optional_whole(L, fields + i, place, keys[i], least, *values[i]);
  }
  gamecalc_check_order(L, place, "min_level", rules.min_level, "max_level", rules.max_level);
  lua_settop(L, fields - 1);
  return rules;
}

int64_t gamecalc_read_unusual_level(lua_State *L, int index, const gamecalc_place *place,
                                    const char *key, const gamecalc_rules *rules) {
  int64_t level = gamecalc_check_whole(L, index, place, key, 0);
  gamecalc_term low = rules->min_level, high = rules->max_level;
  if (level >= 0 && (level < low || (high >= 0 && level > high))) {
    if (low < 0 || high < 0)
      gamecalc_refuse(L, place, key, "%" PRId64 " is outside min_level and max_level", level);
    gamecalc_refuse(L, place, key,
                    "%" PRId64 " to %" PRId64 " expected, got %" PRId64
                    "; the rules min_level and max_level set that range",
                    low, high, level);
  }
  gamecalc_require(L, place, key, (gamecalc_condition){low, level, high, .role = GAMECALC_INPUT},
                   false);
  return level;
}

/* ASCII only, whatever the host's locale. */
static bool same_letters(const char *text, size_t length, const char *lower_case) {
  if (length != strlen(lower_case)) return false;
  for (size_t i = 0; i < length; i++)
    if (text[i] != lower_case[i] && text[i] != lower_case[i] - 'a' + 'A') return false;
  return true;
}

gamecalc_grade gamecalc_match_grade(lua_State *L, int index, const gamecalc_place *place,
                                    const char *key) {
  if (lua_type(L, index) == LUA_TSTRING) {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    for (int grade = 0; grade < GAMECALC_GRADES; grade++)
      if (same_letters(text, length, gamecalc_grade_names[grade])) return (gamecalc_grade)grade;
  }
  gamecalc_refuse_value(L, index, place, key, "miss, bad, cool, great or perfect");
}
