#include "relaxation.h"

/* What a row's shortfall costs, as a multiple of the cheapest move that would make it up. */
#define PRICE 100.0

/* A scenario is played again once its parameters have drifted by this share of its room. */
#define SAFE_DRIFT 0.5

/* The chord method: a scenario with more room than this keeps its old slopes. */
#define NEAR_ROOM 0.02

/* A move by a smaller share of the trust region is the solver's rounding. */
#define NO_MOVE 1e-9

/* A rigid parameter with so few settings has no slope. */
enum { FEW_SETTINGS = 32 };

typedef struct gamecalc_block {
  int32_t first, end; /* its rows */
  int32_t filled;     /* of each one's slopes, or -1 if they are being kept */
  double drift;       /* in shares of ranges, since it was played */
  double room;        /* the least of its rows', then */
  double saved_drift, saved_room;
  bool moved; /* since its slopes were taken */
} block;

typedef struct gamecalc_side {
  int32_t side;
  double per_range; /* the most that a whole range of one parameter does to its slack */
  double reserve;   /* what is taken off that */
  double saved_slack;
} row_side;

void gamecalc_open_relaxation(gamecalc_relaxation *self, gamecalc_search *search) {
  const gamecalc_model *model = &search->point.model;
  gamecalc_open_programme(&self->lp, search->host, model->parameter_count);
  self->fixed = GAMECALC_NEW(search->host, bool, model->parameter_count);
  self->saved = GAMECALC_NEW(search->host, double, model->parameter_count);
  self->blocks = GAMECALC_NEW(search->host, block, model->scenario_count);
}

bool gamecalc_is_discrete(const gamecalc_movable *movable) {
  return movable->rigid && movable->settings.count <= FEW_SETTINGS;
}

static double first_value(const gamecalc_movable *movable) {
  return gamecalc_value_at(movable, 0);
}

static double last_value(const gamecalc_movable *movable) {
  return gamecalc_value_at(movable, gamecalc_last_setting(movable));
}

static double range_of(const gamecalc_movable *movable) {
  return last_value(movable) - first_value(movable);
}

/* Shows a value to the model alone. Returns the value that it took. */
static double show(gamecalc_relaxation *self, int32_t column, double value) {
  gamecalc_search *search = self->goal->search;
  int32_t parameter = self->goal->parameters.items[column];
  const gamecalc_movable *movable = &search->movables[parameter];
  if (!self->fixed[column]) {
    gamecalc_set_value(&search->point, parameter, value, GAMECALC_LOOSE);
    return value;
  }
  gamecalc_move(search, parameter, gamecalc_nearest_setting(&movable->settings, value));
  return gamecalc_value_at(movable, movable->at);
}

static void add_drift(gamecalc_relaxation *self, int32_t column, double drift) {
  gamecalc_set users = gamecalc_movable_at(self->goal, column)->users;
  GAMECALC_EACH(scenario, users) {
    self->blocks[scenario].drift += drift;
    self->blocks[scenario].moved = true;
  }
  self->goal->search->host->meter.work += users.count;
}

void gamecalc_place(gamecalc_relaxation *self, int32_t column, double value) {
  const gamecalc_movable *movable = gamecalc_movable_at(self->goal, column);
  double *origin = &self->lp.columns[column].origin;
  double change = fabs(show(self, column, value) - *origin);
  if (change == 0) return;
  *origin = self->fixed[column] ? gamecalc_value_at(movable, movable->at) : value;
  add_drift(self, column, movable->rigid ? INFINITY : change / range_of(movable));
}

void gamecalc_fix(gamecalc_relaxation *self, int32_t column) {
  if (!self->fixed[column]) add_drift(self, column, INFINITY);
  self->fixed[column] = true;
}

void gamecalc_take_answer(gamecalc_relaxation *self) {
  for (int32_t i = 0; i < self->lp.column_count; i++) {
    const gamecalc_column *column = &self->lp.columns[i];
    if (fabs(column->x - column->origin) > NO_MOVE * (column->high - column->low))
      gamecalc_place(self, i, column->x);
  }
}

void gamecalc_save_point(gamecalc_relaxation *self) {
  for (int32_t column = 0; column < self->lp.column_count; column++)
    self->saved[column] = self->lp.columns[column].origin;
  for (int32_t row = 0; row < self->lp.row_count; row++)
    self->sides[row].saved_slack = self->lp.rows[row].slack;
  GAMECALC_EACH(scenario, self->goal->scenarios) {
    self->blocks[scenario].saved_drift = self->blocks[scenario].drift;
    self->blocks[scenario].saved_room = self->blocks[scenario].room;
  }
  self->lp.host->meter.work += 3 * (int64_t)self->lp.row_count;
}

