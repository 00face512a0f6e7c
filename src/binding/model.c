/* A model's own methods, and the table that the Lua layer finds in the registry. */
#include "../search/regions.h"
#include "module.h"
#include "native.h"
#include "object.h"
#include "script.h"

static int new_model(lua_State *L) {
  gamecalc_model empty = {.has_integers = LUA_VERSION_NUM >= 503,
                          .picks_second = lua_toboolean(L, 1)};
  gamecalc_model_object *self = lua_newuserdata(L, sizeof *self);
  *self = (gamecalc_model_object){.model = empty};
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "model");
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "self");
  lua_newtable(L);
  lua_setfield(L, -2, "functions");
  lua_newtable(L);
  lua_setfield(L, -2, "names");
  gamecalc_lua_host builder;
  gamecalc_enter(&builder, L, self, 0);
  gamecalc_start_model(&self->model, &builder.host);
  lua_setuservalue(L, -2);
  luaL_setmetatable(L, GAMECALC_MODEL);
  return 1;
}

static int model_parameter(lua_State *L) {
  luaL_checktype(L, 3, LUA_TTABLE);
  gamecalc_lua_host builder;
  gamecalc_enter_model(&builder, L, 1);
  gamecalc_model *model = &builder.owner->model;
  gamecalc_parameter parameter = {
      .decimal = gamecalc_flag_field(L, 3, "decimal"),
      .may_be_whole = gamecalc_flag_field(L, 3, "may_be_whole"),
      .value = gamecalc_number_field(L, 3, "value"),
      .min = gamecalc_number_field(L, 3, "min"),
      .max = gamecalc_number_field(L, 3, "max"),
      .units = gamecalc_number_field(L, 3, "units"),
      .scale = gamecalc_number_field(L, 3, "scale"),
      .weight = gamecalc_number_field(L, 3, "weight"),
  };
  double grain = GAMECALC_MIN(gamecalc_grain(parameter.value), 1);
  if (parameter.units > 0) grain = gamecalc_settings_of(&parameter, parameter.value).grain;
  lua_getfield(L, builder.anchors, "names");
  lua_pushvalue(L, 2);
  lua_rawseti(L, -2, model->parameter_count + 1);
  gamecalc_push_term(&builder, gamecalc_add_parameter(model, &builder.host, parameter, grain));
  gamecalc_push_integer(L, model->parameter_count);
  return 2;
}

static const gamecalc_parameter *check_tunable(lua_State *L) {
  const gamecalc_model_object *self = luaL_checkudata(L, 1, GAMECALC_MODEL);
  int32_t number = gamecalc_check_number(L, 2, self->model.parameter_count);
  luaL_argcheck(L, self->model.parameters[number].units > 0, 2, "no range");
  return &self->model.parameters[number];
}

static int model_step(lua_State *L) {
  const gamecalc_parameter *parameter = check_tunable(L);
  gamecalc_push_number(L, parameter->units / parameter->scale);
  return 1;
}

static int model_setting(lua_State *L) {
  const gamecalc_parameter *parameter = check_tunable(L);
  gamecalc_settings settings = gamecalc_settings_of(parameter, parameter->value);
  int64_t setting =
      gamecalc_nearest_setting(&settings, luaL_checknumber(L, 3)) + (int)luaL_optinteger(L, 4, 0);
  gamecalc_push_number(
      L, gamecalc_setting(&settings, GAMECALC_MIN(GAMECALC_MAX(setting, 0), settings.count - 1)));
  return 1;
}

static int model_mark(lua_State *L) {
  gamecalc_lua_host builder;
  gamecalc_enter_model(&builder, L, 1);
  gamecalc_term operands[] = {gamecalc_check_term(&builder, 2, "mark"),
                              gamecalc_check_number(L, 3, INT32_MAX) + 1};
  gamecalc_draft draft = {GAMECALC_OUTCOME, .operands = operands, .count = 2};
  gamecalc_push_term(&builder, gamecalc_build(&builder, draft));
  return 1;
}

/* Queues a node. The table has it under its place, and under its term. */
static void queue(lua_State *L, int table, int32_t node, int *count) {
  lua_rawgeti(L, table, ~node);
  bool queued = !lua_isnil(L, -1);
  lua_pop(L, 1);
  if (queued) return;
  lua_pushboolean(L, true);
  lua_rawseti(L, table, ~node);
  lua_pushinteger(L, node);
  lua_rawseti(L, table, ++*count);
}

static void add_to_set(lua_State *L, int set, int64_t number) {
  lua_pushboolean(L, true);
  lua_rawseti(L, set, (int)number);
}

/* It looks no deeper than an outcome, and stops after so many nodes that use none. */
static int model_ingredients(lua_State *L) {
  enum { FORMULA = 2, TAGS, PARAMETERS, QUEUE, PLAIN_NODES_MAX = 200 };
  const gamecalc_model *model =
      &((gamecalc_model_object *)luaL_checkudata(L, 1, GAMECALC_MODEL))->model;
  const gamecalc_formula *formula = luaL_checkudata(L, FORMULA, GAMECALC_FORMULA);
  luaL_argcheck(L, &formula->owner->model == model, FORMULA, "of another model");
  luaL_checktype(L, TAGS, LUA_TTABLE);
  luaL_checktype(L, PARAMETERS, LUA_TTABLE);
  lua_settop(L, PARAMETERS);
  lua_newtable(L);
  int count = 0, plain = 0;
  queue(L, QUEUE, (int32_t)~formula->term, &count);
  for (int place = 1; place <= count; place++) {
    lua_rawgeti(L, QUEUE, place);
    const gamecalc_node node = model->nodes[lua_tointeger(L, -1)];
    lua_pop(L, 1);
    if (node.kind == GAMECALC_PARAMETER) add_to_set(L, PARAMETERS, node.operands[0] + 1);
    if (node.kind == GAMECALC_OUTCOME) add_to_set(L, TAGS, node.operands[1]);
    if (node.kind == GAMECALC_OUTCOME || (!node.uses_outcome && ++plain > PLAIN_NODES_MAX))
      continue;
    for (int32_t i = 0; i < node.input_count; i++)
      queue(L, QUEUE, node.inputs[i], &count);
  }
  return 0;
}

