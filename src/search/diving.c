/* Diving: fixes columns to their settings, the coarsest in effect first, and lets the rest make up
 * for each. A formula rounds as the game does as soon as its parameters are all fixed. */
#include "../core/sort.h"
#include "relaxation.h"

/* The trust region: a share of each range, but at least so many steps. */
#define RADIUS 0.1
#define LEAST_STEPS 3

/* A smaller loss, as a share of a column's average part of the objective, is not worth a try. Nor
 * is one under this share of what the steps to the next setting cost. */
#define NOTICEABLE 0.01
#define WORTH 0.1

/* The free columns move to the programme's answer about so often. In between, slopes serve. */
enum { CORRECTIONS_MAX = 32 };

/* Where plays are slow, a column tries no further settings after so much effort. */
#define COLUMN_EFFORT (10 * GAMECALC_MILLISECOND)

enum { TRIES = 6, PLATEAU_MAX = 16 };

static bool is_coarser(const gamecalc_entry *a, const gamecalc_entry *b) {
  return a->value != b->value ? a->value > b->value : a->index < b->index;
}

/* A column's coarseness is the most that one step of it can cost in any row. */
static void sort_columns(gamecalc_relaxation *relaxation, gamecalc_entry *order) {
  const gamecalc_programme *lp = &relaxation->lp;
  for (int32_t column = 0; column < lp->column_count; column++)
    order[column] = (gamecalc_entry){column, 0};
  for (int32_t row = 0; row < lp->row_count; row++) {
    for (int64_t i = lp->rows[row].first; i < lp->rows[row].end; i++) {
      double *coarseness = &order[lp->slopes[i].index].value;
      *coarseness = GAMECALC_MAX(*coarseness, fabs(lp->slopes[i].value) * lp->rows[row].price);
    }
  }
  for (int32_t column = 0; column < lp->column_count; column++) {
    order[column].value *= gamecalc_step(gamecalc_movable_at(relaxation->goal, column));
  }
  GAMECALC_SORT(gamecalc_entry, order, lp->column_count, is_coarser);
}

static void hold(gamecalc_relaxation *relaxation, int32_t number, int64_t setting) {
  gamecalc_column *column = &relaxation->lp.columns[number];
  column->low = column->high =
      gamecalc_value_at(gamecalc_movable_at(relaxation->goal, number), setting);
  gamecalc_place(relaxation, number, column->low);
}

/* Sees what the free columns can do. Returns whether the objective stays under `cutoff`. */
static bool resolve(gamecalc_relaxation *relaxation, double cutoff) {
  gamecalc_measure(relaxation);
  return gamecalc_solve_programme(&relaxation->lp, cutoff);
}

static int inwards(const gamecalc_movable *movable, int64_t setting) {
  return setting > movable->settings.today ? -1 : setting < movable->settings.today;
}

/* Rounding in the game makes plateaus, on each of which only the setting nearest today's is of use.
 * Returns the last setting of the column's plateau in a direction. */
static int64_t edge_of_plateau(gamecalc_relaxation *relaxation, int32_t column, int direction) {
  const gamecalc_movable *movable = gamecalc_movable_at(relaxation->goal, column);
  const gamecalc_search *search = relaxation->goal->search;
  const int64_t end = gamecalc_effort(search) + COLUMN_EFFORT / TRIES;
  int64_t edge = movable->at;
  for (int steps = 0;
       steps < PLATEAU_MAX && gamecalc_is_level(relaxation, column, edge + direction); steps++) {
    edge += direction;
    if (edge == movable->settings.today || gamecalc_effort(search) > end) break;
  }
  return edge;
}

static void hold_on_plateau(gamecalc_relaxation *relaxation, int32_t column, int64_t setting) {
  int direction = inwards(gamecalc_movable_at(relaxation->goal, column), setting);
  hold(relaxation, column, setting);
  if (direction != 0) hold(relaxation, column, edge_of_plateau(relaxation, column, direction));
}

/* If the nearest setting has cost anything much, the plateaus around it are tried, on each side in
 * turn, starting on that of `wanted`. */
static void try_neighbours(gamecalc_relaxation *relaxation, int32_t number, double wanted,
                           double unfixed) {
  gamecalc_programme *lp = &relaxation->lp;
  const gamecalc_movable *movable = gamecalc_movable_at(relaxation->goal, number);
  const double step_cost = lp->columns[number].cost * gamecalc_step(movable);
  int direction = wanted < gamecalc_value_at(movable, movable->at) ? -1 : 1;
  int64_t best = movable->at, reached[2] = {best, best};
  double least = lp->objective;
  const gamecalc_search *search = relaxation->goal->search;
  const int64_t end = gamecalc_effort(search) + COLUMN_EFFORT;
  for (int tries = 0; tries < TRIES && gamecalc_effort(search) < end;
       tries++, direction = -direction) {
    int steps_tried = (tries + 1) / 2;
    double loss = least - unfixed;
    if (loss < NOTICEABLE * unfixed / lp->column_count || loss < steps_tried * WORTH * step_cost)
      break;
    int64_t *last = &reached[direction > 0];
    hold(relaxation, number, *last);
    int64_t setting = edge_of_plateau(relaxation, number, direction) + direction;
    if (setting < 0 || setting > gamecalc_last_setting(movable)) continue;
    hold_on_plateau(relaxation, number, setting);
    *last = direction * (movable->at - setting) > 0 ? movable->at : setting;
    if (!resolve(relaxation, least)) continue;
    best = movable->at;
    least = lp->objective;
  }
  hold(relaxation, number, best); /* the programme's answer is still the one for that */
}

void gamecalc_dive(gamecalc_relaxation *self, gamecalc_entry *order) {
  gamecalc_programme *lp = &self->lp;
  gamecalc_trust(self, RADIUS, LEAST_STEPS);
  resolve(self, INFINITY);
  sort_columns(self, order);
  const int32_t lag = lp->column_count / CORRECTIONS_MAX + 1;
  for (int32_t i = 0; i < lp->column_count; i++) {
    const int32_t column = order[i].index;
    const gamecalc_movable *movable = gamecalc_movable_at(self->goal, column);
    const double unfixed = lp->objective, wanted = lp->columns[column].x;
    if (i % lag == 0) gamecalc_take_answer(self);
    if (gamecalc_is_discrete(movable)) continue;
    const bool is_fine = gamecalc_least_move(self->goal->search, movable) > 1;
    gamecalc_fix(self, column);
    (is_fine ? hold : hold_on_plateau)(self, column,
                                       gamecalc_nearest_setting(&movable->settings, wanted));
    resolve(self, INFINITY);
    if (!is_fine) try_neighbours(self, column, wanted, unfixed);
  }
}
