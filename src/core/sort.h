/* Shell's sort. qsort may allocate behind the host's back, and its ties differ between C libraries.
 */
#ifndef GAMECALC_SORT_H
#define GAMECALC_SORT_H

#include "whole.h"

/* `precedes` takes pointers to two items. */
#define GAMECALC_SORT(type, items, count, precedes)                                \
  for (int64_t gap = (count) / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {    \
    for (int64_t next = gap; next < (count); next++) {                             \
      const type item = (items)[next];                                             \
      int64_t place = next;                                                        \
      for (; place >= gap && precedes(&item, &(items)[place - gap]); place -= gap) \
        (items)[place] = (items)[place - gap];                                     \
      (items)[place] = item;                                                       \
    }                                                                              \
  }

#endif
