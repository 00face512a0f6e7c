/* The inverse of a sparse matrix in product form: the identity, and then one elementary matrix, an
 * eta, for each column that has been replaced. */
#ifndef GAMECALC_INVERSE_H
#define GAMECALC_INVERSE_H

#include "../model/host.h"

/* One entry of a sparse vector. */
typedef struct {
  int32_t index;
  double value;
} gamecalc_entry;

/* It starts as all zeros but for the host. */
typedef struct {
  gamecalc_host *host;
  struct gamecalc_eta *etas;
  gamecalc_entry *entries;
  int64_t eta_count, eta_capacity, entry_count, entry_capacity;
} gamecalc_inverse;

static inline void gamecalc_set_identity(gamecalc_inverse *inverse) {
  inverse->eta_count = inverse->entry_count = 0;
}

/* Replaces the matrix's column at `place`. The new one is given times the inverse so far. */
void gamecalc_replace_column(gamecalc_inverse *inverse, int32_t place, const gamecalc_entry *column,
                             int32_t count);

/* Multiplies a column vector by the inverse (FTRAN). */
void gamecalc_solve_forward(const gamecalc_inverse *inverse, double *vector);

/* Multiplies a row vector by it (BTRAN). */
void gamecalc_solve_backward(const gamecalc_inverse *inverse, double *vector);

#endif
