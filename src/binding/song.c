/* score, song and song_log */
#include "../core/song.h"
#include "module.h"
#include "notes.h"
#include "object.h"
#include "outcomes.h"

static int score(lua_State *L) {
  static const gamecalc_place lv = {.function = "score", .argument = 1, .name = "lv"},
                              grade_place = {.function = "score", .argument = 2, .name = "grade"},
                              combo_place = {.function = "score", .argument = 3, .name = "combo"},
                              rules_place = {.function = "score", .argument = 4, .name = "rules"};
  int arguments = lua_gettop(L);
  gamecalc_rules given;
  const gamecalc_rules *rules = &gamecalc_default_rules;
  if (arguments >= 4) {
    gamecalc_take_arguments(L, "score", 4);
    given = gamecalc_check_rules(L, 4, &rules_place);
    rules = &given;
  }
  int64_t level = gamecalc_check_level(L, 1, &lv, NULL, rules);
  gamecalc_grade grade = gamecalc_check_grade(L, 2, &grade_place, NULL);
  int64_t combo = arguments < 3 ? 1 : gamecalc_to_integer(L, 3);
  if (!gamecalc_is_whole(combo)) combo = gamecalc_optional_whole(L, 3, &combo_place, NULL, 0, 1);
  if (combo == 0 && grade == GAMECALC_PERFECT)
    gamecalc_refuse(L, &combo_place, NULL,
                    "1 or more expected for a perfect, got 0; the streak includes this note");
  gamecalc_push_result(L, "score", "score", gamecalc_points(rules, level, grade, combo));
  return 1;
}

/* From the arguments (notes, rules). */
static gamecalc_list check_song(lua_State *L, const char *function, gamecalc_rules *rules) {
  gamecalc_take_arguments(L, function, 2);
  gamecalc_place notes = gamecalc_argument(function, 1, "notes");
  gamecalc_place rules_place = gamecalc_argument(function, 2, "rules");
  gamecalc_list list = gamecalc_check_list(L, 1, &notes);
  *rules = gamecalc_check_rules(L, 2, &rules_place);
  return list;
}

void gamecalc_push_song(lua_State *L, const gamecalc_song *song) {
  lua_createtable(L, 0, 4);
  gamecalc_set_result(L, "song", "score", song->score);
  gamecalc_set_result(L, "song", "perfect_score", song->perfect_score);
  gamecalc_set_result(L, "song", "best_streak", song->best_streak);
  lua_createtable(L, 0, GAMECALC_GRADES);
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    gamecalc_set_result(L, "song", gamecalc_grade_names[grade], song->counts[grade]);
  lua_setfield(L, -2, "counts");
}

static int song(lua_State *L) {
  gamecalc_rules rules;
  gamecalc_list notes = check_song(L, "song", &rules);
  gamecalc_song played = {0};
  for (int top = lua_gettop(L); played.notes < notes.length;) {
    gamecalc_note note = gamecalc_read_note(L, &notes, &rules, top);
    gamecalc_play_note(&played, &rules, note.level, note.grade);
  }
  gamecalc_push_song(L, &played);
  return 1;
}

void gamecalc_push_song_row(lua_State *L, const gamecalc_song *song, int64_t level,
                            gamecalc_grade grade, int64_t points) {
  lua_createtable(L, 0, 5);
  lua_pushstring(L, gamecalc_grade_names[grade]);
  lua_setfield(L, -2, "grade");
  gamecalc_set_result(L, "song_log", "level", level);
  gamecalc_set_result(L, "song_log", "combo", song->combo);
  gamecalc_set_result(L, "song_log", "points", points);
  gamecalc_set_result(L, "song_log", "total", song->score);
}

static int song_log(lua_State *L) {
  gamecalc_rules rules;
  gamecalc_list notes = check_song(L, "song_log", &rules);
  gamecalc_song played = {0};
  lua_createtable(L, (int)notes.length, 0);
  for (int top = lua_gettop(L); played.notes < notes.length;) {
    gamecalc_note note = gamecalc_read_note(L, &notes, &rules, top);
    int64_t points = gamecalc_play_note(&played, &rules, note.level, note.grade);
    gamecalc_push_song_row(L, &played, note.level, note.grade, points);
    lua_rawseti(L, top, (int)played.notes);
  }
  return 1;
}

void gamecalc_open_song(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"score", score},
      {"song", song},
      {"song_log", song_log},
      {NULL, NULL},
  };
  luaL_setfuncs(L, functions, 0);
}
