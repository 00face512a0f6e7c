/* A scenario's result at a view's setting, and what is wrong if an input is invalid. */
#include "../core/sample.h"
#include "../model/judge.h"
#include "../model/kinds.h"
#include "native.h"
#include "object.h"
#include "outcomes.h"

static double value_of(gamecalc_view *view, gamecalc_term term) {
  gamecalc_refresh(view, term);
  return gamecalc_value(view, term);
}

static void set_number(lua_State *L, const char *field, double number) {
  gamecalc_push_number(L, number);
  lua_setfield(L, -2, field);
}

static void set_float(lua_State *L, const char *field, double number) {
  lua_pushnumber(L, number);
  lua_setfield(L, -2, field);
}

/* It shows the fight, the health and the time of death. */
static void push_fight(lua_State *L, gamecalc_view *view, const gamecalc_term *shown) {
  double health = value_of(view, shown[1]);
  double required = value_of(view, gamecalc_field(shown[0], GAMECALC_REQUIRED));
  double missing = value_of(view, gamecalc_field(shown[0], GAMECALC_LAST_MISSING));
  gamecalc_push_fight(L, (int64_t)health, (int64_t)missing,
                      (int64_t)required - GAMECALC_REQUIRED_HEALTH(0));
  if (health < required) set_number(L, "died_at", value_of(view, shown[2]));
}

/* It shows the player, and any target and its chance. */
static void push_player(lua_State *L, gamecalc_view *view, const gamecalc_term *shown) {
  lua_createtable(L, 0, 6);
  set_float(L, "mean_score", value_of(view, gamecalc_field(shown[0], GAMECALC_SCORE)));
  set_float(L, "stddev", value_of(view, gamecalc_field(shown[0], GAMECALC_STDDEV)));
  set_number(L, "perfect_score", value_of(view, gamecalc_field(shown[0], GAMECALC_PERFECT_SCORE)));
  if (shown[1] == GAMECALC_NO_LOW) return;
  set_number(L, "target", value_of(view, shown[1]));
  set_float(L, "target_chance", value_of(view, shown[2]));
  bool certain = gamecalc_low(view, shown[2]) == gamecalc_high(view, shown[2]);
  int64_t runs = view->model.nodes[~shown[0]].operands[GAMECALC_RUNS];
  set_float(L, "error_bound", certain ? 0 : gamecalc_sample_error(runs));
}

/* A relation shows nothing first, and then its value. */
static void push_outcome(lua_State *L, gamecalc_view *view, const gamecalc_term *shown) {
  gamecalc_refresh(view, shown[0]);
  switch (view->model.nodes[~shown[0]].kind) {
  case GAMECALC_FIGHT:
    push_fight(L, view, shown);
    break;
  case GAMECALC_SURVIVAL:
    gamecalc_push_fight_odds(L, gamecalc_low(view, shown[0]), gamecalc_high(view, shown[0]));
    break;
  case GAMECALC_SONG:
    gamecalc_replay_song(L, view, (int32_t)~shown[0], false);
    break;
  case GAMECALC_PLAYER:
    push_player(L, view, shown);
    break;
  default:
    lua_createtable(L, 0, 1);
    set_number(L, "value", value_of(view, shown[1]));
    if (gamecalc_low(view, shown[1]) < gamecalc_high(view, shown[1]))
      set_float(L, "error_bound",
                (gamecalc_high(view, shown[1]) - gamecalc_low(view, shown[1])) / 2);
  }
}

