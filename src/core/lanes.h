/* Arrays of whole numbers stored 2, 4 or 8 bytes wide. The widest are doubles, which saturate by
 * themselves: a sum or a product is exact below 2^53, and once past it never rounds back under. */
#ifndef GAMECALC_LANES_H
#define GAMECALC_LANES_H

#include "whole.h"

static inline int64_t gamecalc_get_lane(const void *lanes, size_t size, int64_t index) {
  if (size == 2) return ((const uint16_t *)lanes)[index];
  if (size == 4) return ((const uint32_t *)lanes)[index];
  return (int64_t)GAMECALC_MIN(((const double *)lanes)[index], (double)GAMECALC_SATURATED);
}

static inline void gamecalc_set_lane(void *lanes, size_t size, int64_t index, int64_t value) {
  if (size == 2)
    ((uint16_t *)lanes)[index] = (uint16_t)value;
  else if (size == 4)
    ((uint32_t *)lanes)[index] = (uint32_t)value;
  else
    ((double *)lanes)[index] = (double)value;
}

#endif
