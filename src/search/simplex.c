/* A dual simplex for few columns and many rows. Each row, each target and each bound is a plane.
 * The answer lies where as many planes meet as there are columns, and the forces that the planes
 * exert there sum to 0. Each step lets the most violated plane push until another gives way.
 * Moving a plane leaves the forces in balance, so the next solve starts where this one ended. */
#include "simplex.h"

#include <math.h>
#include <string.h>

#include "../core/vectors.h"

#define FEASIBLE 1e-10
#define SMALLEST_PIVOT 1e-9
#define ROUNDING 1e-14

enum { TARGET, LOW, HIGH, OWN_PLANES, STEPS_PER_PLANE = 4 };

typedef struct gamecalc_plane {
  int32_t first, end; /* its scaled slopes, of length 1 */
  int32_t row;        /* or -1 for a column's own */
  bool basic;
  double length; /* of the row's slopes before that */
  double level;  /* where it lies */
  double force, least, most;
} plane;

void gamecalc_open_programme(gamecalc_programme *lp, gamecalc_host *host, int32_t columns,
                             int32_t rows) {
  *lp = (gamecalc_programme){.host = host};
  lp->columns = GAMECALC_NEW(host, gamecalc_column, columns);
  lp->rows = GAMECALC_NEW(host, gamecalc_lp_row, rows);
  lp->planes = GAMECALC_NEW(host, plane, OWN_PLANES * columns + rows);
  lp->basis = GAMECALC_NEW(host, int32_t, columns);
  lp->inverse = GAMECALC_NEW(host, double, (int64_t)columns *columns);
  lp->backup = host->allocate(host, (size_t)(OWN_PLANES * columns + rows) * sizeof(plane) +
                                        (size_t)columns * (size_t)(columns + 1) * sizeof(double));
  lp->point = GAMECALC_NEW(host, double, columns);
  lp->direction = GAMECALC_NEW(host, double, columns);
}

static void reserve_slopes(gamecalc_programme *lp, int64_t count) {
  if (count <= lp->slope_capacity) return;
  gamecalc_slope *larger = GAMECALC_NEW(lp->host, gamecalc_slope, 4 * count);
  if (lp->slope_count > 0) memcpy(larger, lp->slopes, (size_t)lp->slope_count * sizeof *larger);
  lp->slopes = larger;
  lp->scaled = larger + 2 * count;
  lp->slope_capacity = 2 * count;
}

void gamecalc_add_slope(gamecalc_programme *lp, int32_t row, int32_t column, double slope) {
  reserve_slopes(lp, lp->slope_count + 1);
  lp->slopes[lp->slope_count++] = (gamecalc_slope){row, column, slope};
}

/* A counting sort by row, which leaves a copy in `scaled`. */
static void sort_slopes(gamecalc_programme *lp) {
  for (int32_t row = 0; row < lp->row_count; row++)
    lp->rows[row].end = 0;
  for (int64_t i = 0; i < lp->slope_count; i++)
    lp->rows[lp->slopes[i].row].end++;
  for (int32_t row = 0, start = 0; row < lp->row_count; row++) {
    lp->rows[row].first = start;
    start += lp->rows[row].end;
    lp->rows[row].end = lp->rows[row].first;
  }
  for (int64_t i = 0; i < lp->slope_count; i++)
    lp->scaled[lp->rows[lp->slopes[i].row].end++] = lp->slopes[i];
  memcpy(lp->slopes, lp->scaled, (size_t)lp->slope_count * sizeof *lp->slopes);
}

