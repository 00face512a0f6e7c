/* The dual simplex method, with bounded duals and partial pricing. Each step raises the dual of a
 * violated plane until it or a basic one reaches a limit. Moving a plane leaves the duals feasible,
 * so each solve starts where the last one ended. */
#include <math.h>

#include "basis.h"

#define FEASIBLE 1e-10

/* A full pricing pass shortlists the most violated plane of each of so many runs. */
enum { SEGMENTS = 48 };
enum { UPDATES_MAX = 48, STEPS_PER_PLANE = 4, NONE = -1 };

void gamecalc_open_programme(gamecalc_programme *lp, gamecalc_host *host, int32_t columns) {
  *lp = (gamecalc_programme){.host = host};
  lp->columns = GAMECALC_NEW(host, gamecalc_column, columns);
  gamecalc_simplex *simplex = lp->simplex = GAMECALC_NEW(host, gamecalc_simplex, 1);
  simplex->inverse.host = host;
  simplex->basis = GAMECALC_NEW(host, int32_t, columns);
  simplex->units = GAMECALC_NEW(host, double, columns);
  simplex->point = GAMECALC_NEW(host, double, columns);
  simplex->shortlist = GAMECALC_NEW(host, int32_t, GAMECALC_OWN_PLANES * columns + SEGMENTS + 1);
  simplex->vector = GAMECALC_NEW(host, double, columns);
  simplex->entries = GAMECALC_NEW(host, gamecalc_entry, columns + 1);
  simplex->pending = GAMECALC_NEW(host, int32_t, columns);
  simplex->crossings = GAMECALC_NEW(host, int32_t, columns);
  simplex->crossers = GAMECALC_NEW(host, int32_t, columns);
  simplex->singletons = GAMECALC_NEW(host, int32_t, columns);
}

static gamecalc_plane *own_planes(const gamecalc_simplex *simplex, int32_t column) {
  return simplex->planes + (ptrdiff_t)GAMECALC_OWN_PLANES * column;
}

static gamecalc_plane *row_plane(const gamecalc_simplex *simplex, int32_t row) {
  return own_planes(simplex, simplex->size) + row;
}

/* A dual that is at a limit stays at it. */
static void set_limits(gamecalc_plane *plane, double least, double most) {
  if (plane->dual != 0 && plane->dual == plane->most) plane->dual = most;
  if (plane->dual != 0 && plane->dual == plane->least) plane->dual = least;
  plane->dual = GAMECALC_MIN(GAMECALC_MAX(plane->dual, least), most);
  plane->least = least;
  plane->most = most;
}

static void take_row(gamecalc_programme *lp, int32_t number) {
  gamecalc_simplex *simplex = lp->simplex;
  const gamecalc_lp_row *row = &lp->rows[number];
  gamecalc_plane *plane = row_plane(simplex, number);
  gamecalc_entry *normal = simplex->normals + simplex->size + row->first;
  int32_t count = 0;
  double squares = 0, spread = 0;
  for (int64_t i = row->first; i < row->end; i++) {
    double value = lp->slopes[i].value * simplex->units[lp->slopes[i].index];
    normal[count] = (gamecalc_entry){lp->slopes[i].index, value};
    count += value != 0;
    squares += value * value;
    spread += fabs(value);
  }
  bool flat = !(squares > 0 && isfinite(squares));
  plane->normal = normal;
  plane->count = flat ? 0 : count;
  plane->scale = flat ? 1 : 1 / sqrt(squares);
  plane->spread = flat ? 0 : spread * plane->scale;
  for (int32_t i = 0; i < plane->count; i++)
    normal[i].value *= plane->scale;
  set_limits(plane, 0, row->price / plane->scale);
}

static void take_all(gamecalc_programme *lp) {
  for (int32_t i = 0; i < lp->column_count; i++) {
    double cost = lp->columns[i].cost * lp->simplex->units[i];
    set_limits(&own_planes(lp->simplex, i)[GAMECALC_TARGET], -cost, cost);
  }
  for (int32_t row = 0; row < lp->row_count; row++)
    take_row(lp, row);
  gamecalc_spend(&lp->host->meter, 3 * lp->slope_count + 10 * (int64_t)lp->simplex->plane_count);
}

void gamecalc_start_programme(gamecalc_programme *lp) {
  gamecalc_simplex *simplex = lp->simplex;
  simplex->size = lp->column_count;
  simplex->plane_count = GAMECALC_OWN_PLANES * simplex->size + lp->row_count;
  GAMECALC_GROW(lp->host, simplex->planes, simplex->plane_capacity, simplex->plane_count + 1);
  GAMECALC_GROW(lp->host, simplex->normals, simplex->normal_capacity,
                simplex->size + lp->slope_count + 1);
  for (int32_t i = 0; i < simplex->size; i++) {
    const gamecalc_column *column = &lp->columns[i];
    gamecalc_plane *own = own_planes(simplex, i);
    gamecalc_entry *axis = &simplex->normals[i];
    *axis = (gamecalc_entry){i, 1};
    own[GAMECALC_TARGET] = (gamecalc_plane){axis, 1, .spread = 1, .basic = true};
    own[GAMECALC_LOW] = (gamecalc_plane){axis, 1, .spread = 1, .most = INFINITY};
    own[GAMECALC_HIGH] = (gamecalc_plane){axis, 1, .spread = 1, .least = -INFINITY};
    simplex->units[i] = column->high > column->low ? column->high - column->low : 1;
    simplex->basis[i] = GAMECALC_OWN_PLANES * i + GAMECALC_TARGET;
  }
  memset(row_plane(simplex, 0), 0, (size_t)lp->row_count * sizeof(gamecalc_plane));
  gamecalc_set_identity(&simplex->inverse);
  simplex->updates = simplex->listed = 0;
  take_all(lp);
}

