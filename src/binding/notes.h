/* Rules, levels and grades, read from Lua values. */
#ifndef GAMECALC_NOTES_H
#define GAMECALC_NOTES_H

#include <string.h>

#include "../core/points.h"
#include "numbers.h"

#define GAMECALC_GRADE_NAMES "miss", "bad", "cool", "great", "perfect"
static const char *const gamecalc_grade_names[] = {GAMECALC_GRADE_NAMES, NULL};

/* The defaults if the value is nil. */
gamecalc_rules gamecalc_check_rules(lua_State *L, int index, const gamecalc_place *place);

_Noreturn void gamecalc_refuse_level(lua_State *L, int index, const gamecalc_place *place,
                                     const char *key, const gamecalc_rules *rules);

static inline int64_t gamecalc_check_level(lua_State *L, int index, const gamecalc_place *place,
                                           const char *key, const gamecalc_rules *rules) {
  int64_t level = gamecalc_to_integer(L, index);
  if (level < rules->min_level || level > rules->max_level)
    gamecalc_refuse_level(L, index, place, key, rules);
  return level;
}

/* Takes any letter case, and raises for what is no grade. */
gamecalc_grade gamecalc_match_grade(lua_State *L, int index, const gamecalc_place *place,
                                    const char *key);

/* Lower case, the usual spelling, is matched inline. */
GAMECALC_INLINE gamecalc_grade gamecalc_check_grade(lua_State *L, int index,
                                                    const gamecalc_place *place, const char *key) {
  size_t length = 0;
  const char *text = lua_tolstring(L, index, &length);
  for (int grade = GAMECALC_PERFECT; grade >= 0; grade--) {
    const char *name = gamecalc_grade_names[grade];
    if (text && length == strlen(name) && memcmp(text, name, length) == 0)
      return (gamecalc_grade)grade;
  }
  return gamecalc_match_grade(L, index, place, key);
}

#endif
