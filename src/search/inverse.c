#include "inverse.h"

#include <assert.h>

typedef struct gamecalc_eta {
  int32_t place;
  double scale;       /* 1 over the pivot */
  int64_t first, end; /* its other entries */
} eta;

void gamecalc_replace_column(gamecalc_inverse *inverse, int32_t place, const gamecalc_entry *column,
                             int32_t count) {
  GAMECALC_GROW(inverse->host, inverse->etas, inverse->eta_capacity, inverse->eta_count + 1);
  GAMECALC_GROW(inverse->host, inverse->entries, inverse->entry_capacity,
                inverse->entry_count + count);
  eta added = {place, .first = inverse->entry_count};
  for (int32_t i = 0; i < count; i++) {
    if (column[i].index == place)
      added.scale = 1 / column[i].value;
    else
      inverse->entries[inverse->entry_count++] = column[i];
  }
  assert(added.scale != 0);
  added.end = inverse->entry_count;
  inverse->etas[inverse->eta_count++] = added;
}

void gamecalc_solve_forward(const gamecalc_inverse *inverse, double *vector) {
  const gamecalc_entry *entries = inverse->entries;
  int64_t work = inverse->eta_count;
  for (int64_t k = 0; k < inverse->eta_count; k++) {
    const eta next = inverse->etas[k];
    if (vector[next.place] == 0) continue;
    double factor = vector[next.place] *= next.scale;
    for (int64_t i = next.first; i < next.end; i++)
      vector[entries[i].index] -= factor * entries[i].value;
    work += next.end - next.first;
  }
  inverse->host->meter.work += work;
}

void gamecalc_solve_backward(const gamecalc_inverse *inverse, double *vector) {
  const gamecalc_entry *entries = inverse->entries;
  for (int64_t k = inverse->eta_count - 1; k >= 0; k--) {
    const eta next = inverse->etas[k];
    double total = vector[next.place];
    for (int64_t i = next.first; i < next.end; i++)
      total -= vector[entries[i].index] * entries[i].value;
    vector[next.place] = total * next.scale;
  }
  inverse->host->meter.work += 2 * inverse->eta_count + inverse->entry_count;
}
