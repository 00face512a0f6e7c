/* What a descent and the rounding after it share. The point is the programme's origin. */
#ifndef GAMECALC_DESCENT_H
#define GAMECALC_DESCENT_H

#include "search.h"

typedef struct {
  bool fixed;        /* on a setting, and so played exactly */
  double saved;      /* the value to go back to */
  double ended;      /* where the last descent ended */
  double coarseness; /* the most that one step of it can cost in any row */
} gamecalc_coordinate;

enum { GAMECALC_FACET_SLOPES = 48 };

/* Another linear piece of a row's slack. */
typedef struct {
  int32_t row, count; /* of its slopes */
  double slack;       /* where every column is 0 */
} gamecalc_facet;

typedef struct gamecalc_descent {
  gamecalc_coordinate *coordinates; /* by column */
  int32_t row_count;                /* the programme's further rows are facets */
  int32_t *sides, *scenarios;       /* by row */
  double *promised;                 /* by row: the least slack that the last answer should leave */
  int32_t *first_rows;              /* by scenario */
  double *cushions;                 /* by side: what an estimate has been seen to overstate */
  int32_t *order;                   /* of columns, for rounding */
  gamecalc_facet *facets;           /* the latest, in a ring */
  gamecalc_slope *facet_slopes;
  int32_t facets_made, facet_capacity;
} gamecalc_descent;

static inline gamecalc_dial *gamecalc_dial_of(const gamecalc_search *search, int32_t column) {
  return &search->dials[search->goal->parameters.items[column]];
}

/* Starts from the dials' setting, with slopes and full prices. */
void gamecalc_set_out(gamecalc_search *search);

/* Whether its settings are tried one by one, as it has no slope. */
bool gamecalc_is_tried(const gamecalc_dial *dial);

/* Moves the point along one column. A fixed one goes to the nearest setting. */
void gamecalc_place(gamecalc_search *search, int32_t column, double value);

/* Moves it to the programme's answer. */
void gamecalc_take_answer(gamecalc_search *search);

/* Sets each row's slack at the point. Returns the distance, plus the price of what falls short. */
double gamecalc_measure(gamecalc_search *search);

/* Bounds each column to a share of its range around the point, but to no less than so many steps.
 */
void gamecalc_trust(gamecalc_search *search, double radius, double steps);

double gamecalc_row_slack(gamecalc_search *search, int32_t row);

/* Moves the point a little along a column, to take differences. Returns how far. */
double gamecalc_nudge(gamecalc_search *search, int32_t column);

/* Measures the slopes at the point. */
void gamecalc_linearise(gamecalc_search *search);

/* Starts the programme on the slopes and the facets. */
void gamecalc_restart(gamecalc_search *search, double foresight);

/* facets.c */

/* Keeps the pieces at the point of the rows that cost at least so much more than was promised.
 * Returns whether there are any. */
bool gamecalc_learn_facets(gamecalc_search *search, double least_price);
void gamecalc_add_facet_rows(gamecalc_search *search);
void gamecalc_measure_facets(gamecalc_search *search);

#endif
