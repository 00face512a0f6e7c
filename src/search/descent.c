/* Sequential linear programming on the unrounded model. It only guides: whatever it finds is
 * played on the exact model before it counts. */
#include "descent.h"

#include <math.h>

#define FIRST_RADIUS 0.25
#define ENOUGH_GAIN 5e-4 /* a step that promises a smaller share of the merit is not taken */
#define ROUGH_GAIN 1e-2
#define THOROUGH_EFFORT (50 * GAMECALC_MILLISECOND)
#define THOROUGH_GAIN 0.05
#define PRICE_RISE 6
#define FORESIGHT 1.5

enum { NEAR_SETTINGS = 2, STEPS_MAX = 30, CORRECTIONS = 3, PASSES_MAX = 4 };
enum { THOROUGH_SETTINGS = 8 };

static void save_point(gamecalc_search *search) {
  for (int32_t column = 0; column < search->lp.column_count; column++)
    search->descent->coordinates[column].saved = search->lp.columns[column].origin;
}

static void restore_point(gamecalc_search *search) {
  for (int32_t column = 0; column < search->lp.column_count; column++)
    gamecalc_place(search, column, search->descent->coordinates[column].saved);
  gamecalc_measure(search);
}

/* Goes to the programme's answer. Curves leave rows a little short there, so it is solved again
 * from there, on the same slopes, until the merit is under `wanted`. Returns the merit. */
static double follow(gamecalc_search *search, double wanted) {
  for (int corrections = 0;; corrections++) {
    gamecalc_take_answer(search);
    double merit = gamecalc_measure(search);
    if (merit <= wanted || corrections == CORRECTIONS) return merit;
    if (!gamecalc_try_programme(&search->lp, wanted)) return merit;
  }
}

/* Takes steps within a region of trust until none promises enough. Returns the merit. */
static double settle(gamecalc_search *search, double merit, double enough) {
  double radius = FIRST_RADIUS;
  for (int steps = 0; steps < STEPS_MAX; steps++) {
    gamecalc_solve_programme(&search->lp);
    double promised = merit - search->lp.objective;
    if (!(promised > enough * merit)) break;
    save_point(search);
    double reached = follow(search, merit - 0.7 * promised);
    bool accepted = reached < merit - 0.05 * promised;
    bool poor = reached > merit - 0.3 * promised;
    if (poor) radius /= gamecalc_learn_facets(search, 0.1 * promised) ? 2 : 4;
    if (reached <= merit - 0.7 * promised) radius = fmin(2 * radius, 1);
    if (accepted)
      merit = reached;
    else
      restore_point(search);
    gamecalc_trust(search, radius, 0);
    if (accepted) gamecalc_linearise(search);
    gamecalc_restart(search, FORESIGHT);
  }
  return merit;
}

/* Starts the programme at the point, on new slopes or on the old. Returns the merit. */
static double start_afresh(gamecalc_search *search, bool new_slopes) {
  double merit = gamecalc_measure(search);
  gamecalc_trust(search, FIRST_RADIUS, 0);
  if (new_slopes) gamecalc_linearise(search);
  gamecalc_restart(search, new_slopes ? FORESIGHT : 2 * FORESIGHT);
  return merit;
}

static bool falls_short(const gamecalc_search *search, const gamecalc_dial *dial) {
  for (int32_t row = 0; row < search->descent->row_count; row++) {
    if (search->lp.rows[row].slack * search->lp.rows[row].price > -ENOUGH_GAIN) continue;
    GAMECALC_EACH(parameter, search->wishes[search->descent->scenarios[row]].parameters)
    if (&search->dials[parameter] == dial) return true;
  }
  return false;
}

/* Tries other settings of one parameter, with the rest free to follow. Returns the merit. */
static double try_settings(gamecalc_search *search, int32_t number, double merit) {
  gamecalc_column *column = &search->lp.columns[number];
  const gamecalc_dial *dial = gamecalc_dial_of(search, number);
  int64_t start = dial->at,
          reach = falls_short(search, dial) ? dial->settings.count : NEAR_SETTINGS;
  int64_t last = GAMECALC_MIN(start + reach, dial->settings.count - 1);
  for (int64_t setting = GAMECALC_MAX(start - reach, 0); setting <= last; setting++) {
    double value = gamecalc_setting(&dial->settings, setting), wanted = merit * (1 - ENOUGH_GAIN);
    if (setting == start || column->cost * fabs(value - column->target) >= merit) continue;
    save_point(search);
    gamecalc_place(search, number, value);
    column->low = column->high = value;
    gamecalc_measure(search);
    double reached =
        gamecalc_try_programme(&search->lp, wanted) ? follow(search, wanted) : INFINITY;
    if (reached < wanted)
      merit = reached;
    else
      restore_point(search);
    column->low = column->high = column->origin;
  }
  return merit;
}

