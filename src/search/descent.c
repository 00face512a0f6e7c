/* Sequential linear programming on the relaxation, in a trust region, with penalty continuation. It
 * goes from the search's setting to a near point that passes, dives to a setting, climbs and
 * offers. */
#include "heuristics.h"
#include "relaxation.h"

#define FIRST_RADIUS 0.25

/* Penalty continuation: at full price from the start, the first steps would go to any length to
 * meet the rows, and into a part of the model from which no near point can be reached. */
#define FIRST_PRICE 0.001
#define PRICE_FROM_ANSWER 0.036
#define PRICE_RISE 6

/* A step that promises a smaller share of the merit is not taken: on the way, and at full price. */
#define ROUGH_GAIN 1e-2
#define FINE_GAIN 5e-4

/* A step is judged by the share of its promise that it keeps. */
#define ACCEPTABLE 0.05
#define POOR 0.3
#define GOOD 0.7

/* Constraint back-off: any descent but the first leaves each row up to so much room, so that
 * rounding has somewhere to go. */
#define BACK_OFF 0.004
#define BACK_OFF_FROM_ANSWER 0.001

enum { STEPS_MAX = 30, CORRECTIONS = 3, PASSES_MAX = 4, NEAR_SETTINGS = 2, FAR_SETTINGS = 6 };

typedef struct {
  gamecalc_relaxation relaxation;
  gamecalc_entry *order;
} descent;

static void *open_descent(gamecalc_search *search) {
  descent *self = GAMECALC_NEW(search->host, descent, 1);
  gamecalc_open_relaxation(&self->relaxation, search);
  self->order = GAMECALC_NEW(search->host, gamecalc_entry, search->point.model.parameter_count);
  return self;
}

/* Goes to the programme's answer. Second-order correction: curves leave rows a little short there,
 * so it is solved again on the same slopes, until the merit is under `wanted`. Returns the merit.
 */
static double follow(gamecalc_relaxation *relaxation, double wanted) {
  for (int corrections = 0;; corrections++) {
    gamecalc_take_answer(relaxation);
    double merit = gamecalc_measure(relaxation);
    if (merit <= wanted || corrections == CORRECTIONS) return merit;
    if (!gamecalc_solve_programme(&relaxation->lp, wanted)) return merit;
  }
}

static void renew_slopes(gamecalc_relaxation *relaxation) {
  gamecalc_linearise(relaxation);
  gamecalc_update_programme(&relaxation->lp);
}

/* Takes steps until none promises enough. Returns the merit. */
static double converge(gamecalc_relaxation *relaxation, double enough) {
  double merit = gamecalc_measure(relaxation), radius = FIRST_RADIUS;
  for (int steps = 0; steps < STEPS_MAX; steps++) {
    gamecalc_trust(relaxation, radius, 0);
    if (!gamecalc_solve_programme(&relaxation->lp, merit * (1 - enough))) break;
    double promised = merit - relaxation->lp.objective;
    gamecalc_save_point(relaxation);
    double reached = follow(relaxation, merit - GOOD * promised);
    double kept = (merit - reached) / promised;
    if (kept >= GOOD) radius = fmin(2 * radius, 1);
    if (!(kept >= POOR)) radius /= 4;
    if (kept > ACCEPTABLE) {
      merit = reached;
      renew_slopes(relaxation);
    } else {
      gamecalc_restore_point(relaxation);
    }
  }
  return merit;
}

/* Tries other settings of a discrete column, with the rest free to follow: all of them if its users
 * fall short, and else the nearest. Returns the merit. */
static double try_settings(gamecalc_relaxation *relaxation, int32_t number, double merit) {
  gamecalc_column *column = &relaxation->lp.columns[number];
  const gamecalc_movable *movable = gamecalc_movable_at(relaxation->goal, number);
  bool falls_short = gamecalc_penalty_near(relaxation, number) > FINE_GAIN;
  int64_t start = movable->at, reach = falls_short ? movable->settings.count : NEAR_SETTINGS;
  int64_t last = GAMECALC_MIN(start + reach, gamecalc_last_setting(movable));
  for (int64_t setting = GAMECALC_MAX(start - reach, 0); setting <= last; setting++) {
    double value = gamecalc_value_at(movable, setting), wanted = merit * (1 - FINE_GAIN);
    if (setting == start || column->cost * fabs(value - column->target) >= merit) continue;
    gamecalc_save_point(relaxation);
    gamecalc_place(relaxation, number, value);
    column->low = column->high = value;
    gamecalc_measure(relaxation);
    double reached =
        gamecalc_solve_programme(&relaxation->lp, wanted) ? follow(relaxation, wanted) : INFINITY;
    if (reached < wanted)
      merit = reached;
    else
      gamecalc_restore_point(relaxation);
    column->low = column->high = column->origin;
  }
  return merit;
}

