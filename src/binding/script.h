/* What lets the readers of the plain calls read a scenario too. */
#ifndef GAMECALC_SCRIPT_H
#define GAMECALC_SCRIPT_H

#include "formula.h"

typedef struct gamecalc_script {
  gamecalc_lua_host *builder;
  gamecalc_model *model;
  double tick; /* in seconds; 0 if the suite has none */
  int checks;  /* the stack index of a list of what the formulas have to satisfy */
  int seen;    /* and of a set that keeps that list free of repeats */
} gamecalc_script;

/* Returns false outside a scenario, and for a value that is no formula. */
bool gamecalc_read_formula(lua_State *L, int index, const gamecalc_place *place, const char *key,
                           gamecalc_term *term);

/* Notes a condition on an input, as {low, subject, high, role, place, timed}. */
void gamecalc_require(lua_State *L, const gamecalc_place *place, const char *key,
                      gamecalc_condition condition, bool timed);

/* By gamecalc_role. */
extern const char *const gamecalc_role_names[];

#endif
