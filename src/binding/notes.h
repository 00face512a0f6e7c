/* Rules, levels and grades, read from Lua values. */
#ifndef GAMECALC_NOTES_H
#define GAMECALC_NOTES_H

#include <string.h>

#include "../core/points.h"
#include "numbers.h"
#include "tables.h"

#define GAMECALC_GRADE_NAMES "miss", "bad", "cool", "great", "perfect"
static const char *const gamecalc_grade_names[] = {GAMECALC_GRADE_NAMES, NULL};

/* The defaults if the value is nil. */
gamecalc_rules gamecalc_check_rules(lua_State *L, int index, const gamecalc_place *place);

/* For a level that is out of range, or where it or the range is a formula. */
int64_t gamecalc_read_unusual_level(lua_State *L, int index, const gamecalc_place *place,
                                    const char *key, const gamecalc_rules *rules);

static inline int64_t gamecalc_check_level(lua_State *L, int index, const gamecalc_place *place,
                                           const char *key, const gamecalc_rules *rules) {
  int64_t level = gamecalc_to_integer(L, index);
  if ((uint64_t)level >= (uint64_t)rules->min_level && level <= rules->max_level && level >= 0)
    return level;
  return gamecalc_read_unusual_level(L, index, place, key, rules);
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

typedef struct {
  int64_t level;
  gamecalc_grade grade;
} gamecalc_note;

/* Reads a list's next note. The stack is as high as `top`, and is left so. */
GAMECALC_INLINE gamecalc_note gamecalc_read_note(lua_State *L, gamecalc_list *notes,
                                                 const gamecalc_rules *rules, int top) {
  static const char *const names[] = {"level", "grade", NULL};
  if (gamecalc_push_entry(L, notes) != LUA_TTABLE)
    gamecalc_refuse_value(L, -1, &notes->place, NULL, "note {level, grade}");
  int grade = top + (gamecalc_push_record(L, top + 1, &notes->place, names, 2) ? 3 : 4);
  gamecalc_note note = {.level = gamecalc_check_level(L, grade - 1, &notes->place, "level", rules)};
  note.grade = gamecalc_check_grade(L, grade, &notes->place, "grade");
  lua_settop(L, top);
  return note;
}

#endif
