/* What the exact search and its choice of cuts share. */
#ifndef GAMECALC_PROOF_H
#define GAMECALC_PROOF_H

#include "search.h"

/* Settings of one parameter, both ends included. */
typedef struct {
  int64_t low, high;
} gamecalc_interval;

enum { GAMECALC_DEPTH_MAX = 1000 };

typedef struct gamecalc_proof {
  gamecalc_set free;      /* the parameters that are the programme's columns */
  int32_t *columns;       /* by parameter; -1 if it is not free */
  gamecalc_interval *box; /* by column */
  gamecalc_interval *saved[GAMECALC_DEPTH_MAX];
  int32_t *open;      /* scenarios; those still in doubt over the box come first */
  int32_t *scenarios; /* by row */
  gamecalc_part *parts;
  int32_t column_capacity;
  int64_t *start;        /* by parameter: where those that are not free stay */
  double fixed_distance; /* of those */
  double tolerance;      /* no two distances that differ are closer */
  int64_t boxes;         /* visited so far */
  int64_t end;           /* of the effort */
  bool any, stopped, too_close;
} gamecalc_proof;

static inline const gamecalc_settings *gamecalc_settings_at(const gamecalc_search *search,
                                                            int32_t column) {
  return &search->dials[search->proof->free.items[column]].settings;
}

/* A linear bound on a side's slack over the box. Returns false if the side holds all over it. */
bool gamecalc_bound_side(gamecalc_search *search, int32_t scenario, int32_t side,
                         gamecalc_sum *sum);

/* The box is cut between this setting of a column and the next. */
typedef struct {
  int32_t column;
  int64_t below;
} gamecalc_cut;

/* The dials are on the settings nearest the programme's answer, where `failing` fails, or is -1.
 * The cut's column is -1 if the box is a single setting. */
gamecalc_cut gamecalc_choose_cut(gamecalc_search *search, int32_t failing);

#endif
