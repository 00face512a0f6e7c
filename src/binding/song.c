/* score, song and song_log */
#include "../core/song.h"
#include "module.h"
#include "notes.h"
#include "object.h"
#include "tables.h"

static int score(lua_State *L) {
  static const gamecalc_place lv = {.function = "score", .argument = 1, .name = "lv"},
                              grade_place = {.function = "score", .argument = 2, .name = "grade"},
                              combo_place = {.function = "score", .argument = 3, .name = "combo"},
                              rules_place = {.function = "score", .argument = 4, .name = "rules"};
  int arguments = lua_gettop(L);
  gamecalc_rules given;
  const gamecalc_rules *rules = &gamecalc_default_rules;
  if (arguments >= 4) {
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

/* A song being read from the arguments (notes, rules), and its latest note. */
typedef struct {
  gamecalc_list notes;
  gamecalc_rules rules;
  gamecalc_song song;
  int64_t level, points;
  gamecalc_grade grade;
} performance;

static performance check_performance(lua_State *L, const char *function) {
  gamecalc_place notes = gamecalc_argument(function, 1, "notes");
  gamecalc_place rules = gamecalc_argument(function, 2, "rules");
  performance play = {.notes = gamecalc_check_list(L, 1, &notes)};
  play.rules = gamecalc_check_rules(L, 2, &rules);
  return play;
}

GAMECALC_INLINE void play_next_note(lua_State *L, performance *play) {
  const gamecalc_place *place = &play->notes.place;
  if (gamecalc_push_entry(L, &play->notes) != LUA_TTABLE)
    gamecalc_refuse_value(L, -1, place, NULL, "note {level, grade}");
  bool pair = gamecalc_get_index(L, -1, 1) != LUA_TNIL;
  if (pair) {
    gamecalc_get_index(L, -2, 2);
  } else {
    lua_getfield(L, -2, "level");
    lua_getfield(L, -3, "grade");
  }
  play->level = gamecalc_check_level(L, -2, place, "level", &play->rules);
  play->grade = gamecalc_check_grade(L, -1, place, "grade");
  lua_pop(L, pair ? 3 : 4);
  play->points = gamecalc_play_note(&play->song, &play->rules, play->level, play->grade);
}

static int song(lua_State *L) {
  performance play = check_performance(L, "song");
  for (int64_t i = 0; i < play.notes.length; i++)
    play_next_note(L, &play);

  lua_createtable(L, 0, 4);
  gamecalc_set_result(L, "song", "score", play.song.score);
  gamecalc_set_result(L, "song", "perfect_score", play.song.perfect_score);
  gamecalc_set_result(L, "song", "best_streak", play.song.best_streak);
  lua_createtable(L, 0, GAMECALC_GRADES);
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    gamecalc_set_result(L, "song", gamecalc_grade_names[grade], play.song.counts[grade]);
  lua_setfield(L, -2, "counts");
  return 1;
}

static int song_log(lua_State *L) {
  performance play = check_performance(L, "song_log");
  lua_createtable(L, (int)play.notes.length, 0);
  for (int i = 1; i <= play.notes.length; i++) {
    play_next_note(L, &play);
    lua_createtable(L, 0, 5);
    lua_pushstring(L, gamecalc_grade_names[play.grade]);
    lua_setfield(L, -2, "grade");
    gamecalc_set_result(L, "song_log", "level", play.level);
    gamecalc_set_result(L, "song_log", "combo", play.song.combo);
    gamecalc_set_result(L, "song_log", "points", play.points);
    gamecalc_set_result(L, "song_log", "total", play.song.score);
    lua_rawseti(L, -2, i);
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
  gamecalc_set_functions(L, functions);
}