static void add_row_plane(gamecalc_programme *lp, int32_t number, double foresight) {
  const gamecalc_lp_row *row = &lp->rows[number];
  double squares = 0, loss = 0;
  for (int32_t i = row->first; i < row->end; i++) {
    const gamecalc_column *column = &lp->columns[lp->slopes[i].column];
    double slope = lp->slopes[i].slope;
    loss += slope * (column->origin - (slope > 0 ? column->low : column->high));
    lp->scaled[i].slope *= column->unit;
    squares += lp->scaled[i].slope * lp->scaled[i].slope;
  }
  double length = sqrt(squares);
  if (!(length > 0 && isfinite(length) && row->slack < foresight * loss)) return;
  for (int32_t i = row->first; i < row->end; i++)
    lp->scaled[i].slope /= length;
  lp->planes[lp->plane_count++] =
      (plane){row->first, row->end, number, .length = length, .most = row->price * length};
}

void gamecalc_start_programme(gamecalc_programme *lp, double foresight) {
  const int32_t count = lp->column_count;
  reserve_slopes(lp, lp->slope_count + count);
  sort_slopes(lp);
  memset(lp->inverse, 0, (size_t)count * (size_t)count * sizeof *lp->inverse);
  for (int32_t i = 0; i < count; i++) {
    gamecalc_column *column = &lp->columns[i];
    column->unit = column->high > column->low ? column->high - column->low : 1;
    int32_t slope = (int32_t)lp->slope_count + i;
    double cost = column->cost * column->unit;
    plane *own = lp->planes + (ptrdiff_t)OWN_PLANES * i;
    lp->scaled[slope] = (gamecalc_slope){-1, i, 1};
    own[TARGET] = (plane){slope, slope + 1, -1, .basic = true, .least = -cost, .most = cost};
    own[LOW] = (plane){slope, slope + 1, -1, .most = INFINITY};
    own[HIGH] = (plane){slope, slope + 1, -1, .least = -INFINITY};
    lp->basis[i] = OWN_PLANES * i + TARGET;
    lp->inverse[(ptrdiff_t)i * count + i] = 1;
  }
  lp->plane_count = OWN_PLANES * count;
  for (int32_t row = 0; row < lp->row_count; row++)
    add_row_plane(lp, row, foresight);
  gamecalc_spend(&lp->host->meter, 10 * lp->slope_count + (int64_t)count * count / 8);
}

/* Adds a multiple of one of the inverse's rows to a vector. */
static void add_multiple(gamecalc_programme *lp, double *to, int32_t row, double factor) {
  if (factor == 0) return;
  gamecalc_add_multiple(to, lp->inverse + (ptrdiff_t)row * lp->column_count, factor,
                        lp->column_count);
  lp->host->meter.work += 8 + lp->column_count / 8;
}

/* Coordinates are measured from the origins. A target beyond the bounds acts like one on them. */
static void place_planes(gamecalc_programme *lp) {
  for (int32_t i = 0; i < lp->column_count; i++) {
    const gamecalc_column *column = &lp->columns[i];
    plane *own = lp->planes + (ptrdiff_t)OWN_PLANES * i;
    double target = fmin(fmax(column->target, column->low), column->high);
    own[TARGET].level = (target - column->origin) / column->unit;
    own[LOW].level = (column->low - column->origin) / column->unit;
    own[HIGH].level = (column->high - column->origin) / column->unit;
    lp->point[i] = 0;
  }
  for (int32_t i = OWN_PLANES * lp->column_count; i < lp->plane_count; i++)
    lp->planes[i].level = -lp->rows[lp->planes[i].row].slack / lp->planes[i].length;
  for (int32_t i = 0; i < lp->column_count; i++)
    add_multiple(lp, lp->point, i, lp->planes[lp->basis[i]].level);
}

static inline double dot(const gamecalc_programme *lp, const plane *p, const double *vector) {
  double total = 0;
  for (int32_t i = p->first; i < p->end; i++)
    total += lp->scaled[i].slope * vector[lp->scaled[i].column];
  return total;
}