/* Converges, then tries other settings of the discrete columns, and so on. */
static void alternate(gamecalc_relaxation *relaxation, double enough) {
  for (int passes = PASSES_MAX;; renew_slopes(relaxation)) {
    double converged = converge(relaxation, enough), merit = converged;
    if (passes-- == 0) return;
    gamecalc_trust(relaxation, FIRST_RADIUS, 0);
    gamecalc_solve_programme(&relaxation->lp, INFINITY);
    for (int32_t column = 0; column < relaxation->lp.column_count; column++)
      if (gamecalc_is_discrete(gamecalc_movable_at(relaxation->goal, column)))
        merit = try_settings(relaxation, column, merit);
    if (merit == converged) return;
  }
}

/* Enumeration, for a small goal that still falls short. Old slopes misjudge a distant setting of a
 * discrete column, so each gets a descent of its own. */
static void enumerate(gamecalc_relaxation *relaxation, int32_t number) {
  const gamecalc_programme *lp = &relaxation->lp;
  const gamecalc_movable *movable = gamecalc_movable_at(relaxation->goal, number);
  const int64_t start = movable->at;
  double merit = gamecalc_measure(relaxation), best[GAMECALC_SMALL_GOAL] = {0};
  for (int64_t i = 2;
       i / 2 <= FAR_SETTINGS && gamecalc_penalty_near(relaxation, number) > FINE_GAIN; i++) {
    int64_t setting = start + (i % 2 ? i / 2 : -i / 2);
    if (setting < 0 || setting > gamecalc_last_setting(movable)) continue;
    for (int32_t column = 0; column < lp->column_count; column++)
      best[column] = lp->columns[column].origin;
    gamecalc_place(relaxation, number, gamecalc_value_at(movable, setting));
    gamecalc_measure(relaxation);
    renew_slopes(relaxation);
    double reached = converge(relaxation, ROUGH_GAIN);
    for (int32_t column = 0; reached >= merit && column < lp->column_count; column++)
      gamecalc_place(relaxation, column, best[column]);
    merit = gamecalc_measure(relaxation);
    renew_slopes(relaxation);
  }
}

static void scale_prices(gamecalc_programme *lp, double factor) {
  for (int32_t row = 0; row < lp->row_count; row++)
    lp->rows[row].price *= factor;
}

static bool descend(void *state, gamecalc_goal *goal) {
  descent *self = state;
  gamecalc_relaxation *relaxation = &self->relaxation;
  bool answered = gamecalc_has_answer(goal);
  double share = answered ? PRICE_FROM_ANSWER : FIRST_PRICE;
  double back_off = answered ? BACK_OFF_FROM_ANSWER : goal->round > 0 ? BACK_OFF : 0;
  gamecalc_relax(relaxation, goal, back_off * gamecalc_random(goal->search));
  scale_prices(&relaxation->lp, share);
  gamecalc_trust(relaxation, FIRST_RADIUS, 0);
  gamecalc_start_programme(&relaxation->lp);
  while (share < 1) {
    alternate(relaxation, ROUGH_GAIN);
    double next = fmin(share * PRICE_RISE, 1);
    scale_prices(&relaxation->lp, next / share);
    gamecalc_update_programme(&relaxation->lp);
    share = next;
  }
  alternate(relaxation, FINE_GAIN);
  for (int32_t column = 0; !answered && gamecalc_is_small(goal) && column < goal->parameters.count;
       column++)
    if (gamecalc_is_discrete(gamecalc_movable_at(goal, column))) enumerate(relaxation, column);
  gamecalc_dive(relaxation, self->order);
  if (!answered && gamecalc_is_small(goal) && gamecalc_apply(GAMECALC_VICINITY, goal)) return true;
  gamecalc_apply(GAMECALC_CLIMB, goal);
  return gamecalc_offer(goal);
}

const gamecalc_method gamecalc_descent = {"descent", open_descent, descend};