int gamecalc_view_results(lua_State *L) {
  enum { NAMES = 2, FIRST, LAST, NAME_KEY, PASSED_KEY, OUTCOME_KEY, FAILURES_KEY, MARGIN_KEY };
  static const char *const keys[] = {"name", "passed", "outcome", "failures", "margin_percent"};
  luaL_checktype(L, NAMES, LUA_TTABLE);
  lua_settop(L, LAST);
  for (int i = 0; i <= MARGIN_KEY - NAME_KEY; i++)
    lua_pushstring(L, keys[i]);
  gamecalc_view *view = &gamecalc_enter_view(L, 0)->view;
  int32_t first = gamecalc_check_number(L, FIRST, INT32_MAX);
  int32_t end = gamecalc_to_integer(L, LAST) > 0
                    ? gamecalc_check_number(L, LAST, view->model.scenario_count) + 1
                    : 0;
  lua_createtable(L, GAMECALC_MAX(end - first, 0), 0);
  lua_newtable(L);
  for (int32_t number = first, failures = 0; number < end; number++) {
    gamecalc_appraisal appraisal = gamecalc_appraise(view, number, false);
    lua_createtable(L, 0, 5);
    lua_pushvalue(L, NAME_KEY);
    lua_rawgeti(L, NAMES, number + 1);
    lua_rawset(L, -3);
    lua_pushvalue(L, PASSED_KEY);
    lua_pushboolean(L, appraisal.passes);
    lua_rawset(L, -3);
    lua_pushvalue(L, OUTCOME_KEY);
    if (appraisal.invalid < 0)
      push_outcome(L, view, view->model.scenarios[number].shown);
    else
      lua_newtable(L);
    lua_rawset(L, -3);
    lua_pushvalue(L, FAILURES_KEY);
    lua_createtable(L, !appraisal.passes, 0);
    lua_rawset(L, -3);
    lua_pushvalue(L, MARGIN_KEY);
    lua_pushnumber(L, appraisal.margin_percent);
    lua_rawset(L, -3);
    lua_rawseti(L, -3, number - first + 1);
    if (appraisal.passes) continue;
    lua_pushinteger(L, number + 1);
    lua_rawseti(L, -2, ++failures);
  }
  return 2;
}

/* The call at or beneath a node whose failure it shares. */
static const gamecalc_node *failed_call(const gamecalc_view *view, int32_t number) {
  const gamecalc_node *node = &view->model.nodes[number];
  for (int32_t i = 0; i < node->count; i++) {
    gamecalc_term operand = node->operands[i];
    if (gamecalc_fault_of(view, operand) != GAMECALC_CALL_FAILED) continue;
    if (node->kind == GAMECALC_CHOICE && i != GAMECALC_KEY)
      operand = gamecalc_way_taken(view, node);
    node = &view->model.nodes[~operand];
    i = -1;
  }
  return node;
}

/* Makes the call again, for its reason. */
static void describe_call(lua_State *L, gamecalc_view_object *self, const gamecalc_node *call) {
  gamecalc_number *arguments = gamecalc_new_buffer(L, 0, call->count, sizeof *arguments);
  for (int32_t i = 1; i < call->count; i++)
    arguments[i - 1] = gamecalc_number_of(&self->view, call->operands[i]);
  gamecalc_call_function(&self->host, call->operands[0], arguments, call->count - 1);
  lua_setfield(L, -5, "reason");
  lua_pop(L, 3);
}

int gamecalc_view_problem(lua_State *L) {
  static const char *const faults[] = {NULL,        NULL,   "division", "too large",
                                       "no number", "call", "limit"};
  lua_settop(L, 3);
  gamecalc_view_object *self = gamecalc_enter_view(L, 0);
  gamecalc_view *view = &self->view;
  int32_t number = gamecalc_check_number(L, 2, view->model.scenario_count);
  int32_t invalid = gamecalc_appraise(view, number, lua_toboolean(L, 3)).invalid;
  if (invalid < 0) return 0;
  const gamecalc_condition *condition = &view->model.conditions[invalid];
  lua_newtable(L);
  set_number(L, "condition", invalid - view->model.scenarios[number].first + 1);
  set_number(L, "low", gamecalc_value(view, condition->low));
  set_number(L, "value", gamecalc_value(view, condition->subject));
  set_number(L, "high", gamecalc_value(view, condition->high));
  gamecalc_term terms[] = {condition->subject, condition->low, condition->high, condition->health};
  for (int i = 0; i < 4; i++) {
    gamecalc_fault fault = gamecalc_fault_of(view, terms[i]);
    if (fault <= GAMECALC_MAYBE_INVALID) continue;
    lua_pushstring(L, faults[fault]);
    lua_setfield(L, -2, "fault");
    if (fault == GAMECALC_CALL_FAILED)
      describe_call(L, self, failed_call(view, (int32_t)~terms[i]));
    break;
  }
  return 1;
}
