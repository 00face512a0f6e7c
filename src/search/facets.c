/* A slack is often the least of several linear pieces: a fight's worst stretch, or a `min`. Slopes
 * show only the piece at the point, so a step runs into the next, and steps would zigzag along the
 * ridge between them. Each piece that a step runs into is kept as a row of its own. */
#include <math.h>

#include "descent.h"

static gamecalc_slope *slopes_of(const gamecalc_descent *descent, int32_t facet) {
  return descent->facet_slopes + (ptrdiff_t)facet * GAMECALC_FACET_SLOPES;
}

static void add_facet(gamecalc_search *search, int32_t row) {
  gamecalc_programme *lp = &search->lp;
  gamecalc_descent *descent = search->descent;
  int32_t number = descent->facets_made++ % descent->facet_capacity;
  gamecalc_facet *facet = &descent->facets[number];
  *facet = (gamecalc_facet){.row = row, .slack = lp->rows[row].slack};
  GAMECALC_EACH(parameter, search->wishes[descent->scenarios[row]].parameters) {
    int32_t column = search->dials[parameter].column;
    double origin = lp->columns[column].origin, change = gamecalc_nudge(search, column);
    double slope =
        change == 0 ? 0 : (gamecalc_row_slack(search, row) - lp->rows[row].slack) / change;
    gamecalc_place(search, column, origin);
    if (slope == 0 || !isfinite(slope)) continue;
    slopes_of(descent, number)[facet->count++] = (gamecalc_slope){row, column, slope};
    facet->slack -= slope * origin;
  }
}

bool gamecalc_learn_facets(gamecalc_search *search, double least_price) {
  const gamecalc_descent *descent = search->descent;
  int32_t learnt = 0;
  for (int32_t row = 0; row < descent->row_count && 2 * learnt < descent->facet_capacity; row++) {
    double paid =
        search->lp.rows[row].price * (descent->promised[row] - search->lp.rows[row].slack);
    bool small = search->wishes[descent->scenarios[row]].parameters.count <= GAMECALC_FACET_SLOPES;
    if (!small || search->lp.rows[row].slack >= 0 || paid < least_price) continue;
    add_facet(search, row);
    learnt++;
  }
  return learnt > 0;
}

/* A piece is never below the slack itself. One that seems to be has gone out of date. */
void gamecalc_measure_facets(gamecalc_search *search) {
  gamecalc_programme *lp = &search->lp;
  const gamecalc_descent *descent = search->descent;
  for (int32_t number = 0; number < lp->row_count - descent->row_count; number++) {
    const gamecalc_facet *facet = &descent->facets[number];
    const gamecalc_slope *slopes = slopes_of(descent, number);
    double slack = facet->slack;
    for (int32_t i = 0; i < facet->count; i++)
      slack += slopes[i].slope * lp->columns[slopes[i].column].origin;
    lp->rows[descent->row_count + number].slack = fmax(slack, fmax(lp->rows[facet->row].slack, 0));
  }
}

void gamecalc_add_facet_rows(gamecalc_search *search) {
  gamecalc_programme *lp = &search->lp;
  gamecalc_descent *descent = search->descent;
  while (lp->slope_count > 0 && lp->slopes[lp->slope_count - 1].row >= descent->row_count)
    lp->slope_count--;
  lp->row_count = descent->row_count;
  for (int32_t number = 0; number < GAMECALC_MIN(descent->facets_made, descent->facet_capacity);
       number++) {
    const gamecalc_facet *facet = &descent->facets[number];
    const gamecalc_slope *slopes = slopes_of(descent, number);
    for (int32_t i = 0; i < facet->count; i++)
      gamecalc_add_slope(lp, lp->row_count, slopes[i].column, slopes[i].slope);
    descent->scenarios[lp->row_count] = descent->scenarios[facet->row];
    lp->rows[lp->row_count++].price = lp->rows[facet->row].price;
  }
  gamecalc_measure_facets(search);
}
