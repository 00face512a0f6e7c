#include "programme.h"

#include <math.h>

#define ROUNDING 1e-14

void gamecalc_clear_programme(gamecalc_programme *lp, int32_t columns) {
  lp->column_count = columns;
  lp->row_count = 0;
  lp->slope_count = 0;
}

gamecalc_lp_row *gamecalc_add_row(gamecalc_programme *lp, int32_t slopes) {
  GAMECALC_GROW(lp->host, lp->rows, lp->row_capacity, lp->row_count + 1);
  GAMECALC_GROW(lp->host, lp->slopes, lp->slope_capacity, lp->slope_count + slopes + 1);
  gamecalc_lp_row *row = &lp->rows[lp->row_count++];
  *row = (gamecalc_lp_row){.first = lp->slope_count, .end = lp->slope_count + slopes};
  lp->slope_count = row->end;
  return row;
}

/* A column's share of the bound, at one value. */
static double share_at(const gamecalc_column *column, double x) {
  return column->cost * fabs(x - column->target) - column->pull * (x - column->origin);
}

static double cheapest_value(const gamecalc_column *column) {
  if (fabs(column->pull) > column->cost) return column->pull > 0 ? column->high : column->low;
  return GAMECALC_MIN(GAMECALC_MAX(column->target, column->low), column->high);
}

double gamecalc_programme_bound(gamecalc_programme *lp) {
  double bound = 0, size = 0;
  for (int32_t i = 0; i < lp->column_count; i++)
    lp->columns[i].pull = lp->columns[i].tension = 0;
  for (int32_t number = 0; number < lp->row_count; number++) {
    const gamecalc_lp_row *row = &lp->rows[number];
    if (!(row->dual > 0)) continue;
    bound -= row->dual * row->slack;
    size += row->dual * fabs(row->slack);
    for (int64_t i = row->first; i < row->end; i++) {
      gamecalc_column *column = &lp->columns[lp->slopes[i].index];
      column->pull += row->dual * lp->slopes[i].value;
      column->tension += row->dual * fabs(lp->slopes[i].value);
    }
  }
  for (int32_t i = 0; i < lp->column_count; i++) {
    const gamecalc_column *column = &lp->columns[i];
    bound += share_at(column, cheapest_value(column));
    size += column->tension * (column->high - column->low);
  }
  return bound - ROUNDING * (size + fabs(bound));
}

/* The share bends only at the target. */
double gamecalc_affordable(const gamecalc_column *column, double end, double allowance) {
  double from = cheapest_value(column), most = share_at(column, from) + allowance;
  if (share_at(column, end) <= most) return end;
  bool bends = (column->target - from) * (end - column->target) > 0;
  if (bends && share_at(column, column->target) <= most)
    from = column->target;
  else if (bends)
    end = column->target;
  double start = share_at(column, from);
  return from + (end - from) * (most - start) / (share_at(column, end) - start);
}
