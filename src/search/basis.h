/* The state of the simplex method. Each row, each target and each bound is a plane, with a dual
 * value between two limits. The basis is as many planes as there are columns, and they meet at the
 * point. The planes' normals, weighted by their duals, always sum to 0. */
#ifndef GAMECALC_BASIS_H
#define GAMECALC_BASIS_H

#include "programme.h"

#define GAMECALC_SMALLEST_PIVOT 1e-9

/* Each column has these planes of its own. The rows' come after them all. */
enum { GAMECALC_TARGET, GAMECALC_LOW, GAMECALC_HIGH, GAMECALC_OWN_PLANES };

typedef struct {
  const gamecalc_entry *normal; /* of length 1, or 0 */
  int32_t count;                /* of its entries */
  bool basic, listed;
  double level; /* where it lies along its normal */
  double dual, least, most;
  double spread; /* the sum of its normal's entries, without signs */
  double scale;  /* from a row's slopes to its normal */
} gamecalc_plane;

/* Coordinates are measured from the columns' origins, in their `units`. */
typedef struct gamecalc_simplex {
  gamecalc_plane *planes;
  gamecalc_entry *normals;
  int64_t plane_capacity, normal_capacity;
  int32_t size, plane_count; /* of the basis, and of all */
  int32_t *basis;            /* planes, by place */
  gamecalc_inverse inverse;  /* of the matrix whose columns are their normals */
  int32_t updates;           /* of the inverse, since it was made afresh */
  double *units, *point;
  int32_t *shortlist, listed; /* planes that the point may violate */

  /* Scratch, by column. The vector is all zeros between uses. */
  double *vector;
  gamecalc_entry *entries;
  int32_t *pending, *crossings, *crossers, *singletons;
} gamecalc_simplex;

/* Lists in `entries` the multiples of the basic normals that add up to a plane's. Returns how many.
 */
int32_t gamecalc_in_basis(gamecalc_simplex *simplex, const gamecalc_plane *plane);

/* Makes the inverse afresh, and then the basic duals. A plane that depends on the others leaves. */
void gamecalc_reinvert(gamecalc_simplex *simplex);

#endif
