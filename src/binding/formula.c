#include "formula.h"

#include <math.h>
#include <string.h>

#include "object.h"

/* The room that a formula's text may take, in operations. */
enum { SHOWN_OPERATIONS = 12 };

enum { FIELDS_MAX = 8 };

void gamecalc_enter_model(gamecalc_lua_host *builder, lua_State *L, int index) {
  gamecalc_model_object *owner = luaL_checkudata(L, index, GAMECALC_MODEL);
  lua_getuservalue(L, index);
  gamecalc_enter(builder, L, owner, 0);
}

static gamecalc_model *with_room(gamecalc_lua_host *builder) {
  if (builder->owner->model.node_count > GAMECALC_NODES_MAX - FIELDS_MAX)
    luaL_error(builder->L,
               "the suite's formulas take more than the limit of %d steps; split the suite",
               GAMECALC_NODES_MAX);
  return &builder->owner->model;
}

gamecalc_term gamecalc_build(gamecalc_lua_host *builder, gamecalc_draft draft) {
  return gamecalc_add_node(with_room(builder), &builder->host, draft);
}

gamecalc_term gamecalc_build_number(gamecalc_lua_host *builder, double number) {
  return gamecalc_add_number(with_room(builder), &builder->host, number);
}

gamecalc_term gamecalc_build_operation(gamecalc_lua_host *builder, gamecalc_opcode opcode,
                                       gamecalc_term a, gamecalc_term b) {
  gamecalc_term operands[] = {a, b};
  return gamecalc_build(builder,
                        (gamecalc_draft){GAMECALC_OPERATION, (int)opcode, operands, .count = 2});
}

static double check_number(lua_State *L, int index, const char *name) {
  double number = lua_tonumber(L, index);
  if (!lua_isnumber(L, index) || isnan(number))
    luaL_error(L, "operand of '%s': number expected, got %s", name, gamecalc_describe(L, index));
  return number;
}

static gamecalc_term build_constant(gamecalc_lua_host *builder, int index, const char *name) {
  double number = check_number(builder->L, index, name);
  bool is_float =
      lua_type(builder->L, index) == LUA_TNUMBER && !gamecalc_is_integer(builder->L, index);
  if (is_float && builder->owner->model.has_integers)
    return gamecalc_add_float(with_room(builder), &builder->host, number);
  return gamecalc_build_number(builder, number);
}

gamecalc_term gamecalc_check_term(gamecalc_lua_host *builder, int index, const char *name) {
  const gamecalc_formula *formula = luaL_testudata(builder->L, index, GAMECALC_FORMULA);
  if (!formula) return build_constant(builder, index, name);
  if (formula->owner != builder->owner)
    luaL_error(builder->L, "operand of '%s': its parameter belongs to another suite", name);
  return formula->term;
}

void gamecalc_push_term(gamecalc_lua_host *builder, gamecalc_term term) {
  lua_State *L = builder->L;
  gamecalc_span known = gamecalc_known(&builder->owner->model, term);
  if (known.low == known.high) {
    gamecalc_push_number(L, known.low);
    return;
  }
  gamecalc_formula *formula = lua_newuserdata(L, sizeof *formula);
  *formula = (gamecalc_formula){builder->owner, term};
  lua_pushvalue(L, builder->anchors);
  lua_setuservalue(L, -2);
  luaL_setmetatable(L, GAMECALC_FORMULA);
}

