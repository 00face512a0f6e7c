/* song_odds, and the fields and methods of its result */
#include "../core/song_odds.h"

#include <inttypes.h>
#include <math.h>

#include "../core/sample.h"
#include "module.h"
#include "notes.h"
#include "object.h"
#include "tables.h"

#define ODDS "gamecalc.odds"
#define SUM_TOLERANCE 1e-9

enum { DEFAULT_RUNS = 20000, DEFAULT_SEED = 1 };

typedef struct {
  gamecalc_moments moments;
  int64_t perfect_score, runs;
  int64_t scores[]; /* ascending */
} result;

static void read_player(lua_State *L, gamecalc_song_odds *odds) {
  gamecalc_place place = gamecalc_argument("song_odds", 2, "player");
  int fields = gamecalc_push_fields(L, 2, &place, gamecalc_grade_names);
  double sum = 0;
  for (int grade = 0; grade < GAMECALC_GRADES; grade++) {
    if (lua_isnil(L, fields + grade)) continue;
    odds->player[grade] =
        gamecalc_check_probability(L, fields + grade, &place, gamecalc_grade_names[grade]);
    sum += odds->player[grade];
  }
  if (fabs(sum - 1) > SUM_TOLERANCE)
    gamecalc_refuse(L, &place, NULL, "probabilities must sum to 1, got %.12g", sum);
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    odds->player[grade] /= sum;
}

static void read_options(lua_State *L, gamecalc_song_odds *odds) {
  static const char *const keys[] = {"rules", "runs", "seed", NULL};
  if (lua_isnil(L, 3)) return;
  gamecalc_place place = gamecalc_argument("song_odds", 3, "options");
  gamecalc_place rules = gamecalc_argument("song_odds", 3, "rules");
  int fields = gamecalc_push_fields(L, 3, &place, keys);
  odds->rules = gamecalc_check_rules(L, fields, &rules);
  odds->runs = gamecalc_optional_whole(L, fields + 1, &place, "runs", 1, odds->runs);
  odds->seed = gamecalc_optional_whole(L, fields + 2, &place, "seed", 0, odds->seed);
  if (odds->runs > GAMECALC_RUNS_MAX)
    gamecalc_refuse(L, &place, "runs", "%" PRId64 " is more than the limit of %" PRId64, odds->runs,
                    GAMECALC_RUNS_MAX);
}

/* Leaves the levels' memory on the stack. */
static void read_chart(lua_State *L, gamecalc_song_odds *odds) {
  gamecalc_place place = gamecalc_argument("song_odds", 1, "chart");
  gamecalc_list chart = gamecalc_check_list(L, 1, &place);
  int64_t *levels = gamecalc_new_buffer(L, 0, chart.length, sizeof *levels);
  for (int64_t note = 0; note < chart.length; note++) {
    gamecalc_push_entry(L, &chart);
    levels[note] = gamecalc_check_level(L, -1, &chart.place, NULL, &odds->rules);
    lua_pop(L, 1);
  }
  odds->levels = levels;
  odds->notes = chart.length;

  gamecalc_status status = gamecalc_plan_song_odds(odds);
  if (status == GAMECALC_TOO_LARGE) gamecalc_refuse_result(L, "song_odds", "the best score");
  if (status == GAMECALC_TOO_SLOW)
    gamecalc_refuse(L, &place, NULL,
                    "%" PRId64 " notes are past a limit: notes times runs is at most %" PRId64
                    ", and notes times combo_cap at most %" PRId64,
                    odds->notes, GAMECALC_DRAWS_MAX, GAMECALC_CAP_WORK_MAX);
}

static int song_odds(lua_State *L) {
  lua_settop(L, 3);
  gamecalc_song_odds odds = {
      .rules = gamecalc_default_rules, .runs = DEFAULT_RUNS, .seed = DEFAULT_SEED};
  read_options(L, &odds);
  read_chart(L, &odds);
  read_player(L, &odds);

  double *means = gamecalc_new_buffer(L, 0, odds.notes + 1, sizeof *means);
  int64_t *scratch = gamecalc_new_buffer(L, 0, odds.runs, sizeof *scratch);
  result *self = gamecalc_new_buffer(L, sizeof *self, odds.runs, sizeof *self->scores);
  self->moments = gamecalc_song_moments(&odds, means);
  self->perfect_score = odds.perfect_score;
  self->runs = odds.runs;
  gamecalc_sample_song(&odds, self->scores);
  gamecalc_sort_sample(self->scores, self->runs, scratch);
  gamecalc_set_class(L, ODDS);
  return 1;
}

static int odds_quantile(lua_State *L) {
  const result *self = gamecalc_check_self(L, "quantile", ODDS);
  gamecalc_place place = gamecalc_argument("quantile", 1, "p");
  double p = gamecalc_check_probability(L, 2, &place, NULL);
  gamecalc_push_integer(L, gamecalc_quantile(self->scores, self->runs, p));
  return 1;
}

/* A threshold need not be whole: the mean is a natural one. */
static int odds_chance(lua_State *L) {
  const result *self = gamecalc_check_self(L, "chance", ODDS);
  gamecalc_place place = gamecalc_argument("chance", 1, "score");
  double score = lua_tonumber(L, 2);
  if (!lua_isnumber(L, 2) || !(score >= 0 && score <= (double)GAMECALC_WHOLE_MAX))
    gamecalc_refuse_value(L, 2, &place, NULL, "number from 0 to 2^53-1");
  lua_pushnumber(L, gamecalc_chance(self->scores, self->runs, score));
  return 1;
}

static int odds_index(lua_State *L) {
  const result *self = gamecalc_check_self(L, "__index", ODDS);
  const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
  if (strcmp(key, "chance") == 0)
    lua_pushcfunction(L, odds_chance);
  else if (strcmp(key, "quantile") == 0)
    lua_pushcfunction(L, odds_quantile);
  else if (strcmp(key, "mean") == 0)
    lua_pushnumber(L, self->moments.mean);
  else if (strcmp(key, "stddev") == 0)
    lua_pushnumber(L, self->moments.stddev);
  else if (strcmp(key, "perfect_score") == 0)
    gamecalc_push_integer(L, self->perfect_score);
  else if (strcmp(key, "error_bound") == 0)
    lua_pushnumber(L, gamecalc_sample_error(self->runs));
  else
    lua_pushnil(L);
  return 1;
}

void gamecalc_open_song_odds(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__index", odds_index}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"song_odds", song_odds}, {NULL, NULL}};
  gamecalc_new_class(L, ODDS, metamethods, NULL);
  gamecalc_set_functions(L, functions);
}