void gamecalc_update_programme(gamecalc_programme *lp) {
  take_all(lp);
  gamecalc_reinvert(lp->simplex);
}

/* A target beyond the bounds acts like one on them. Returns the dual objective. */
static double place_planes(gamecalc_programme *lp) {
  gamecalc_simplex *simplex = lp->simplex;
  double objective = 0;
  for (int32_t i = 0; i < simplex->size; i++) {
    const gamecalc_column *column = &lp->columns[i];
    gamecalc_plane *own = own_planes(simplex, i);
    double target = GAMECALC_MIN(GAMECALC_MAX(column->target, column->low), column->high);
    double scale = 1 / simplex->units[i];
    own[GAMECALC_TARGET].level = (target - column->origin) * scale;
    own[GAMECALC_LOW].level = (column->low - column->origin) * scale;
    own[GAMECALC_HIGH].level = (column->high - column->origin) * scale;
    objective += column->cost * fabs(target - column->target);
    for (int k = 0; k < GAMECALC_OWN_PLANES; k++)
      objective += own[k].dual * own[k].level;
  }
  for (int32_t row = 0; row < lp->row_count; row++) {
    gamecalc_plane *plane = row_plane(simplex, row);
    plane->level = -lp->rows[row].slack * plane->scale;
    if (plane->dual != 0) objective += plane->dual * plane->level;
  }
  lp->host->meter.work += 2 * (int64_t)simplex->plane_count;
  return objective;
}

static void find_point(gamecalc_simplex *simplex) {
  for (int32_t place = 0; place < simplex->size; place++)
    simplex->point[place] = simplex->planes[simplex->basis[place]].level;
  gamecalc_solve_backward(&simplex->inverse, simplex->point);
}

/* How far the point is from a plane, on a side to which its dual can still go; or else 0. */
static inline double violation(const gamecalc_simplex *simplex, const gamecalc_plane *plane) {
  if (plane->basic) return 0;
  double gap = plane->level;
  for (int32_t i = 0; i < plane->count; i++)
    gap -= plane->normal[i].value * simplex->point[plane->normal[i].index];
  bool open = plane->dual != (gap > 0 ? plane->most : plane->least);
  return open && fabs(gap) > FEASIBLE ? gap : 0;
}

static void shortlist(gamecalc_simplex *simplex, int32_t number) {
  if (!simplex->planes[number].listed) simplex->shortlist[simplex->listed++] = number;
  simplex->planes[number].listed = true;
}

static void price_all(gamecalc_simplex *simplex) {
  double reach = 0;
  for (int32_t i = 0; i < simplex->size; i++)
    reach = GAMECALC_MAX(reach, fabs(simplex->point[i]));
  const int32_t length = simplex->plane_count / SEGMENTS + 1;
  int64_t work = 2 * (int64_t)simplex->plane_count;
  for (int32_t first = 0; first < simplex->plane_count; first += length) {
    int32_t chosen = NONE, end = GAMECALC_MIN(first + length, simplex->plane_count);
    double worst = 0;
    for (int32_t number = first; number < end; number++) {
      const gamecalc_plane *plane = &simplex->planes[number];
      if (plane->dual == 0 && plane->least == 0 && plane->level + reach * plane->spread < worst)
        continue;
      double gap = fabs(violation(simplex, plane));
      work += 2 + plane->count;
      if (gap > worst) chosen = number;
      worst = GAMECALC_MAX(worst, gap);
    }
    if (chosen != NONE) shortlist(simplex, chosen);
  }
  simplex->inverse.host->meter.work += work;
}

/* Returns the most violated plane on the shortlist, or NONE. Those that are met leave it. */
static int32_t price_shortlist(gamecalc_simplex *simplex, double *worst) {
  int32_t chosen = NONE, count = 0;
  *worst = 0;
  for (int32_t i = 0; i < simplex->listed; i++) {
    int32_t number = simplex->shortlist[i];
    double gap = violation(simplex, &simplex->planes[number]);
    simplex->planes[number].listed = gap != 0;
    if (gap != 0) simplex->shortlist[count++] = number;
    if (fabs(gap) <= fabs(*worst)) continue;
    chosen = number;
    *worst = gap;
  }
  simplex->inverse.host->meter.work += 10 * (int64_t)simplex->listed;
  simplex->listed = count;
  return chosen;
}

