/* The one linear programme that the search solves. Over columns x, each within its bounds, it
 * minimises
 *
 *     the sum of cost * |x - target|  +  the sum of price * (what each row falls short by),
 *
 * where a row is: slack + the sum of slope * (x - origin) >= 0. */
#ifndef GAMECALC_PROGRAMME_H
#define GAMECALC_PROGRAMME_H

#include "inverse.h"

typedef struct {
  double low, high, origin, target, cost;
  double x;       /* the answer */
  double pull;    /* the sum of dual * slope, once the bound is asked for */
  double tension; /* the same without signs */
} gamecalc_column;

typedef struct {
  double slack, price;
  double dual;        /* the answer: what more slack is worth, from 0 to the price */
  int64_t first, end; /* its slopes, each indexed by a column of its own */
} gamecalc_lp_row;

typedef struct {
  gamecalc_host *host;
  gamecalc_column *columns;
  gamecalc_lp_row *rows;
  gamecalc_entry *slopes;
  int32_t column_count, row_count;
  int64_t slope_count, row_capacity, slope_capacity;
  double objective; /* the answer */
  struct gamecalc_simplex *simplex;
} gamecalc_programme;

/* simplex.c */

/* With room for so many columns. */
void gamecalc_open_programme(gamecalc_programme *lp, gamecalc_host *host, int32_t columns);

/* Takes in the slopes, prices and costs, with every column at its target. */
void gamecalc_start_programme(gamecalc_programme *lp);

/* Warm start: takes in new slopes, prices and costs for the same rows, and keeps the basis. */
void gamecalc_update_programme(gamecalc_programme *lp);

/* Goes on from the last answer. Slacks, origins and bounds may have changed since. Returns false,
 * with no answer, once the objective is sure to reach `cutoff`. */
bool gamecalc_solve_programme(gamecalc_programme *lp, double cutoff);

/* programme.c */

/* Leaves so many columns, and no rows. */
void gamecalc_clear_programme(gamecalc_programme *lp, int32_t columns);

/* Adds a row with so many slopes, which are then filled in. */
gamecalc_lp_row *gamecalc_add_row(gamecalc_programme *lp, int32_t slopes);

/* The Lagrangian bound: no x within the bounds that meets every row costs less. It holds for any
 * duals, so it does not rest on the solver's accuracy. */
double gamecalc_programme_bound(gamecalc_programme *lp);

/* Reduced-cost fixing: how far towards `end` a column can go while that bound rises by no more than
 * `allowance`. */
double gamecalc_affordable(const gamecalc_column *column, double end, double allowance);

#endif
