/* What the Lua layer needs to follow a game's code: looks at formulas, and the nodes that stand for
 * its branches, its opaque calls and its rolls. */
#include <math.h>
#include <string.h>

#include "../core/draws.h"
#include "../model/kinds.h"
#include "native.h"
#include "object.h"

/* By gamecalc_outlook. */
static const char *const outlook_names[] = {"today", "least", "greatest", "seeded",
                                            "steps", "any",   NULL};

static void set_parameter(gamecalc_view *view, int number, gamecalc_outlook outlook, int64_t seed) {
  const gamecalc_parameter *parameter = &view->model.parameters[number];
  bool ranged = parameter->units > 0;
  if (outlook == GAMECALC_ANY_VALUE) {
    gamecalc_span any = {-GAMECALC_LIMIT, GAMECALC_LIMIT, 0};
    gamecalc_set_span(view, number,
                      ranged ? (gamecalc_span){parameter->min, parameter->max, 0} : any);
  } else if (outlook == GAMECALC_TODAY || !ranged) {
    gamecalc_set_value(view, number, parameter->value, GAMECALC_EXACT);
  } else {
    gamecalc_settings settings = gamecalc_settings_of(parameter, parameter->value);
    int64_t first = outlook == GAMECALC_GREATEST_VALUES ? settings.count - 1 : 0;
    if (outlook == GAMECALC_SEEDED)
      first =
          (int64_t)(gamecalc_splitmix((uint64_t)seed, (uint64_t)number) % (uint64_t)settings.count);
    gamecalc_set_settings(view, number, &settings, first,
                          outlook == GAMECALC_ANY_STEP ? settings.count - 1 : first);
  }
}

/* A view in which the term is fresh. */
static const gamecalc_view *look_at(gamecalc_lua_host *builder, gamecalc_term term,
                                    gamecalc_outlook outlook) {
  gamecalc_view *view = &builder->owner->outlooks[outlook];
  int known = view->model.parameter_count;
  gamecalc_grow_view(view, &builder->owner->model, &builder->host);
  view->any_roll = outlook >= GAMECALC_ANY_STEP;
  for (int number = known; number < view->model.parameter_count; number++)
    set_parameter(view, number, outlook, builder->owner->seed);
  gamecalc_refresh(view, term);
  return view;
}

/* Enters the model of the formula at index 1, and returns its term. */
static gamecalc_term enter_formula(gamecalc_lua_host *builder, lua_State *L) {
  const gamecalc_formula *formula = luaL_checkudata(L, 1, GAMECALC_FORMULA);
  gamecalc_enter_any(builder, L);
  return formula->term;
}

static void reseed(gamecalc_model_object *owner, int64_t seed) {
  gamecalc_view *view = &owner->outlooks[GAMECALC_SEEDED];
  if (seed == owner->seed) return;
  for (int32_t node = 0; node < view->model.node_count; node++)
    view->cells[node].fresh = false;
  view->model.parameter_count = 0;
  owner->seed = seed;
}

static int value(lua_State *L) {
  bool seeded = lua_type(L, 2) == LUA_TNUMBER;
  gamecalc_outlook outlook =
      seeded ? GAMECALC_SEEDED : (gamecalc_outlook)luaL_checkoption(L, 2, "today", outlook_names);
  gamecalc_lua_host builder;
  gamecalc_term term = enter_formula(&builder, L);
  if (seeded) reseed(builder.owner, lua_tointeger(L, 2));
  const gamecalc_view *view = look_at(&builder, term, outlook);
  if (gamecalc_fault_of(view, term) > GAMECALC_MAYBE_INVALID && !gamecalc_is_wild(view, term))
    lua_pushnil(L);
  else
    gamecalc_push_typed(L, gamecalc_number_of(view, term));
  return 1;
}

static int bounds(lua_State *L) {
  static const char *const subtypes[] = {NULL, "integer", "float", NULL};
  gamecalc_outlook outlook = (gamecalc_outlook)luaL_checkoption(L, 2, "any", outlook_names);
  gamecalc_lua_host builder;
  gamecalc_term term = enter_formula(&builder, L);
  const gamecalc_view *view = look_at(&builder, term, outlook);
  bool wild = gamecalc_is_wild(view, term);
  lua_pushnumber(L, wild ? -HUGE_VAL : gamecalc_low(view, term));
  lua_pushnumber(L, wild ? HUGE_VAL : gamecalc_high(view, term));
  lua_pushboolean(L, gamecalc_fault_of(view, term) == GAMECALC_VALID);
  lua_pushstring(L, subtypes[gamecalc_subtypes_of(view, term)]);
  return 4;
}