/* Tries settings on either side, the nearest first, with slopes of their own. Returns the merit. */
static double try_thoroughly(gamecalc_search *search, int32_t number, double merit, int64_t end) {
  const gamecalc_dial *dial = gamecalc_dial_of(search, number);
  gamecalc_coordinate *all = search->descent->coordinates;
  const int64_t start = dial->at;
  for (int64_t i = 1; (i + 1) / 2 <= THOROUGH_SETTINGS && falls_short(search, dial); i++) {
    int64_t setting = start + (i % 2 ? (i + 1) / 2 : -i / 2);
    if (setting < 0 || setting >= dial->settings.count || gamecalc_effort(search) > end) continue;
    for (int32_t column = 0; column < search->lp.column_count; column++)
      all[column].ended = search->lp.columns[column].origin;
    gamecalc_place(search, number, gamecalc_setting(&dial->settings, setting));
    double reached = start_afresh(search, true);
    reached = settle(search, reached, THOROUGH_GAIN);
    if (reached < merit * (1 - THOROUGH_GAIN)) {
      merit = reached;
      continue;
    }
    for (int32_t column = 0; column < search->lp.column_count; column++)
      gamecalc_place(search, column, all[column].ended);
    gamecalc_measure(search);
  }
  return merit;
}

static void note_strain(gamecalc_search *search) {
  gamecalc_programme *lp = &search->lp;
  gamecalc_solve_programme(lp);
  GAMECALC_EACH(scenario, search->goal->scenarios)
  search->wishes[scenario].strain = search->wishes[scenario].shortfall = 0;
  for (int32_t number = 0; number < lp->row_count; number++) {
    const gamecalc_lp_row *row = &lp->rows[number];
    gamecalc_wish *wish = &search->wishes[search->descent->scenarios[number]];
    wish->strain = fmax(wish->strain, row->dual / row->price);
    wish->shortfall += row->price * fmax(-row->slack, 0);
  }
}

static void scale_prices(gamecalc_programme *lp, double factor) {
  for (int32_t row = 0; row < lp->row_count; row++)
    lp->rows[row].price *= factor;
}

/* Settles, then tries other settings of the parameters that have no slope, and so on. Returns the
 * merit. */
static double descend_at_price(gamecalc_search *search, int passes, double enough) {
  gamecalc_programme *lp = &search->lp;
  for (bool moved = false;; moved = true) {
    double settled = settle(search, start_afresh(search, moved), enough), merit = settled;
    if (passes-- == 0) return merit;
    start_afresh(search, false);
    gamecalc_solve_programme(lp);
    for (int32_t column = 0; column < lp->column_count; column++)
      if (gamecalc_is_tried(gamecalc_dial_of(search, column)))
        merit = try_settings(search, column, merit);
    if (merit == settled) return merit;
  }
}

/* At full price from the start, the first steps would go to any length to meet the rows, and into
 * a part of the model from which no near point can be reached. */
void gamecalc_descend(gamecalc_search *search, double first_price) {
  gamecalc_programme *lp = &search->lp;
  const int64_t start = gamecalc_effort(search);
  gamecalc_set_out(search);
  scale_prices(lp, first_price);
  for (double share = first_price; share < 1;) {
    descend_at_price(search, 1, ROUGH_GAIN);
    double rise = fmin(PRICE_RISE, 1 / share);
    scale_prices(lp, rise);
    share = rise < PRICE_RISE ? 1 : share * rise;
  }
  double merit = descend_at_price(search, PASSES_MAX, ENOUGH_GAIN);

  int64_t end =
      gamecalc_effort(search) + GAMECALC_MAX(gamecalc_effort(search) - start, THOROUGH_EFFORT);
  bool tried = false;
  for (int32_t column = 0; column < lp->column_count; column++) {
    const gamecalc_dial *dial = gamecalc_dial_of(search, column);
    if (!gamecalc_is_tried(dial) || !falls_short(search, dial)) continue;
    merit = try_thoroughly(search, column, merit, end);
    tried = true;
  }
  if (tried) settle(search, start_afresh(search, true), ENOUGH_GAIN);
  note_strain(search);
  for (int32_t column = 0; column < lp->column_count; column++)
    search->descent->coordinates[column].ended = lp->columns[column].origin;
}
