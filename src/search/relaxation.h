/* The continuous relaxation of a goal: a point that may lie between settings, where nothing is
 * rounded, and the linear programme around it. The point is the programme's origin. Each side of a
 * scenario is a row, and the merit is the cost plus a price on what the rows fall short by. */
#ifndef GAMECALC_RELAXATION_H
#define GAMECALC_RELAXATION_H

#include "goal.h"
#include "programme.h"

typedef struct {
  gamecalc_goal *goal;
  gamecalc_programme lp;
  bool *fixed; /* by column: it is on a setting, and so is played exactly */

  struct gamecalc_block *blocks; /* by scenario */
  struct gamecalc_side *sides;   /* by row */
  int64_t side_capacity;
  double *saved; /* by column */
} gamecalc_relaxation;

void gamecalc_open_relaxation(gamecalc_relaxation *self, gamecalc_search *search);

/* Starts from the search's setting, with slopes and full prices. A row's room is the share of a
 * range by which its most telling parameter would break it, and each is asked for `room`. */
void gamecalc_relax(gamecalc_relaxation *self, gamecalc_goal *goal, double room);

/* Whether a parameter's settings are tried one by one, as it has no slope. */
bool gamecalc_is_discrete(const gamecalc_movable *movable);

/* Moves the point along one column. A fixed one goes to the nearest setting. */
void gamecalc_place(gamecalc_relaxation *self, int32_t column, double value);

/* Fixes a column for good, so that what depends on it alone now rounds. */
void gamecalc_fix(gamecalc_relaxation *self, int32_t column);

/* Moves the point to the programme's answer. */
void gamecalc_take_answer(gamecalc_relaxation *self);

void gamecalc_save_point(gamecalc_relaxation *self);
void gamecalc_restore_point(gamecalc_relaxation *self);

/* Brings the rows' slacks up to date. Returns the merit. */
double gamecalc_measure(gamecalc_relaxation *self);

/* Whether a fixed column would leave every row as it is, were it at another setting. */
bool gamecalc_is_level(gamecalc_relaxation *self, int32_t column, int64_t setting);

/* Brings the slopes up to date, at a point that has been measured. */
void gamecalc_linearise(gamecalc_relaxation *self);

/* Bounds each column to a share of its range around the point, but to no less than so many steps.
 */
void gamecalc_trust(gamecalc_relaxation *self, double radius, double steps);

/* The price that is paid for the rows of a column's users. */
double gamecalc_penalty_near(const gamecalc_relaxation *self, int32_t column);

/* diving.c: turns the point into a setting. `order` has room for each column. */
void gamecalc_dive(gamecalc_relaxation *self, gamecalc_entry *order);

#endif
