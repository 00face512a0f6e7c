/* The point of a descent, and the linear programme around it. */
#include <math.h>

#include "descent.h"

/* What a row's shortfall costs, as a multiple of the cheapest move that would make it up. */
#define PRICE 100.0

/* A rigid parameter with so few settings is tried at each, and has no slope. */
enum { FEW_SETTINGS = 32 };

void gamecalc_open_descent(gamecalc_search *search, int32_t columns, int32_t rows) {
  gamecalc_host *host = search->host;
  const gamecalc_model *model = &search->point->model;
  gamecalc_descent *descent = GAMECALC_NEW(host, gamecalc_descent, 1);
  descent->coordinates = GAMECALC_NEW(host, gamecalc_coordinate, columns);
  descent->order = GAMECALC_NEW(host, int32_t, columns);
  descent->sides = GAMECALC_NEW(host, int32_t, rows);
  descent->scenarios = GAMECALC_NEW(host, int32_t, rows);
  descent->promised = GAMECALC_NEW(host, double, rows);
  descent->facets = GAMECALC_NEW(host, gamecalc_facet, gamecalc_facet_room(columns));
  descent->facet_slopes =
      GAMECALC_NEW(host, gamecalc_slope, gamecalc_facet_room(columns) * GAMECALC_FACET_SLOPES);
  descent->first_rows = GAMECALC_NEW(host, int32_t, model->scenario_count);
  descent->cushions = GAMECALC_NEW(host, double, 2 * model->condition_count);
  search->descent = descent;
}

bool gamecalc_is_tried(const gamecalc_dial *dial) {
  return dial->rigid && dial->settings.count <= FEW_SETTINGS;
}

static double first_value(const gamecalc_dial *dial) {
  return gamecalc_setting(&dial->settings, 0);
}

static double last_value(const gamecalc_dial *dial) {
  return gamecalc_setting(&dial->settings, dial->settings.count - 1);
}

void gamecalc_place(gamecalc_search *search, int32_t column, double value) {
  int32_t parameter = search->goal->parameters.items[column];
  const gamecalc_dial *dial = &search->dials[parameter];
  if (search->descent->coordinates[column].fixed) {
    gamecalc_move(search, parameter, gamecalc_nearest_setting(&dial->settings, value));
    value = gamecalc_setting(&dial->settings, dial->at);
  } else {
    gamecalc_set_value(search->point, parameter, value, GAMECALC_LOOSE);
  }
  search->lp.columns[column].origin = value;
}

void gamecalc_take_answer(gamecalc_search *search) {
  for (int32_t row = 0; row < search->descent->row_count; row++)
    search->descent->promised[row] = GAMECALC_MIN(search->lp.rows[row].left, 0);
  for (int32_t column = 0; column < search->lp.column_count; column++)
    gamecalc_place(search, column, search->lp.columns[column].x);
}

double gamecalc_row_slack(gamecalc_search *search, int32_t row) {
  gamecalc_view *view = search->point;
  int32_t side = search->descent->sides[row];
  double margin = gamecalc_margin_needed(view, search->descent->scenarios[row], search->margin);
  double slack = gamecalc_slack(view, side, margin);
  gamecalc_term subject = gamecalc_condition_of(&view->model, side)->subject;
  if (gamecalc_scope_of(view, subject) == GAMECALC_LOOSE) slack -= search->descent->cushions[side];
  return slack;
}

double gamecalc_measure(gamecalc_search *search) {
  gamecalc_programme *lp = &search->lp;
  double merit = 0;
  for (const gamecalc_column *column = lp->columns; column < lp->columns + lp->column_count;
       column++)
    merit += column->cost * fabs(column->origin - column->target);
  for (int32_t number = 0; number < search->descent->row_count; number++) {
    gamecalc_lp_row *row = &lp->rows[number];
    row->slack = gamecalc_row_slack(search, number);
    if (isnan(row->slack)) row->slack = -PRICE / row->price; /* invalid: as bad as a whole range */
    merit += row->price * GAMECALC_MAX(-row->slack, 0);
  }
  gamecalc_measure_facets(search);
  return merit;
}

void gamecalc_trust(gamecalc_search *search, double radius, double steps) {
  for (int32_t number = 0; number < search->lp.column_count; number++) {
    gamecalc_column *column = &search->lp.columns[number];
    const gamecalc_dial *dial = gamecalc_dial_of(search, number);
    double reach = fmax(radius * (last_value(dial) - first_value(dial)),
                        steps * gamecalc_multiple(&dial->settings, 1));
    if (gamecalc_is_tried(dial)) reach = 0;
    column->low = fmax(column->origin - reach, first_value(dial));
    column->high = fmin(column->origin + reach, last_value(dial));
  }
}

