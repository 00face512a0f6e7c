/* Formulas: the nodes of a model, as a script holds them. */
#ifndef GAMECALC_FORMULA_H
#define GAMECALC_FORMULA_H

#include "lua_host.h"

#define GAMECALC_FORMULA "gamecalc.formula"

/* Its user value is its model's anchors. */
typedef struct {
  gamecalc_model_object *owner;
  gamecalc_term term;
} gamecalc_formula;

/* A builder is a host whose anchors are a model's. This one is for the model at an index. */
void gamecalc_enter_model(gamecalc_lua_host *builder, lua_State *L, int index);

gamecalc_term gamecalc_build(gamecalc_lua_host *builder, gamecalc_draft draft);
gamecalc_term gamecalc_build_number(gamecalc_lua_host *builder, double number);
gamecalc_term gamecalc_build_operation(gamecalc_lua_host *builder, gamecalc_opcode opcode,
                                       gamecalc_term a, gamecalc_term b);

/* Enters the model of the first formula among the arguments. Returns false if there is none. */
bool gamecalc_enter_any(gamecalc_lua_host *builder, lua_State *L);

/* Reads a number, or a formula of the builder's model. */
gamecalc_term gamecalc_check_term(gamecalc_lua_host *builder, int index, const char *name);

/* As a number, if it is one. */
void gamecalc_push_term(gamecalc_lua_host *builder, gamecalc_term term);

/* Pushes and returns a formula as it was written, cut short if it is long. */
const char *gamecalc_describe_term(gamecalc_lua_host *builder, gamecalc_term term);

/* Adds its functions to the table on top of the stack. */
void gamecalc_open_formula(lua_State *L);

/* See gamecalc_make_whole. */
static inline void gamecalc_want_whole(gamecalc_lua_host *builder, gamecalc_term term) {
  builder->owner->revision += gamecalc_make_whole(&builder->owner->model, &builder->host, term);
}

#endif