/* The plane that is furthest from the point, on a side where it can push harder. */
static plane *most_violated(gamecalc_programme *lp, double *gap) {
  plane *chosen = NULL;
  double furthest = FEASIBLE;
  for (plane *p = lp->planes; p < lp->planes + lp->plane_count; p++) {
    if (p->basic) continue;
    double distance = p->level - dot(lp, p, lp->point);
    if (fabs(distance) <= furthest || p->force == (distance > 0 ? p->most : p->least)) continue;
    chosen = p;
    furthest = fabs(distance);
    *gap = distance;
  }
  return chosen;
}

static void exchange(gamecalc_programme *lp, int32_t place, plane *entering, double gap) {
  const int32_t count = lp->column_count;
  double *pivot_row = lp->inverse + (ptrdiff_t)place * count, scale = 1 / lp->direction[place];
  for (int32_t i = 0; i < count; i++)
    pivot_row[i] *= scale;
  for (int32_t i = 0; i < count; i++)
    if (i != place) add_multiple(lp, lp->inverse + (ptrdiff_t)i * count, place, -lp->direction[i]);
  add_multiple(lp, lp->point, place, gap);
  lp->planes[lp->basis[place]].basic = false;
  lp->basis[place] = (int32_t)(entering - lp->planes);
  entering->basic = true;
}

/* Returns false if rounding has left no way on. */
static bool push(gamecalc_programme *lp, plane *entering, double gap) {
  const int32_t count = lp->column_count;
  double sign = gap > 0 ? 1 : -1, limit = gap > 0 ? entering->most : entering->least;
  double amount = fabs(limit - entering->force), pivot = 0;
  int32_t leaving = -1;
  for (int32_t i = 0; i < count; i++) {
    double rate = dot(lp, entering, lp->inverse + (ptrdiff_t)i * count);
    lp->direction[i] = fabs(rate) < ROUNDING ? 0 : rate;
    if (fabs(rate) < SMALLEST_PIVOT) continue;
    const plane *p = &lp->planes[lp->basis[i]];
    double room = sign * rate > 0 ? p->force - p->least : p->most - p->force;
    double most = fmax(room, 0) / fabs(rate);
    if (most > amount || (most == amount && fabs(rate) <= pivot)) continue;
    amount = most;
    pivot = fabs(rate);
    leaving = i;
  }
  if (!isfinite(amount)) return false;
  for (int32_t i = 0; i < count; i++)
    lp->planes[lp->basis[i]].force -= sign * amount * lp->direction[i];
  entering->force = leaving < 0 ? limit : entering->force + sign * amount;
  if (leaving < 0) return true;
  plane *left = &lp->planes[lp->basis[leaving]];
  left->force = sign * lp->direction[leaving] > 0 ? left->least : left->most;
  exchange(lp, leaving, entering, gap);
  return true;
}

static void read_answer(gamecalc_programme *lp) {
  lp->objective = 0;
  for (int32_t i = 0; i < lp->column_count; i++) {
    gamecalc_column *column = &lp->columns[i];
    column->x = fmin(fmax(column->origin + lp->point[i] * column->unit, column->low), column->high);
    lp->objective += column->cost * fabs(column->x - column->target);
  }
  for (gamecalc_lp_row *row = lp->rows; row < lp->rows + lp->row_count; row++) {
    double slack = row->slack;
    for (int32_t i = row->first; i < row->end; i++) {
      const gamecalc_column *column = &lp->columns[lp->slopes[i].column];
      slack += lp->slopes[i].slope * (column->x - column->origin);
    }
    lp->objective += row->price * GAMECALC_MAX(-slack, 0);
    row->left = slack;
    row->dual = 0;
  }
  for (int32_t i = OWN_PLANES * lp->column_count; i < lp->plane_count; i++)
    lp->rows[lp->planes[i].row].dual = fmax(lp->planes[i].force, 0) / lp->planes[i].length;
}

