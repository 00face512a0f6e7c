/* The prover's own state, which is mostly the box of settings that it is looking at. */
#ifndef GAMECALC_BOX_H
#define GAMECALC_BOX_H

#include "goal.h"
#include "programme.h"

/* Settings of one parameter, both ends included. */
typedef struct {
  int64_t low, high;
} gamecalc_interval;

/* What the prover notes of a scenario. */
typedef struct {
  bool blamed;       /* it was needed to rule something out */
  int64_t useful_at; /* the box for which its rows last mattered */
  double miss;       /* at the setting last tried */
} gamecalc_note;

typedef struct gamecalc_prover {
  gamecalc_goal *goal;
  gamecalc_interval *box; /* by column */
  int32_t *open;          /* scenarios; those still in doubt over the box come first */
  gamecalc_note *notes;   /* by scenario */
  int64_t boxes;          /* visited so far */
  double tolerance;       /* no two costs that differ are closer */
  bool too_close;         /* some setting was ruled out only by the error bound of odds */

  gamecalc_programme lp;
  int32_t *row_scenarios;
  gamecalc_part *parts;
  int32_t part_capacity;
  int64_t row_capacity;

  gamecalc_interval *stack; /* the box at each depth */
  int64_t stack_capacity;
  gamecalc_set blamed;
  int64_t end; /* of the effort */
  bool any, stopped;
} gamecalc_prover;

/* bounds.c */

/* The total cost that an answer has to stay within. */
double gamecalc_budget(const gamecalc_prover *prover);

/* Whether a scenario's rows are in the programme. */
bool gamecalc_has_rows(const gamecalc_prover *prover, int32_t scenario);

/* A linear bound on a side's slack over the box. Returns false if the side holds all over it. */
bool gamecalc_bound_side(gamecalc_prover *prover, int32_t side, gamecalc_sum *sum);

/* Narrows the box, drops from the first `count` open scenarios those that hold all over it, and
 * solves the programme. Returns a lower bound on the total cost, or infinity if nothing is left. */
double gamecalc_tighten(gamecalc_prover *prover, int32_t *count);

/* cuts.c */

/* The box is cut between this setting of a column and the next. */
typedef struct {
  int32_t column;
  int64_t below;
} gamecalc_cut;

/* The search is at the setting nearest the programme's answer, where `failing` fails, or is -1. The
 * cut's column is -1 if the box is a single setting. */
gamecalc_cut gamecalc_choose_cut(gamecalc_prover *prover, int32_t failing);

#endif