static int model_inspect(lua_State *L) {
  const gamecalc_formula *formula = luaL_checkudata(L, 2, GAMECALC_FORMULA);
  const gamecalc_node *node = &formula->owner->model.nodes[~formula->term];
  lua_pushboolean(L, formula->owner == luaL_checkudata(L, 1, GAMECALC_MODEL));
  lua_pushboolean(L, node->uses_outcome);
  if (node->kind != GAMECALC_OUTCOME) return 2;
  gamecalc_push_integer(L, node->operands[1]);
  return 3;
}

/* Pops a term. */
static gamecalc_term pop_term(gamecalc_lua_host *builder, gamecalc_term fallback) {
  gamecalc_term term =
      lua_isnil(builder->L, -1) ? fallback : gamecalc_check_term(builder, -1, "expect");
  lua_pop(builder->L, 1);
  return term;
}

static gamecalc_term term_field(gamecalc_lua_host *builder, const char *field,
                                gamecalc_term fallback) {
  lua_getfield(builder->L, -1, field);
  return pop_term(builder, fallback);
}

static int model_scenario(lua_State *L) {
  lua_settop(L, 5);
  luaL_checktype(L, 2, LUA_TTABLE);
  gamecalc_lua_host builder;
  gamecalc_enter_model(&builder, L, 1);
  gamecalc_model *model = &builder.owner->model;
  gamecalc_scenario scenario = {.first = model->condition_count};
  for (int i = 0; i < 3; i++) {
    lua_pushvalue(L, 3 + i);
    scenario.shown[i] = pop_term(&builder, GAMECALC_NO_LOW);
  }
  for (int i = 1, count = (int)lua_rawlen(L, 2); i <= count; i++) {
    lua_rawgeti(L, 2, i);
    gamecalc_condition condition = {.low = term_field(&builder, "low", GAMECALC_NO_LOW)};
    condition.subject = term_field(&builder, "subject", 0);
    condition.high = term_field(&builder, "high", GAMECALC_NO_HIGH);
    condition.health = term_field(&builder, "health", 1);
    condition.expectation = (int32_t)gamecalc_number_field(L, -1, "expectation");
    lua_getfield(L, -1, "role");
    condition.role = (gamecalc_role)luaL_checkoption(L, -1, NULL, gamecalc_role_names);
    lua_pop(L, 2);
    gamecalc_add_condition(model, &builder.host, condition);
  }
  scenario.end = model->condition_count;
  gamecalc_add_scenario(model, &builder.host, scenario);
  gamecalc_push_integer(L, model->scenario_count);
  return 1;
}

/* Adds a condition to the latest scenario: that a formula is valid. */
static int model_require(lua_State *L) {
  gamecalc_lua_host builder;
  gamecalc_enter_model(&builder, L, 1);
  gamecalc_model *model = &builder.owner->model;
  gamecalc_term subject = gamecalc_check_term(&builder, 2, "require");
  luaL_argcheck(L, model->scenario_count > 0, 1, "no scenario");
  gamecalc_add_condition(
      model, &builder.host,
      (gamecalc_condition){GAMECALC_NO_LOW, subject, GAMECALC_NO_HIGH, 1, .role = GAMECALC_INPUT});
  model->scenarios[model->scenario_count - 1].end = model->condition_count;
  builder.owner->revision++;
  return 0;
}

static int model_state(lua_State *L) {
  const gamecalc_model_object *self = luaL_checkudata(L, 1, GAMECALC_MODEL);
  gamecalc_push_integer(L,
                        self->model.scenario_count + self->model.parameter_count + self->revision);
  return 1;
}

void gamecalc_open_model(lua_State *L) {
  static const luaL_Reg none[] = {{NULL, NULL}};
  static const luaL_Reg functions[] = {{"model", new_model}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"parameter", model_parameter},     {"mark", model_mark},
      {"ingredients", model_ingredients}, {"inspect", model_inspect},
      {"fight", gamecalc_model_fight},    {"cut", gamecalc_model_cut},
      {"song", gamecalc_model_song},      {"player", gamecalc_model_player},
      {"scenario", model_scenario},       {"state", model_state},
      {"view", gamecalc_model_view},      {"require", model_require},
      {"roll", gamecalc_model_roll},      {"step", model_step},
      {"setting", model_setting},         {NULL, NULL},
  };
  gamecalc_new_class(L, GAMECALC_MODEL, none, methods);
  gamecalc_open_view_class(L);
  luaL_newmetatable(L, "gamecalc.native"); /* on a second load, the one from the first */
  luaL_setfuncs(L, functions, 0);
  gamecalc_open_formula(L);
  gamecalc_open_tracing(L);
  gamecalc_open_system(L);
  lua_pushinteger(L, GAMECALC_PARAMETERS_MAX);
  lua_setfield(L, -2, "PARAMETERS_MAX");
  lua_pushinteger(L, GAMECALC_WHOLE_MARGIN);
  lua_setfield(L, -2, "WHOLE_MARGIN");
  lua_pushinteger(L, GAMECALC_MAP_POINTS_MAX);
  lua_setfield(L, -2, "MAP_POINTS_MAX");
  lua_pop(L, 1);
}
