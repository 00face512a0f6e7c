#include "timeline.h"

#include <string.h>

bool gamecalc_expand(const gamecalc_pattern *patterns, int64_t count, gamecalc_hit *hits) {
  bool ordered = true;
  int64_t latest = 0;
  for (const gamecalc_pattern *pattern = patterns; pattern < patterns + count; pattern++) {
    ordered = ordered && pattern->first.time >= latest;
    for (int64_t i = 0; i < pattern->count; i++, hits++) {
      *hits = pattern->first;
      hits->time += i * pattern->every;
      latest = hits->time;
    }
  }
  return ordered;
}

/* Where the stretch of hits in time order that begins at `start` ends. */
static int64_t run_end(const gamecalc_timeline *timeline, int64_t start) {
  int64_t end = GAMECALC_MIN(start + 1, timeline->count);
  while (end < timeline->count && timeline->hits[end - 1].time <= timeline->hits[end].time)
    end++;
  return end;
}

static void merge(gamecalc_hit *hits, int64_t middle, int64_t end, gamecalc_hit *scratch) {
  memcpy(scratch, hits, (size_t)middle * sizeof *hits);
  for (int64_t left = 0, right = middle, out = 0; left < middle; out++) {
    bool right_first = right < end && hits[right].time < scratch[left].time;
    hits[out] = right_first ? hits[right++] : scratch[left++];
  }
}

/* A natural merge sort, since each pattern is a sorted run already. qsort is not stable, and may
 * allocate behind the host's back. */
void gamecalc_sort_hits(gamecalc_timeline *timeline, gamecalc_hit *scratch) {
  while (run_end(timeline, 0) < timeline->count) {
    for (int64_t start = 0, end = 0; start < timeline->count; start = end) {
      int64_t middle = run_end(timeline, start);
      end = run_end(timeline, middle);
      merge(timeline->hits + start, middle - start, end - start, scratch);
    }
  }
}