/* NOLINTNEXTLINE(misc-no-recursion): `room` bounds it */
static void push_text(gamecalc_lua_host *builder, gamecalc_term term, int *room) {
  lua_State *L = builder->L;
  const gamecalc_model *model = &builder->owner->model;
  int top = lua_gettop(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  const gamecalc_node *node = term < 0 ? &model->nodes[~term] : NULL;
  if (!node || node->kind == GAMECALC_NUMBER) {
    gamecalc_push_term(builder, term);
    gamecalc_describe(L, -1);
  } else if (node->kind == GAMECALC_PARAMETER) {
    lua_getfield(L, builder->anchors, "names");
    lua_rawgeti(L, -1, (int)node->operands[0] + 1);
  } else if (node->kind != GAMECALC_OPERATION) {
    static const char *const names[GAMECALC_KINDS] = {[GAMECALC_UNSEEDED] = "random()",
                                                      [GAMECALC_CHOICE] = "choice(...)",
                                                      [GAMECALC_CALL] = "call(...)"};
    lua_pushstring(L, names[node->kind] ? names[node->kind] : "outcome");
  } else if (--*room < 0) {
    lua_pushliteral(L, "...");
  } else {
    const gamecalc_operator *operation = &gamecalc_operators[node->detail];
    push_text(builder, node->operands[0], room);
    push_text(builder, node->operands[1], room);
    const char *a = lua_tostring(L, -2), *b = lua_tostring(L, -1);
    if (node->detail <= GAMECALC_POWER)
      lua_pushfstring(L, "(%s %s %s)", a, operation->name, b);
    else
      lua_pushfstring(L, operation->operands == 1 ? "%s(%s)" : "%s(%s, %s)", operation->name, a, b);
  }
  lua_insert(L, top + 1);
  lua_settop(L, top + 1);
}

const char *gamecalc_describe_term(gamecalc_lua_host *builder, gamecalc_term term) {
  int room = SHOWN_OPERATIONS;
  push_text(builder, term, &room);
  return lua_tostring(builder->L, -1);
}

bool gamecalc_enter_any(gamecalc_lua_host *builder, lua_State *L) {
  for (int index = 1, top = lua_gettop(L); index <= top; index++) {
    const gamecalc_formula *formula = luaL_testudata(L, index, GAMECALC_FORMULA);
    if (!formula) continue;
    lua_getuservalue(L, index);
    gamecalc_enter(builder, L, formula->owner, 0);
    return true;
  }
  return false;
}

/* Before 5.3, and in LuaJIT, `a % b` is `a - floor(a / b) * b`, which differs on fractions. */
static gamecalc_term build_as_lua(gamecalc_lua_host *builder, gamecalc_opcode opcode,
                                  gamecalc_term a, gamecalc_term b) {
  const gamecalc_model *model = &builder->owner->model;
  bool whole = gamecalc_always_whole(model, a) && gamecalc_always_whole(model, b);
  if (opcode != GAMECALC_REMAINDER || model->has_integers || whole)
    return gamecalc_build_operation(builder, opcode, a, b);
  gamecalc_term times = gamecalc_build_operation(builder, GAMECALC_FLOORED_QUOTIENT, a, b);
  gamecalc_term multiple = gamecalc_build_operation(builder, GAMECALC_PRODUCT, times, b);
  return gamecalc_build_operation(builder, GAMECALC_DIFFERENCE, a, multiple);
}

/* Applies an operator to so many arguments, from the left. */
static int apply(gamecalc_lua_host *builder, gamecalc_opcode opcode, int count) {
  const char *name = gamecalc_operators[opcode].name;
  gamecalc_term result = gamecalc_check_term(builder, 1, name);
  if (gamecalc_operators[opcode].operands == 1) {
    result = gamecalc_build_operation(builder, opcode, result, 0);
    count = 1;
  }
  for (int index = 2; index <= count; index++)
    result = build_as_lua(builder, opcode, result, gamecalc_check_term(builder, index, name));
  gamecalc_push_term(builder, result);
  return 1;
}

static gamecalc_opcode own_opcode(lua_State *L) {
  return (gamecalc_opcode)lua_tointeger(L, lua_upvalueindex(1));
}

/* On two numbers it gives a number. */
static int operate(lua_State *L) {
  const gamecalc_operator *operation = &gamecalc_operators[own_opcode(L)];
  gamecalc_take_arguments(L, operation->name, 2);
  gamecalc_lua_host builder;
  if (gamecalc_enter_any(&builder, L)) return apply(&builder, own_opcode(L), 2);
  double a = check_number(L, 1, operation->name);
  double value =
      operation->value(a, operation->operands == 2 ? check_number(L, 2, operation->name) : 0);
  if (!(fabs(value) <= GAMECALC_LIMIT)) gamecalc_refuse_result(L, operation->name, "it");
  gamecalc_push_number(L, value);
  return 1;
}

/* On numbers alone it is Lua's own function, its second upvalue. */
static int math_function(lua_State *L) {
  int count = lua_gettop(L);
  gamecalc_lua_host builder;
  if (!gamecalc_enter_any(&builder, L)) {
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_insert(L, 1);
    lua_call(L, count, LUA_MULTRET);
    return lua_gettop(L);
  }
  gamecalc_opcode opcode = own_opcode(L);
  if (opcode == GAMECALC_OPERATORS)
    return luaL_error(L, "of math, only floor, ceil, min, max, abs, sqrt, exp and log take a "
                         "formula; use scenario.call for the rest");
  if (opcode == GAMECALC_LOG && count > 1 && !lua_isnil(L, 2))
    return apply(&builder, GAMECALC_LOG_BASE, 2);
  return apply(&builder, opcode, count);
}

/* (name, Lua's function of that name): the same function, which also takes formulas if it can. */
static int extend_math(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  int opcode = GAMECALC_FLOOR;
  while (opcode <= GAMECALC_LOG && strcmp(name, gamecalc_operators[opcode].name) != 0)
    opcode++;
  lua_pushinteger(L, opcode <= GAMECALC_LOG ? opcode : GAMECALC_OPERATORS);
  lua_pushvalue(L, 2);
  lua_pushcclosure(L, math_function, 2);
  return 1;
}

static int to_text(lua_State *L) {
  const gamecalc_formula *formula = gamecalc_check_self(L, "__tostring", GAMECALC_FORMULA);
  gamecalc_lua_host builder;
  lua_getuservalue(L, 1);
  gamecalc_enter(&builder, L, formula->owner, 0);
  gamecalc_describe_term(&builder, formula->term);
  return 1;
}

static int refuse_comparison(lua_State *L) {
  return luaL_error(L, "a formula cannot be compared, as tuning moves it; use scenario.call for a "
                       "branch, suite:expect for a limit, or scenario.math for min and max");
}

static int refuse_joining(lua_State *L) {
  return luaL_error(L, "a formula cannot be joined to text, as tuning moves it; write tostring(x) "
                       "for its name");
}

static int refuse_bits(lua_State *L) {
  return luaL_error(L, "a formula has no bitwise operators; use scenario.call");
}

static int is_formula(lua_State *L) {
  lua_pushboolean(L, luaL_testudata(L, 1, GAMECALC_FORMULA) != NULL);
  return 1;
}

static int negate(lua_State *L) {
  lua_settop(L, 1);
  lua_pushinteger(L, -1);
  gamecalc_lua_host builder;
  return gamecalc_enter_any(&builder, L) ? apply(&builder, GAMECALC_PRODUCT, 2) : 0;
}

static bool is_amount(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TNUMBER) return !isnan(lua_tonumber(L, index));
  return luaL_testudata(L, index, GAMECALC_FORMULA) != NULL;
}

