/* song_odds, and the fields and methods of its result */
#include "../core/song_odds.h"

#include "../core/sample.h"
#include "module.h"
#include "notes.h"
#include "object.h"
#include "outcomes.h"
#include "players.h"

#define ODDS "gamecalc.odds"

typedef struct {
  gamecalc_moments moments;
  int64_t perfect_score, runs;
  double least, most; /* that this player can score */
  int64_t scores[];   /* ascending */
} result;

void gamecalc_push_song_odds(lua_State *L, const gamecalc_song_odds *odds) {
  result *self = gamecalc_new_buffer(L, sizeof *self, odds->runs, sizeof *self->scores);
  self->moments = gamecalc_song_moments(odds, lua_newuserdata(L, gamecalc_moments_bytes(odds)));
  self->perfect_score = (int64_t)gamecalc_perfect_score(odds);
  self->runs = odds->runs;
  self->least = gamecalc_extreme_score(odds, false);
  self->most = gamecalc_extreme_score(odds, true);
  gamecalc_sample_song(odds, self->scores);
  gamecalc_sort_sample(self->scores, self->runs,
                       gamecalc_new_buffer(L, 0, odds->runs, sizeof *self->scores));
  lua_pop(L, 2);
  luaL_setmetatable(L, ODDS);
}

static gamecalc_rules read_options(lua_State *L, gamecalc_song_odds *odds) {
  static const char *const keys[] = {"rules", "runs", "seed", NULL};
  gamecalc_place place = gamecalc_argument("song_odds", 3, "options");
  gamecalc_place rules_place = gamecalc_argument("song_odds", 3, "rules");
  int fields = 4;
  if (lua_isnil(L, 3))
    lua_settop(L, fields + 2);
  else
    fields = gamecalc_push_fields(L, 3, &place, keys);
  gamecalc_rules rules = gamecalc_check_rules(L, fields, &rules_place);
  gamecalc_check_sampling(L, fields + 1, &place, odds);
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    odds->points[grade] = (double)rules.points[grade];
  odds->combo_cap = (double)rules.combo_cap;
  return rules;
}

static int song_odds(lua_State *L) {
  gamecalc_take_arguments(L, "song_odds", 3);
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  gamecalc_place chart_place = gamecalc_argument("song_odds", 1, "chart");
  gamecalc_place player_place = gamecalc_argument("song_odds", 2, "player");
  gamecalc_song_odds odds = {.meter = &GAMECALC_NO_PAUSE};
  gamecalc_rules rules = read_options(L, &odds);
  gamecalc_chart chart = gamecalc_check_chart(L, 1, &chart_place, &rules);
  gamecalc_player player = gamecalc_check_player(L, 2, &player_place, chart, &rules);

  gamecalc_cue *cues = gamecalc_new_buffer(L, 0, chart.notes, sizeof *cues);
  for (int64_t note = 0; note < chart.notes; note++)
    cues[note] = gamecalc_cue_of(player.habits, player.count, (double)chart.levels[note]);
  odds.cues = cues;
  odds.notes = chart.notes;
  odds.steady = gamecalc_is_steady(player.habits);
  gamecalc_status status = gamecalc_plan_song_odds(&odds);
  if (status == GAMECALC_TOO_LARGE) gamecalc_refuse_result(L, "song_odds", "the best score");
  if (status == GAMECALC_TOO_SLOW) gamecalc_refuse_song_work(L, &chart_place, chart.notes);
  gamecalc_push_song_odds(L, &odds);
  return 1;
}

static int odds_quantile(lua_State *L) {
  const result *self = gamecalc_check_self(L, "quantile", ODDS);
  gamecalc_refuse_extra(L, "quantile", 2, true);
  gamecalc_place place = gamecalc_argument("quantile", 1, "p");
  double p = gamecalc_check_probability(L, 2, &place, NULL);
  gamecalc_push_integer(L, gamecalc_quantile(self->scores, self->runs, p));
  return 1;
}

/* A threshold need not be whole: the mean is a natural one. */
static int odds_chance(lua_State *L) {
  const result *self = gamecalc_check_self(L, "chance", ODDS);
  gamecalc_refuse_extra(L, "chance", 2, true);
  gamecalc_place place = gamecalc_argument("chance", 1, "score");
  double score = lua_tonumber(L, 2);
  if (!lua_isnumber(L, 2) || !(score >= 0 && score <= (double)GAMECALC_WHOLE_MAX))
    gamecalc_refuse_value(L, 2, &place, NULL, "number from 0 to 2^53-1");
  double chance = gamecalc_chance(self->scores, self->runs, score);
  bool certain = score <= self->least || score > self->most;
  lua_pushnumber(L, certain ? chance : gamecalc_uncertain(chance));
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
  luaL_setfuncs(L, functions, 0);
}