double gamecalc_nudge(gamecalc_search *search, int32_t column) {
  const gamecalc_dial *dial = gamecalc_dial_of(search, column);
  if (gamecalc_is_tried(dial)) return 0;
  double value = search->lp.columns[column].origin;
  double step = gamecalc_multiple(&dial->settings, 1);
  double size = fmin(last_value(dial) - first_value(dial), fmax(fabs(value), 100 * step));
  double nudge = dial->rigid ? fmax(size / 100, step) : fmax(size / 1e4, fabs(value) / 1e12);
  gamecalc_place(search, column, value + nudge <= last_value(dial) ? value + nudge : value - nudge);
  return search->lp.columns[column].origin - value;
}

static void add_slopes(gamecalc_search *search, int32_t column) {
  gamecalc_programme *lp = &search->lp;
  const gamecalc_descent *descent = search->descent;
  const gamecalc_dial *dial = gamecalc_dial_of(search, column);
  double origin = lp->columns[column].origin;
  double change = gamecalc_nudge(search, column);
  GAMECALC_EACH(scenario, dial->scenarios) {
    if (!search->wishes[scenario].wanted) continue;
    for (int32_t row = descent->first_rows[scenario];
         row < descent->row_count && descent->scenarios[row] == scenario; row++) {
      double slope = (gamecalc_row_slack(search, row) - lp->rows[row].slack) / change;
      if (slope != 0 && isfinite(slope)) gamecalc_add_slope(lp, row, column, slope);
    }
  }
  gamecalc_place(search, column, origin);
}

/* A row with no slope is priced as if its whole scale took a whole range to make up. */
static void set_row_prices(gamecalc_search *search) {
  gamecalc_programme *lp = &search->lp;
  double dearest = 0;
  GAMECALC_EACH(parameter, search->goal->parameters)
  dearest = fmax(dearest, search->point->model.parameters[parameter].weight);
  for (int32_t row = 0; row < lp->row_count; row++)
    lp->rows[row].price = INFINITY;
  for (int32_t i = 0; i < lp->slope_count; i++) {
    const gamecalc_slope *slope = &lp->slopes[i];
    const gamecalc_dial *dial = gamecalc_dial_of(search, slope->column);
    double per_range = fabs(slope->slope) * (last_value(dial) - first_value(dial));
    lp->rows[slope->row].price = fmin(lp->rows[slope->row].price, PRICE * dearest / per_range);
  }
  for (int32_t row = 0; row < lp->row_count; row++)
    if (lp->rows[row].price == INFINITY)
      lp->rows[row].price =
          PRICE * dearest / gamecalc_scale(search->point, search->descent->sides[row]);
}

void gamecalc_linearise(gamecalc_search *search) {
  gamecalc_programme *lp = &search->lp;
  lp->slope_count = 0;
  for (int32_t column = 0; column < lp->column_count; column++)
    if (!gamecalc_is_tried(gamecalc_dial_of(search, column))) add_slopes(search, column);
}

void gamecalc_restart(gamecalc_search *search, double foresight) {
  gamecalc_add_facet_rows(search);
  gamecalc_start_programme(&search->lp, foresight);
}

void gamecalc_set_out(gamecalc_search *search) {
  gamecalc_programme *lp = &search->lp;
  gamecalc_descent *descent = search->descent;
  const gamecalc_model *model = &search->point->model;
  lp->column_count = search->goal->parameters.count;
  for (int32_t column = 0; column < lp->column_count; column++) {
    const gamecalc_dial *dial = gamecalc_dial_of(search, column);
    lp->columns[column] =
        (gamecalc_column){.target = dial->settings.today_value, .cost = dial->cost};
    descent->coordinates[column].fixed = dial->rigid;
    gamecalc_place(search, column, gamecalc_setting(&dial->settings, dial->at));
  }
  lp->row_count = 0;
  GAMECALC_EACH(scenario, search->goal->scenarios) {
    gamecalc_scenario run = model->scenarios[scenario];
    descent->first_rows[scenario] = lp->row_count;
    for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
      if (search->needless[side]) continue;
      descent->sides[lp->row_count] = side;
      descent->scenarios[lp->row_count] = scenario;
      lp->rows[lp->row_count++].price = 1;
    }
  }
  descent->row_count = lp->row_count;
  descent->facets_made = 0;
  descent->facet_capacity = gamecalc_facet_room(lp->column_count);
  gamecalc_measure(search);
  gamecalc_linearise(search);
  set_row_prices(search);
}