/* The objective is at least the work that the forces do. Each step adds to that. */
static double least_objective(const gamecalc_programme *lp) {
  double total = 0;
  for (const plane *p = lp->planes; p < lp->planes + lp->plane_count; p++)
    total += p->force * p->level;
  for (const gamecalc_column *column = lp->columns; column < lp->columns + lp->column_count;
       column++)
    total +=
        column->cost * fmax(fmax(column->low - column->target, column->target - column->high), 0);
  return total;
}

/* The planes are placed. */
static bool solve(gamecalc_programme *lp, double objective, double cutoff) {
  for (int32_t steps = 0; steps < STEPS_PER_PLANE * lp->plane_count; steps++) {
    double gap = 0;
    plane *entering = most_violated(lp, &gap);
    gamecalc_spend(&lp->host->meter, 6 * (int64_t)lp->plane_count + 10 * (int64_t)lp->column_count);
    if (!entering) break;
    double before = entering->force;
    if (!push(lp, entering, gap)) break;
    objective += (entering->force - before) * gap;
    if (objective >= cutoff) return false;
  }
  read_answer(lp);
  gamecalc_spend(&lp->host->meter, 2 * lp->slope_count);
  return lp->objective < cutoff;
}

void gamecalc_solve_programme(gamecalc_programme *lp) {
  place_planes(lp);
  solve(lp, 0, INFINITY);
}

static void back_up(gamecalc_programme *lp, bool restore) {
  size_t count = (size_t)lp->column_count;
  void *parts[] = {lp->planes, lp->inverse, lp->basis};
  size_t sizes[] = {(size_t)lp->plane_count * sizeof(plane), count * count * sizeof(double),
                    count * sizeof(int32_t)};
  char *copy = lp->backup;
  for (int i = 0; i < 3; copy += sizes[i++])
    memcpy(restore ? parts[i] : copy, restore ? copy : parts[i], sizes[i]);
  gamecalc_spend(&lp->host->meter, (copy - lp->backup) / 16);
}

bool gamecalc_try_programme(gamecalc_programme *lp, double cutoff) {
  place_planes(lp);
  double objective = least_objective(lp);
  if (objective >= cutoff) return false;
  back_up(lp, false);
  bool solved = solve(lp, objective, cutoff);
  if (!solved) back_up(lp, true);
  return solved;
}

/* A column's share of the bound, at one value. */
static double share_at(const gamecalc_column *column, double x) {
  return column->cost * fabs(x - column->target) - column->pull * (x - column->origin);
}

static double cheapest_value(const gamecalc_column *column) {
  if (fabs(column->pull) > column->cost) return column->pull > 0 ? column->high : column->low;
  return fmin(fmax(column->target, column->low), column->high);
}

double gamecalc_programme_bound(gamecalc_programme *lp) {
  double bound = 0, size = 0;
  for (int32_t i = 0; i < lp->column_count; i++)
    lp->columns[i].pull = lp->columns[i].tension = 0;
  for (const gamecalc_lp_row *row = lp->rows; row < lp->rows + lp->row_count; row++) {
    if (!(row->dual > 0)) continue;
    bound -= row->dual * row->slack;
    size += row->dual * fabs(row->slack);
    for (int32_t i = row->first; i < row->end; i++) {
      gamecalc_column *column = &lp->columns[lp->slopes[i].column];
      column->pull += row->dual * lp->slopes[i].slope;
      column->tension += row->dual * fabs(lp->slopes[i].slope);
      size += row->dual * fabs(lp->slopes[i].slope) * column->unit;
    }
  }
  for (const gamecalc_column *column = lp->columns; column < lp->columns + lp->column_count;
       column++)
    bound += share_at(column, cheapest_value(column));
  return bound - ROUNDING * (size + fabs(bound));
}

/* How far towards `end` the share stays within the allowance. It bends only at the target. */
static double reach(const gamecalc_column *column, double end, double allowance) {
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

void gamecalc_affordable(const gamecalc_column *column, double allowance, double *low,
                         double *high) {
  *low = reach(column, column->low, allowance);
  *high = reach(column, column->high, allowance);
}