static int identity(lua_State *L) {
  const gamecalc_formula *formula = luaL_checkudata(L, 1, GAMECALC_FORMULA);
  gamecalc_push_integer(L, formula->term);
  lua_pushboolean(L, formula->owner->model.nodes[~formula->term].uses_unseeded);
  lua_pushlightuserdata(L, formula->owner);
  return 3;
}

static bool is_operation(const gamecalc_model *model, gamecalc_term term, gamecalc_opcode opcode) {
  return term < 0 && model->nodes[~term].kind == GAMECALC_OPERATION &&
         model->nodes[~term].detail == opcode;
}

/* Whether `term` is `min(x, limit)` or `max(x, limit)`, and gives `x` itself wherever `x` is past
 * `edge` the other way, as the second half of a clamp does. */
static bool passes_through(const gamecalc_model *model, gamecalc_term term, gamecalc_opcode opcode,
                           gamecalc_term x, gamecalc_term edge) {
  if (!is_operation(model, term, opcode) || model->nodes[~term].operands[0] != x) return false;
  gamecalc_span limit = gamecalc_known(model, model->nodes[~term].operands[1]);
  gamecalc_span known = gamecalc_known(model, edge);
  return opcode == GAMECALC_LESSER ? known.high <= limit.low : known.low >= limit.high;
}

/* A branch on `low < high` that is a `min` or a `max`. Returns false for any other. */
static bool build_clamp(gamecalc_lua_host *builder, gamecalc_term low, gamecalc_term high,
                        gamecalc_term then, gamecalc_term otherwise, gamecalc_term *clamp) {
  const gamecalc_model *model = &builder->owner->model;
  bool raises = then == high &&
                (otherwise == low || passes_through(model, otherwise, GAMECALC_LESSER, low, high));
  bool lowers = then == low && (otherwise == high ||
                                passes_through(model, otherwise, GAMECALC_GREATER, high, low));
  if (!raises && !lowers) return false;
  *clamp = gamecalc_build_operation(builder, raises ? GAMECALC_GREATER : GAMECALC_LESSER, otherwise,
                                    then);
  return true;
}

/* `a <= b` is `not (b < a)`, unless one of them is NaN. */
static bool build_branch_as_clamp(gamecalc_lua_host *builder, const gamecalc_term *choice,
                                  gamecalc_term *clamp) {
  const gamecalc_model *model = &builder->owner->model;
  gamecalc_term key = choice[GAMECALC_KEY], otherwise = choice[GAMECALC_OTHERWISE];
  gamecalc_term then = choice[GAMECALC_CASES + 1];
  bool less = is_operation(model, key, GAMECALC_LESS);
  if (!less && !is_operation(model, key, GAMECALC_AT_MOST)) return false;
  gamecalc_term a = model->nodes[~key].operands[0], b = model->nodes[~key].operands[1];
  if (less) return build_clamp(builder, a, b, then, otherwise, clamp);
  const gamecalc_view *view = look_at(builder, key, GAMECALC_ANY_VALUE);
  if (gamecalc_is_wild(view, a) || gamecalc_is_wild(view, b)) return false;
  return build_clamp(builder, b, a, otherwise, then, clamp);
}

/* A chain of choices on one key, in ascending order, is one lookup. Returns the next in the chain,
 * or NULL. */
static const gamecalc_node *rest_of_lookup(const gamecalc_model *model, const gamecalc_term *choice,
                                           int count) {
  gamecalc_term otherwise = choice[GAMECALC_OTHERWISE];
  if (otherwise >= 0 || model->nodes[~otherwise].kind != GAMECALC_CHOICE) return NULL;
  const gamecalc_node *rest = &model->nodes[~otherwise];
  double last = gamecalc_known(model, choice[count - GAMECALC_CASE]).low;
  double next = gamecalc_known(model, rest->operands[GAMECALC_CASES]).low;
  return rest->operands[GAMECALC_KEY] == choice[GAMECALC_KEY] && last < next ? rest : NULL;
}

static bool is_whole_lookup(const gamecalc_model *model, const gamecalc_term *operands, int count) {
  for (int i = GAMECALC_CASES; i < count; i += GAMECALC_CASE)
    if (!gamecalc_always_whole(model, operands[i])) return false;
  return count > GAMECALC_CASES + GAMECALC_CASE;
}