void gamecalc_restore_point(gamecalc_relaxation *self) {
  for (int32_t column = 0; column < self->lp.column_count; column++)
    if (self->saved[column] != self->lp.columns[column].origin)
      self->lp.columns[column].origin = show(self, column, self->saved[column]);
  for (int32_t row = 0; row < self->lp.row_count; row++)
    self->lp.rows[row].slack = self->sides[row].saved_slack;
  GAMECALC_EACH(scenario, self->goal->scenarios) {
    self->blocks[scenario].drift = self->blocks[scenario].saved_drift;
    self->blocks[scenario].room = self->blocks[scenario].saved_room;
  }
  self->lp.host->meter.work += 3 * (int64_t)self->lp.row_count;
}

static double slack_of(const gamecalc_relaxation *self, int32_t row) {
  return gamecalc_slack_at(self->goal->search, self->sides[row].side) - self->sides[row].reserve;
}

static void play(gamecalc_relaxation *self, block *rows) {
  rows->drift = 0;
  rows->room = INFINITY;
  for (int32_t row = rows->first; row < rows->end; row++) {
    const row_side *side = &self->sides[row];
    double slack = slack_of(self, row);
    if (isnan(slack)) slack = -side->per_range; /* invalid: as bad as a whole range */
    self->lp.rows[row].slack = slack;
    rows->room = GAMECALC_MIN(rows->room, slack / side->per_range);
  }
}

static double penalty_of(const gamecalc_lp_row *row) {
  return row->price * GAMECALC_MAX(-row->slack, 0);
}

double gamecalc_measure(gamecalc_relaxation *self) {
  const gamecalc_programme *lp = &self->lp;
  double merit = 0;
  for (int32_t i = 0; i < lp->column_count; i++)
    merit += lp->columns[i].cost * fabs(lp->columns[i].origin - lp->columns[i].target);
  GAMECALC_EACH(scenario, self->goal->scenarios) {
    block *rows = &self->blocks[scenario];
    if (rows->drift > 0 && rows->drift >= SAFE_DRIFT * rows->room) play(self, rows);
    for (int32_t row = rows->first; rows->room < 0 && row < rows->end; row++)
      merit += penalty_of(&lp->rows[row]);
  }
  gamecalc_spend(&lp->host->meter, 2 * (int64_t)(lp->column_count + self->goal->scenarios.count));
  return merit;
}

bool gamecalc_is_level(gamecalc_relaxation *self, int32_t column, int64_t setting) {
  const gamecalc_movable *movable = gamecalc_movable_at(self->goal, column);
  bool level = setting >= 0 && setting <= gamecalc_last_setting(movable);
  for (int32_t i = 0; level && i < movable->users.count; i++) {
    block *rows = &self->blocks[movable->users.items[i]];
    if (!gamecalc_wants(self->goal, movable->users.items[i])) continue;
    if (rows->drift > 0) play(self, rows);
    show(self, column, gamecalc_value_at(movable, setting));
    for (int32_t row = rows->first; level && row < rows->end; row++)
      level = slack_of(self, row) == self->lp.rows[row].slack;
    show(self, column, self->lp.columns[column].origin);
  }
  return level;
}

double gamecalc_penalty_near(const gamecalc_relaxation *self, int32_t column) {
  double penalty = 0;
  GAMECALC_EACH(scenario, gamecalc_movable_at(self->goal, column)->users) {
    const block *rows = &self->blocks[scenario];
    for (int32_t row = rows->first; gamecalc_wants(self->goal, scenario) && row < rows->end; row++)
      penalty += penalty_of(&self->lp.rows[row]);
  }
  return penalty;
}

void gamecalc_trust(gamecalc_relaxation *self, double radius, double steps) {
  for (int32_t i = 0; i < self->lp.column_count; i++) {
    gamecalc_column *column = &self->lp.columns[i];
    const gamecalc_movable *movable = gamecalc_movable_at(self->goal, i);
    double reach = fmax(radius * range_of(movable), steps * gamecalc_step(movable));
    if (gamecalc_is_discrete(movable)) reach = 0;
    column->low = fmax(column->origin - reach, first_value(movable));
    column->high = fmin(column->origin + reach, last_value(movable));
  }
}

/* Where a forward difference is taken. It is small beside the value, and large beside rounding. */
static double nudged(const gamecalc_movable *movable, double value) {
  double step = gamecalc_step(movable);
  double size = fmin(range_of(movable), fmax(fabs(value), 100 * step));
  double nudge = movable->rigid ? fmax(size / 100, step) : fmax(size / 1e4, fabs(value) / 1e12);
  return value + nudge <= last_value(movable) ? value + nudge : value - nudge;
}

