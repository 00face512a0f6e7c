/* A valid scenario replayed step by step, to explain it or to draw it. */
#include <math.h>

#include "../model/kinds.h"
#include "../model/schedule.h"
#include "attacks.h"
#include "native.h"
#include "outcomes.h"

/* The longest log that is made, in hits or notes. */
enum { LOG_MAX = 1000000 };

static int64_t whole(const gamecalc_view *view, gamecalc_term term) {
  return (int64_t)gamecalc_end(view, term, GAMECALC_UP);
}

void gamecalc_replay_song(lua_State *L, gamecalc_view *view, int32_t node, bool log) {
  const gamecalc_term *operands = view->model.nodes[node].operands;
  const gamecalc_node *chart = &view->model.nodes[~operands[GAMECALC_CHART]];
  const gamecalc_term *grades = view->model.nodes[~operands[GAMECALC_PLAY]].operands;
  gamecalc_rules rules = {.combo_cap = whole(view, operands[GAMECALC_CAP])};
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    rules.points[grade] = whole(view, operands[GAMECALC_POINTS + grade]);
  gamecalc_song song = {0};
  if (log) lua_createtable(L, chart->count, 0);
  for (int32_t note = 0; note < chart->count; note++) {
    int64_t level = whole(view, chart->operands[note]);
    int64_t points = gamecalc_play_note(&song, &rules, level, (gamecalc_grade)grades[note]);
    if (!log) continue;
    gamecalc_push_song_row(L, &song, level, (gamecalc_grade)grades[note], points);
    lua_rawseti(L, -2, note + 1);
  }
  if (!log) gamecalc_push_song(L, &song);
}

/* In a random fight every hit that can land does, at its most and earliest, or at its least and
 * latest. */
static int push_fight_log(lua_State *L, gamecalc_view *view, const gamecalc_term *shown, int names,
                          bool most) {
  const gamecalc_node *node = &view->model.nodes[~shown[0]];
  const gamecalc_term *operands = node->operands;
  if (gamecalc_high(view, operands[GAMECALC_ATTACKS]) > LOG_MAX) return 0;
  bool late = node->kind == GAMECALC_SURVIVAL && !most;
  gamecalc_layout layout =
      gamecalc_lay_out(view, operands[late ? GAMECALC_LATEST : GAMECALC_ATTACKS], INFINITY, true);
  gamecalc_timeline *timeline = gamecalc_new_timeline(L, layout.count);
  for (int64_t i = 0; i < layout.count; i++) {
    gamecalc_hit hit = layout.hits[i];
    if (node->kind == GAMECALC_SURVIVAL) {
      const gamecalc_term *roll = operands + GAMECALC_ROLLS + (ptrdiff_t)hit.entry * GAMECALC_ROLL;
      if (gamecalc_value(view, roll[GAMECALC_CHANCE]) == 0) continue;
      hit.damage = whole(view, roll[most ? GAMECALC_MOST : GAMECALC_LEAST]);
    } else {
      hit.damage = whole(view, operands[GAMECALC_DAMAGES + hit.entry]);
    }
    lua_rawgeti(L, names, hit.entry + 1);
    if (lua_isnil(L, -1)) hit.entry = GAMECALC_UNNAMED;
    lua_pop(L, 1);
    timeline->hits[timeline->count++] = hit;
  }
  gamecalc_refresh(view, shown[1]);
  gamecalc_fight fight = {
      .spec = {GAMECALC_MAX(whole(view, operands[GAMECALC_CAST_TIME]), 1),
               whole(view, operands[GAMECALC_HEAL]), whole(view, operands[GAMECALC_BONUS])},
      .health = whole(view, shown[1]),
  };
  return !gamecalc_push_fight_log(L, (gamecalc_replay){fight, .timeline = timeline}, names, true);
}

/* Returns what the scenario shows, or NULL if that is not valid. */
static const gamecalc_term *check_shown(lua_State *L, gamecalc_view *view) {
  const gamecalc_term *shown =
      view->model.scenarios[gamecalc_check_number(L, 2, view->model.scenario_count)].shown;
  gamecalc_refresh(view, shown[0]);
  return gamecalc_fault_of(view, shown[0]) == GAMECALC_VALID ? shown : NULL;
}

int gamecalc_view_log(lua_State *L) {
  lua_settop(L, 4);
  luaL_checktype(L, 3, LUA_TTABLE);
  gamecalc_view *view = &gamecalc_enter_view(L, 0)->view;
  const gamecalc_term *shown = check_shown(L, view);
  if (!shown) return 0;
  const gamecalc_node *node = &view->model.nodes[~shown[0]];
  if (node->kind == GAMECALC_FIGHT || node->kind == GAMECALC_SURVIVAL)
    return push_fight_log(L, view, shown, 3, lua_toboolean(L, 4));
  if (node->kind != GAMECALC_SONG ||
      view->model.nodes[~node->operands[GAMECALC_CHART]].count > LOG_MAX)
    return 0;
  gamecalc_replay_song(L, view, (int32_t)~shown[0], true);
  return 1;
}

int gamecalc_view_odds(lua_State *L) {
  gamecalc_view *view = &gamecalc_enter_view(L, 0)->view;
  const gamecalc_term *shown = check_shown(L, view);
  if (!shown || view->model.nodes[~shown[0]].kind != GAMECALC_PLAYER) return 0;
  gamecalc_song_odds odds = gamecalc_song_at(view, (int32_t)~shown[0], GAMECALC_UP);
  gamecalc_push_song_odds(L, &odds);
  return 1;
}
