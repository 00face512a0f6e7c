/* Fixes parameters to their settings one at a time, the coarsest in effect first, and lets the rest
 * make up for each. A formula rounds as the game does as soon as its parameters are all fixed. */
#include <math.h>

#include "descent.h"

#define RADIUS 0.1
#define LEAST_STEPS 3

/* A smaller loss, as a share of a column's average part of the objective, is not worth a try. Nor
 * is one under this share of what the steps to the next setting cost. */
#define NOTICEABLE 0.01
#define WORTH 0.1

enum { TRIES = 6 };

static void sort_columns(gamecalc_search *search, double jitter) {
  const gamecalc_programme *lp = &search->lp;
  gamecalc_descent *descent = search->descent;
  gamecalc_coordinate *all = descent->coordinates;
  for (int32_t column = 0; column < lp->column_count; column++)
    all[column].coarseness = 0;
  for (int32_t i = 0; i < lp->slope_count; i++) {
    const gamecalc_slope *slope = &lp->slopes[i];
    double effect = fabs(slope->slope) * lp->rows[slope->row].price;
    all[slope->column].coarseness = fmax(all[slope->column].coarseness, effect);
  }
  for (int32_t column = 0; column < lp->column_count; column++) {
    all[column].coarseness *= gamecalc_multiple(&gamecalc_dial_of(search, column)->settings, 1);
    all[column].coarseness *= 1 + 3 * jitter * gamecalc_random(search);
    int32_t place = column;
    for (; place > 0 && all[descent->order[place - 1]].coarseness < all[column].coarseness; place--)
      descent->order[place] = descent->order[place - 1];
    descent->order[place] = column;
  }
}

/* Fixes a column, so that what depends on it alone now rounds, and sees what the rest can make of
 * that. Returns whether the objective stays under `cutoff`. */
static bool try_setting(gamecalc_search *search, int32_t number, int64_t setting, double cutoff) {
  gamecalc_column *column = &search->lp.columns[number];
  column->low = column->high =
      gamecalc_setting(&gamecalc_dial_of(search, number)->settings, setting);
  gamecalc_place(search, number, column->low);
  gamecalc_measure(search);
  if (cutoff < INFINITY) return gamecalc_try_programme(&search->lp, cutoff);
  gamecalc_solve_programme(&search->lp);
  return true;
}

/* Takes the nearest setting. If that costs anything much, those around it are tried too. */
static void fix(gamecalc_search *search, int32_t number, double jitter) {
  gamecalc_programme *lp = &search->lp;
  const gamecalc_column *column = &lp->columns[number];
  const gamecalc_dial *dial = gamecalc_dial_of(search, number);
  const double unfixed = lp->objective, step = gamecalc_multiple(&dial->settings, 1);
  const int64_t nearest = gamecalc_nearest_setting(&dial->settings, column->x);
  const int64_t lean = column->x < gamecalc_setting(&dial->settings, nearest) ? -1 : 1;
  gamecalc_take_answer(search);
  search->descent->coordinates[number].fixed = true;
  try_setting(search, number, nearest, INFINITY);

  int64_t best = nearest, tried = nearest;
  double least = lp->objective;
  for (int64_t i = 1; i <= TRIES && !gamecalc_is_tried(dial); i++) {
    int64_t setting = nearest + lean * (i % 2 ? (i + 1) / 2 : -i / 2);
    int64_t steps_away = i / 2;
    double loss = least - unfixed;
    if (loss < NOTICEABLE * unfixed / lp->column_count ||
        loss < (double)steps_away * WORTH * column->cost * step)
      break;
    if (setting < 0 || setting >= dial->settings.count) continue;
    double whim = jitter * column->cost * step * (gamecalc_random(search) - 0.5);
    tried = setting;
    if (!try_setting(search, number, setting, least + whim)) continue;
    best = setting;
    least = lp->objective;
  }
  if (tried != best) try_setting(search, number, best, INFINITY);
}

/* Remembers by how much the estimates of the rows that fail were too hopeful. */
static void learn_cushions(gamecalc_search *search) {
  gamecalc_programme *lp = &search->lp;
  gamecalc_descent *descent = search->descent;
  bool failed = false;
  for (int32_t row = 0; row < descent->row_count; row++) {
    lp->rows[row].dual = lp->rows[row].slack;
    failed |= lp->rows[row].slack < 0;
  }
  if (!failed) return;
  for (int32_t column = 0; column < lp->column_count; column++) {
    descent->coordinates[column].fixed = gamecalc_dial_of(search, column)->rigid;
    gamecalc_place(search, column, lp->columns[column].origin);
  }
  gamecalc_measure(search);
  for (int32_t row = 0; row < descent->row_count; row++) {
    int32_t side = descent->sides[row];
    bool odds = gamecalc_condition_of(&search->point->model, side)->role == GAMECALC_IN_POINTS;
    double exact = lp->rows[row].dual;
    if (odds && exact < 0) descent->cushions[side] += fmax(lp->rows[row].slack - exact, 0);
  }
  GAMECALC_EACH(parameter, search->goal->parameters)
  gamecalc_move(search, parameter, search->dials[parameter].at);
}

void gamecalc_round(gamecalc_search *search, double jitter) {
  gamecalc_programme *lp = &search->lp;
  gamecalc_descent *descent = search->descent;
  for (int32_t column = 0; column < lp->column_count; column++) {
    descent->coordinates[column].fixed = gamecalc_dial_of(search, column)->rigid;
    gamecalc_place(search, column, descent->coordinates[column].ended);
  }
  gamecalc_measure(search);
  gamecalc_trust(search, RADIUS, LEAST_STEPS);
  gamecalc_restart(search, 1);
  gamecalc_solve_programme(lp);
  sort_columns(search, jitter);
  for (int32_t i = 0; i < lp->column_count; i++)
    fix(search, descent->order[i], jitter);
  gamecalc_measure(search);
  learn_cushions(search);
}