static void take_slopes(gamecalc_relaxation *self, int32_t column) {
  gamecalc_programme *lp = &self->lp;
  const gamecalc_movable *movable = gamecalc_movable_at(self->goal, column);
  double origin = lp->columns[column].origin, change = 0;
  GAMECALC_EACH(scenario, movable->users) {
    block *rows = &self->blocks[scenario];
    if (!gamecalc_wants(self->goal, scenario) || rows->filled < 0) continue;
    if (change == 0) change = show(self, column, nudged(movable, origin)) - origin;
    for (int32_t row = rows->first; row < rows->end; row++) {
      double slack = slack_of(self, row);
      double slope = (slack - lp->rows[row].slack) / change;
      lp->slopes[lp->rows[row].first + rows->filled] =
          (gamecalc_entry){column, isfinite(slope) ? slope : 0};
    }
    rows->filled++;
  }
  show(self, column, origin);
}

static void take_slopes_within(gamecalc_relaxation *self, double room) {
  GAMECALC_EACH(scenario, self->goal->scenarios) {
    block *rows = &self->blocks[scenario];
    bool renewed = rows->moved && rows->room <= room;
    if (renewed && rows->drift > 0) play(self, rows);
    rows->filled = renewed ? 0 : -1;
    rows->moved &= !renewed;
  }
  for (int32_t column = 0; column < self->lp.column_count; column++)
    if (!gamecalc_is_discrete(gamecalc_movable_at(self->goal, column))) take_slopes(self, column);
}

void gamecalc_linearise(gamecalc_relaxation *self) {
  take_slopes_within(self, NEAR_ROOM);
}

static void add_rows(gamecalc_relaxation *self, int32_t scenario) {
  gamecalc_search *search = self->goal->search;
  int32_t slopes = 0, first = self->lp.row_count;
  GAMECALC_EACH(parameter, search->uses[scenario])
    slopes += gamecalc_moves(self->goal, parameter) &&
              !gamecalc_is_discrete(&search->movables[parameter]);
  gamecalc_scenario run = search->point.model.scenarios[scenario];
  for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
    if (search->needless[side]) continue;
    GAMECALC_GROW(search->host, self->sides, self->side_capacity, self->lp.row_count + 1);
    self->sides[self->lp.row_count] = (row_side){side, .per_range = 1};
    gamecalc_add_row(&self->lp, slopes);
  }
  self->blocks[scenario] = (block){first, self->lp.row_count, .drift = INFINITY, .moved = true};
}

/* A row with no slope is priced as if its whole scale took a whole range to make up. */
static void set_prices(gamecalc_relaxation *self, double room) {
  gamecalc_programme *lp = &self->lp;
  gamecalc_view *view = &self->goal->search->point;
  double dearest = 0;
  GAMECALC_EACH(parameter, self->goal->parameters)
    dearest = fmax(dearest, view->model.parameters[parameter].weight);
  for (int32_t row = 0; row < lp->row_count; row++) {
    double most = 0;
    for (int64_t i = lp->rows[row].first; i < lp->rows[row].end; i++) {
      double range = range_of(gamecalc_movable_at(self->goal, lp->slopes[i].index));
      most = GAMECALC_MAX(most, fabs(lp->slopes[i].value) * range);
    }
    self->sides[row].per_range = most > 0 ? most : gamecalc_scale(view, self->sides[row].side);
    self->sides[row].reserve = room * most;
    lp->rows[row].price = PRICE * dearest / self->sides[row].per_range;
  }
}

void gamecalc_relax(gamecalc_relaxation *self, gamecalc_goal *goal, double room) {
  self->goal = goal;
  gamecalc_clear_programme(&self->lp, goal->parameters.count);
  for (int32_t column = 0; column < self->lp.column_count; column++) {
    const gamecalc_movable *movable = gamecalc_movable_at(goal, column);
    self->fixed[column] = movable->rigid;
    self->lp.columns[column] =
        (gamecalc_column){.origin = show(self, column, gamecalc_value_at(movable, movable->at)),
                          .target = movable->settings.today_value,
                          .cost = movable->rate * movable->bias};
  }
  GAMECALC_EACH(scenario, goal->scenarios)
    add_rows(self, scenario);
  take_slopes_within(self, INFINITY);
  set_prices(self, room);
  GAMECALC_EACH(scenario, goal->scenarios)
    play(self, &self->blocks[scenario]);
}
