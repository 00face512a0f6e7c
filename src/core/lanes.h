/* Arrays of whole numbers stored 2, 4 or 8 bytes wide. */
#ifndef GAMECALC_LANES_H
#define GAMECALC_LANES_H

#include "whole.h"

static inline int64_t gamecalc_get_lane(const void *lanes, size_t size, int64_t index) {
  if (size == 2) return ((const uint16_t *)lanes)[index];
  if (size == 4) return ((const uint32_t *)lanes)[index];
  return ((const int64_t *)lanes)[index];
}

static inline void gamecalc_set_lane(void *lanes, size_t size, int64_t index, int64_t value) {
  if (size == 2)
    ((uint16_t *)lanes)[index] = (uint16_t)value;
  else if (size == 4)
    ((uint32_t *)lanes)[index] = (uint32_t)value;
  else
    ((int64_t *)lanes)[index] = value;
}

#endif
