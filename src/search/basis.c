#include "basis.h"

#include <assert.h>
#include <math.h>

#define ROUNDING 1e-14

/* Threshold pivoting: no entry of a normal that is under this is its pivot for sparsity alone. */
#define STABLE_PIVOT 0.01

enum { NONE = -1 };

int32_t gamecalc_in_basis(gamecalc_simplex *simplex, const gamecalc_plane *plane) {
  double *vector = simplex->vector;
  for (int32_t i = 0; i < plane->count; i++)
    vector[plane->normal[i].index] = plane->normal[i].value;
  gamecalc_solve_forward(&simplex->inverse, vector);
  int32_t count = 0;
  for (int32_t place = 0; place < simplex->size; place++) {
    simplex->entries[count] = (gamecalc_entry){place, vector[place]};
    count += fabs(vector[place]) > ROUNDING;
    vector[place] = 0;
  }
  simplex->inverse.host->meter.work += simplex->size;
  return count;
}

/* For each place, `crossings` counts the pending planes with an entry there, and `crossers` is the
 * exclusive or of their numbers, which names the last. */
static void count_crossings(gamecalc_simplex *simplex, int32_t number, int change,
                            int32_t *singletons) {
  const gamecalc_plane *plane = &simplex->planes[number];
  for (int32_t i = 0; i < plane->count; i++) {
    int32_t place = plane->normal[i].index;
    simplex->crossings[place] += change;
    simplex->crossers[place] ^= number;
    if (change < 0 && simplex->crossings[place] == 1) simplex->singletons[(*singletons)++] = place;
  }
}

static void seat(gamecalc_simplex *simplex, int32_t number, int32_t place) {
  simplex->basis[place] = number;
  simplex->planes[number].basic = true;
}

/* A column's own plane is already a column of the identity. Returns how many others are pending. */
static int32_t seat_own_planes(gamecalc_simplex *simplex) {
  int32_t count = 0;
  for (int32_t place = 0; place < simplex->size; place++) {
    simplex->pending[place] = simplex->basis[place];
    simplex->planes[simplex->basis[place]].basic = false;
    simplex->basis[place] = NONE;
    simplex->crossings[place] = simplex->crossers[place] = 0;
  }
  for (int32_t i = 0; i < simplex->size; i++) {
    int32_t number = simplex->pending[i];
    if (number < GAMECALC_OWN_PLANES * simplex->size) {
      seat(simplex, number, number / GAMECALC_OWN_PLANES);
    } else {
      simplex->pending[count++] = number;
      count_crossings(simplex, number, 1, NULL);
    }
  }
  return count;
}

static bool is_stable(const gamecalc_plane *plane, int32_t place) {
  for (int32_t i = 0; i < plane->count; i++)
    if (plane->normal[i].index == place) return fabs(plane->normal[i].value) >= STABLE_PIVOT;
  return false;
}

/* A plane that alone has an entry at some place pivots there, which fills nothing in. */
static void seat_singletons(gamecalc_simplex *simplex) {
  int32_t count = 0;
  for (int32_t place = 0; place < simplex->size; place++)
    if (simplex->crossings[place] == 1) simplex->singletons[count++] = place;
  while (count > 0) {
    int32_t place = simplex->singletons[--count], number = simplex->crossers[place];
    const gamecalc_plane *plane = &simplex->planes[number];
    if (simplex->basis[place] != NONE || simplex->crossings[place] != 1) continue;
    if (!is_stable(plane, place)) continue;
    gamecalc_replace_column(&simplex->inverse, place, plane->normal, plane->count);
    seat(simplex, number, place);
    count_crossings(simplex, number, -1, &count);
  }
}

/* Markowitz's rule: a pivot should be large, and in a place that few other planes cross. */
static void seat_by_elimination(gamecalc_simplex *simplex, int32_t number) {
  int32_t count = gamecalc_in_basis(simplex, &simplex->planes[number]), chosen = NONE;
  double most = 0;
  for (int32_t i = 0; i < count; i++) {
    gamecalc_entry entry = simplex->entries[i];
    double worth = fabs(entry.value) / (1 + simplex->crossings[entry.index]);
    bool free = simplex->basis[entry.index] == NONE;
    if (!free || worth <= most || fabs(entry.value) < GAMECALC_SMALLEST_PIVOT) continue;
    most = worth;
    chosen = entry.index;
  }
  if (chosen == NONE) return;
  gamecalc_replace_column(&simplex->inverse, chosen, simplex->entries, count);
  seat(simplex, number, chosen);
}

static double clamp(const gamecalc_plane *plane, double dual) {
  return GAMECALC_MIN(GAMECALC_MAX(dual, plane->least), plane->most);
}

/* Between them, a column's own planes can take any dual. */
static void absorb(gamecalc_simplex *simplex, int32_t column, double more) {
  gamecalc_plane *own = simplex->planes + (ptrdiff_t)GAMECALC_OWN_PLANES * column;
  double total =
      more + own[GAMECALC_TARGET].dual + own[GAMECALC_LOW].dual + own[GAMECALC_HIGH].dual;
  for (int i = 0; i < GAMECALC_OWN_PLANES; i++) {
    own[i].dual = clamp(&own[i], total);
    total -= own[i].dual;
  }
  assert(total == 0 || isnan(total));
}

/* Sets the basic duals to balance the rest. What lies past a limit goes to the columns' own planes.
 */
static void balance(gamecalc_simplex *simplex) {
  double *duals = simplex->vector;
  for (int32_t number = 0; number < simplex->plane_count; number++) {
    const gamecalc_plane *plane = &simplex->planes[number];
    for (int32_t i = 0; !plane->basic && plane->dual != 0 && i < plane->count; i++)
      duals[plane->normal[i].index] -= plane->dual * plane->normal[i].value;
  }
  gamecalc_solve_forward(&simplex->inverse, duals);
  for (int32_t place = 0; place < simplex->size; place++) {
    gamecalc_plane *plane = &simplex->planes[simplex->basis[place]];
    plane->dual = clamp(plane, duals[place]);
    duals[place] -= plane->dual;
  }
  for (int32_t place = 0; place < simplex->size; place++) {
    const gamecalc_plane *plane = &simplex->planes[simplex->basis[place]];
    for (int32_t i = 0; duals[place] != 0 && i < plane->count; i++)
      absorb(simplex, plane->normal[i].index, duals[place] * plane->normal[i].value);
    duals[place] = 0;
  }
}

void gamecalc_reinvert(gamecalc_simplex *simplex) {
  gamecalc_set_identity(&simplex->inverse);
  simplex->updates = 0;
  int32_t count = seat_own_planes(simplex);
  seat_singletons(simplex);
  for (int32_t i = 0; i < count; i++)
    if (!simplex->planes[simplex->pending[i]].basic)
      seat_by_elimination(simplex, simplex->pending[i]);
  for (int32_t place = 0; place < simplex->size; place++)
    if (simplex->basis[place] == NONE)
      seat(simplex, GAMECALC_OWN_PLANES * place + GAMECALC_TARGET, place);
  balance(simplex);
  simplex->inverse.host->meter.work +=
      20 * (int64_t)simplex->size + 2 * (int64_t)simplex->plane_count;
}
