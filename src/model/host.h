/* What the model and the search need from the program around them. */
#ifndef GAMECALC_HOST_H
#define GAMECALC_HOST_H

#include <string.h>

#include "../core/meter.h"

typedef struct {
  double value;
  bool is_float;
} gamecalc_number;

/* Any of these may never return. The host owns all memory, so that leaks nothing. */
typedef struct gamecalc_host {
  gamecalc_meter meter;
  /* Zeroed memory that lasts as long as the model, view or search that the host stands for. */
  void *(*allocate)(struct gamecalc_host *host, size_t size);
  /* Calls one of the script's functions. Returns whether it gave a number. */
  bool (*call)(struct gamecalc_host *host, int64_t function, const gamecalc_number *arguments,
               int count, gamecalc_number *result);
} gamecalc_host;

#define GAMECALC_NEW(host, type, count) \
  ((type *)(host)->allocate(host, sizeof(type) * (size_t)(count)))

static inline void *gamecalc_grown(gamecalc_host *host, void *items, int64_t *capacity,
                                   int64_t needed, size_t size) {
  if (needed <= *capacity) return items;
  void *larger = host->allocate(host, 2 * (size_t)needed * size);
  if (items) memcpy(larger, items, (size_t)*capacity * size);
  *capacity = 2 * needed;
  return larger;
}

/* Makes room in an array for so many items, and keeps those that it has. */
#define GAMECALC_GROW(host, items, capacity, needed) \
  ((items) = gamecalc_grown(host, items, &(capacity), needed, sizeof *(items)))

#endif