/* Whether the run on top of the stack would only build this operation, which cannot raise. */
static bool is_routine(lua_State *L, lua_CFunction own) {
  gamecalc_opcode opcode = own_opcode(L);
  if (own != operate || opcode == GAMECALC_FLOORED_QUOTIENT || opcode == GAMECALC_REMAINDER)
    return false;
  lua_getfield(L, -1, "read");
  bool on_plain_values = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return !on_plain_values && is_amount(L, 1) && is_amount(L, 2);
}

/* While a game's rewritten code runs, its run's `hook` stands for every metamethod. */
static int metamethod(lua_State *L) {
  enum { OPCODE = 1, EVENT, OWN, NATIVE }; /* its upvalues */
  lua_CFunction own = lua_tocfunction(L, lua_upvalueindex(OWN));
  lua_settop(L, 2);
  lua_getfield(L, lua_upvalueindex(NATIVE), "run");
  if (!lua_istable(L, -1) || is_routine(L, own)) {
    lua_pop(L, 1);
    return own(L);
  }
  lua_getfield(L, -1, "hook");
  lua_insert(L, 1);
  lua_pop(L, 1);
  lua_pushvalue(L, lua_upvalueindex(EVENT));
  lua_call(L, 3, 1);
  return 1;
}

static void set_operator(lua_State *L, const char *field, gamecalc_opcode opcode,
                         lua_CFunction function) {
  lua_pushinteger(L, opcode);
  lua_pushcclosure(L, function, 1);
  lua_setfield(L, -2, field);
}

void gamecalc_open_formula(lua_State *L) {
  static const struct {
    const char *name;
    lua_CFunction own;
    gamecalc_opcode opcode;
  } events[] = {
      {"__add", operate, GAMECALC_SUM},
      {"__sub", operate, GAMECALC_DIFFERENCE},
      {"__mul", operate, GAMECALC_PRODUCT},
      {"__div", operate, GAMECALC_QUOTIENT},
      {"__idiv", operate, GAMECALC_FLOORED_QUOTIENT},
      {"__mod", operate, GAMECALC_REMAINDER},
      {"__pow", operate, GAMECALC_POWER},
      {"__unm", .own = negate},
      {"__eq", .own = refuse_comparison},
      {"__lt", .own = refuse_comparison},
      {"__le", .own = refuse_comparison},
      {"__concat", .own = refuse_joining},
      {"__band", .own = refuse_bits},
      {"__bor", .own = refuse_bits},
      {"__bxor", .own = refuse_bits},
      {"__bnot", .own = refuse_bits},
      {"__shl", .own = refuse_bits},
      {"__shr", .own = refuse_bits},
  };
  static const luaL_Reg metamethods[] = {{"__tostring", to_text}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"extend_math", extend_math}, {"is_formula", is_formula}, {NULL, NULL}};
  const int native = lua_gettop(L);
  gamecalc_new_class(L, GAMECALC_FORMULA, metamethods, NULL);
  luaL_getmetatable(L, GAMECALC_FORMULA);
  lua_newtable(L);
  for (size_t i = 0; i < sizeof events / sizeof *events; i++) {
    set_operator(L, events[i].name, events[i].opcode, events[i].own);
    lua_pushinteger(L, events[i].opcode);
    lua_pushstring(L, events[i].name);
    lua_pushcfunction(L, events[i].own);
    lua_pushvalue(L, native);
    lua_pushcclosure(L, metamethod, 4);
    lua_setfield(L, native + 1, events[i].name);
  }
  set_operator(L, "less", GAMECALC_LESS, operate);
  set_operator(L, "at_most", GAMECALC_AT_MOST, operate);
  lua_setfield(L, native, "operators");
  lua_setfield(L, native, "FORMULA");
  luaL_setfuncs(L, functions, 0);
  set_operator(L, "percent", GAMECALC_PERCENT, operate);
  set_operator(L, "ticks", GAMECALC_TICKS, operate);
}
