/* The one linear programme that the search solves. Over columns x, each within its bounds, it
 * minimises
 *
 *     the sum of cost * |x - target|  +  the sum of price * (what each row falls short by),
 *
 * where a row is: slack + the sum of slope * (x - origin) >= 0. */
#ifndef GAMECALC_SIMPLEX_H
#define GAMECALC_SIMPLEX_H

#include "../model/host.h"

typedef struct {
  double low, high, origin, target, cost;
  double x;       /* the answer */
  double pull;    /* the sum of dual * slope, once the bound is asked for */
  double tension; /* the same without signs */
  double unit;    /* the solver's own measure of the column */
} gamecalc_column;

typedef struct {
  double slack, price;
  double dual;        /* the answer: what more slack is worth, from 0 to the price */
  double left;        /* and its slack there */
  int32_t first, end; /* its slopes, once the programme is started */
} gamecalc_lp_row;

typedef struct {
  int32_t row, column;
  double slope;
} gamecalc_slope;

typedef struct {
  gamecalc_host *host;
  gamecalc_column *columns;
  gamecalc_lp_row *rows;
  gamecalc_slope *slopes;
  int32_t column_count, row_count;
  int64_t slope_count, slope_capacity;
  double objective;

  /* The solver's own. */
  struct gamecalc_plane *planes;
  gamecalc_slope *scaled;
  int32_t plane_count, *basis;
  char *backup; /* of the planes, the basis and the inverse */
  double *inverse, *point, *direction;
} gamecalc_programme;

void gamecalc_open_programme(gamecalc_programme *lp, gamecalc_host *host, int32_t columns,
                             int32_t rows);

/* In any order. To start again, set the counts to 0. */
void gamecalc_add_slope(gamecalc_programme *lp, int32_t row, int32_t column, double slope);

/* Takes in the slopes, prices and costs. A row is left out if, within the bounds, it cannot lose
 * `1 / foresight` of its slack. */
void gamecalc_start_programme(gamecalc_programme *lp, double foresight);

/* Goes on from the last answer. Slacks, origins and bounds may have changed since. */
void gamecalc_solve_programme(gamecalc_programme *lp);

/* The same, but it gives up, with no answer, once the objective is sure to reach `cutoff`. Unless
 * it returns true, the next solve starts where this one did. */
bool gamecalc_try_programme(gamecalc_programme *lp, double cutoff);

/* No x within the bounds that meets every row costs less. It holds for any duals, so it does not
 * rest on the solver's accuracy. */
double gamecalc_programme_bound(gamecalc_programme *lp);

/* Narrows a column's bounds to where that bound rises by no more than `allowance`. */
void gamecalc_affordable(const gamecalc_column *column, double allowance, double *low,
                         double *high);

#endif