/* Its arguments are the node's operands. */
static int choose(lua_State *L) {
  int count = lua_gettop(L);
  luaL_argcheck(L, count > GAMECALC_CASES && count % GAMECALC_CASE == 0, count, "no whole case");
  gamecalc_lua_host builder;
  enter_formula(&builder, L);
  gamecalc_term *operands = gamecalc_new_buffer(L, 0, count, sizeof *operands), term = 0;
  for (int i = 0; i < count; i++)
    operands[i] = gamecalc_check_term(&builder, i + 1, "choice");

  const gamecalc_node *rest = rest_of_lookup(&builder.owner->model, operands, count);
  if (rest) {
    int more = rest->count - GAMECALC_CASES;
    gamecalc_term *all = gamecalc_new_buffer(L, 0, count + more, sizeof *all);
    memcpy(all, operands, (size_t)count * sizeof *all);
    memcpy(all + count, rest->operands + GAMECALC_CASES, (size_t)more * sizeof *all);
    all[GAMECALC_OTHERWISE] = rest->operands[GAMECALC_OTHERWISE];
    operands = all;
    count += more;
  }
  if (is_whole_lookup(&builder.owner->model, operands, count))
    gamecalc_want_whole(&builder, operands[GAMECALC_KEY]);
  bool branch = count == GAMECALC_CASES + GAMECALC_CASE && operands[GAMECALC_CASES] == 1;
  if (!branch || !build_branch_as_clamp(&builder, operands, &term))
    term = gamecalc_build(&builder,
                          (gamecalc_draft){GAMECALC_CHOICE, .operands = operands, .count = count});
  gamecalc_push_term(&builder, term);
  return 1;
}

/* Equal functions get one number, so that equal calls are one node. */
static int64_t number_function(lua_State *L, int anchors, int index) {
  lua_getfield(L, anchors, "functions");
  lua_pushvalue(L, index);
  lua_rawget(L, -2);
  if (!lua_isnil(L, -1)) return lua_tointeger(L, -1);
  int number = (int)lua_rawlen(L, -2) + 1;
  lua_pushvalue(L, index);
  lua_rawseti(L, -3, number);
  lua_pushvalue(L, index);
  lua_pushinteger(L, number);
  lua_rawset(L, -4);
  return number;
}

/* (any formula of the model, function, its arguments...) */
static int call(lua_State *L) {
  int count = lua_gettop(L) - 1;
  luaL_checktype(L, 2, LUA_TFUNCTION);
  gamecalc_lua_host builder;
  enter_formula(&builder, L);
  gamecalc_term *operands = gamecalc_new_buffer(L, 0, count, sizeof *operands);
  operands[0] = number_function(L, builder.anchors, 2);
  for (int i = 1; i < count; i++)
    operands[i] = gamecalc_check_term(&builder, i + 2, "call");
  gamecalc_draft draft = {GAMECALC_CALL, .operands = operands, .count = count};
  gamecalc_push_term(&builder, gamecalc_build(&builder, draft));
  return 1;
}

static int extend_call(lua_State *L) {
  gamecalc_lua_host builder;
  gamecalc_term term = enter_formula(&builder, L);
  gamecalc_term argument = gamecalc_check_term(&builder, 2, "call");
  gamecalc_model *model = &builder.owner->model;
  luaL_argcheck(L, model->nodes[~term].kind == GAMECALC_CALL && argument > term, 2, "not older");
  gamecalc_extend_call(model, &builder.host, (int32_t)~term, argument);
  builder.owner->revision++;
  return 0;
}

int gamecalc_model_roll(lua_State *L) {
  enum { LOW = 2, HIGH, DRAWN };
  gamecalc_roll roll;
  memset(&roll, 0, sizeof roll); /* its padding is hashed too */
  roll.low = luaL_checknumber(L, LOW);
  roll.high = luaL_checknumber(L, HIGH);
  roll.drawn.value = luaL_checknumber(L, DRAWN);
  roll.drawn.is_float = !gamecalc_is_integer(L, DRAWN);
  gamecalc_lua_host builder;
  gamecalc_enter_model(&builder, L, 1);
  gamecalc_term number = builder.owner->model.node_count;
  gamecalc_draft draft = {GAMECALC_UNSEEDED, 0, &number, 1, &roll, sizeof roll};
  gamecalc_push_term(&builder, gamecalc_build(&builder, draft));
  return 1;
}

void gamecalc_open_tracing(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"value", value}, {"bounds", bounds},           {"identity", identity}, {"choose", choose},
      {"call", call},   {"extend_call", extend_call}, {NULL, NULL},
  };
  luaL_setfuncs(L, functions, 0);
}