/* Moves the point off the basic plane at one place, by so much, and along all the others. */
static void move_point(gamecalc_simplex *simplex, int32_t place, double distance) {
  double *move = simplex->vector;
  move[place] = distance;
  gamecalc_solve_backward(&simplex->inverse, move);
  for (int32_t column = 0; column < simplex->size; column++) {
    if (move[column] == 0) continue;
    simplex->point[column] += move[column];
    move[column] = 0;
    for (int32_t own = GAMECALC_OWN_PLANES * column; own < GAMECALC_OWN_PLANES * (column + 1);
         own++)
      if (violation(simplex, &simplex->planes[own]) != 0) shortlist(simplex, own);
    simplex->inverse.host->meter.work += 10;
  }
}

/* The ratio test. Returns the entry of the first basic plane to reach a limit, if one does so
 * before the entering dual has gone `amount`, which it then lowers. */
static int32_t find_leaving(const gamecalc_simplex *simplex, int32_t count, double sign,
                            double *amount) {
  int32_t leaving = NONE;
  double pivot = 0;
  for (int32_t i = 0; i < count; i++) {
    const gamecalc_plane *plane = &simplex->planes[simplex->basis[simplex->entries[i].index]];
    double rate = sign * simplex->entries[i].value;
    if (fabs(rate) < GAMECALC_SMALLEST_PIVOT) continue;
    double room = rate > 0 ? plane->dual - plane->least : plane->most - plane->dual;
    double most = GAMECALC_MAX(room, 0) / fabs(rate);
    if (most > *amount || most == INFINITY || (most == *amount && fabs(rate) <= pivot)) continue;
    *amount = most;
    pivot = fabs(rate);
    leaving = i;
  }
  return leaving;
}

static void exchange(gamecalc_simplex *simplex, int32_t number, int32_t place, int32_t count,
                     double gap) {
  simplex->planes[simplex->basis[place]].basic = false;
  simplex->planes[number].basic = true;
  simplex->basis[place] = number;
  if (count > 1 || simplex->entries[0].value != 1) {
    gamecalc_replace_column(&simplex->inverse, place, simplex->entries, count);
    simplex->updates++;
  }
  move_point(simplex, place, gap);
}

/* Returns what the dual objective gains, which is infinite if rounding has left no way on. */
static double step(gamecalc_simplex *simplex, int32_t number, double gap) {
  gamecalc_plane *entering = &simplex->planes[number];
  double sign = gap > 0 ? 1 : -1, limit = gap > 0 ? entering->most : entering->least;
  double amount = fabs(limit - entering->dual);
  int32_t count = gamecalc_in_basis(simplex, entering);
  int32_t leaving = find_leaving(simplex, count, sign, &amount);
  if (!isfinite(amount)) return INFINITY;
  for (int32_t i = 0; i < count; i++) {
    gamecalc_entry entry = simplex->entries[i];
    simplex->planes[simplex->basis[entry.index]].dual -= sign * amount * entry.value;
  }
  entering->dual = leaving == NONE ? limit : entering->dual + sign * amount;
  if (leaving != NONE) {
    gamecalc_entry pivot = simplex->entries[leaving];
    gamecalc_plane *left = &simplex->planes[simplex->basis[pivot.index]];
    left->dual = sign * pivot.value > 0 ? left->least : left->most;
    exchange(simplex, number, pivot.index, count, gap);
  }
  gamecalc_spend(&simplex->inverse.host->meter, 50 + simplex->size + 8 * (int64_t)count);
  return amount * fabs(gap);
}

static void read_answer(gamecalc_programme *lp) {
  const gamecalc_simplex *simplex = lp->simplex;
  for (int32_t i = 0; i < simplex->size; i++) {
    gamecalc_column *column = &lp->columns[i];
    double x = column->origin + simplex->point[i] * simplex->units[i];
    column->x = GAMECALC_MIN(GAMECALC_MAX(x, column->low), column->high);
  }
  for (int32_t row = 0; row < lp->row_count; row++)
    lp->rows[row].dual =
        GAMECALC_MAX(row_plane(simplex, row)->dual, 0) * row_plane(simplex, row)->scale;
  gamecalc_spend(&lp->host->meter, simplex->plane_count);
}

bool gamecalc_solve_programme(gamecalc_programme *lp, double cutoff) {
  gamecalc_simplex *simplex = lp->simplex;
  double objective = place_planes(lp), gap;
  if (objective >= cutoff) return false;
  find_point(simplex);
  for (int64_t steps = 0; steps < (int64_t)STEPS_PER_PLANE * simplex->plane_count; steps++) {
    int32_t entering = price_shortlist(simplex, &gap);
    if (entering == NONE) {
      price_all(simplex);
      entering = price_shortlist(simplex, &gap);
    }
    double gain = entering == NONE ? INFINITY : step(simplex, entering, gap);
    if (gain == INFINITY) break;
    objective += gain;
    if (objective >= cutoff) return false;
    if (simplex->updates < UPDATES_MAX) continue;
    gamecalc_reinvert(simplex);
    objective = place_planes(lp);
    find_point(simplex);
  }
  lp->objective = objective;
  read_answer(lp);
  return true;
}
