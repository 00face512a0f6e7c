#include "timeline.h"

#include <string.h>

#include "sort.h"

void gamecalc_append_hits(gamecalc_timeline *timeline, const gamecalc_pattern *pattern) {
  gamecalc_hit *hits = timeline->hits + timeline->count;
  int64_t count = gamecalc_pattern_hits(pattern);
  for (int64_t i = 0; i < count; i++) {
    hits[i] = pattern->first;
    hits[i].time += i * pattern->every;
  }
  timeline->count += count;
}

/* Two that tie are alike in all but name, so the order of writing them never changes the odds. */
static bool is_earlier(const gamecalc_pattern *x, const gamecalc_pattern *y) {
  const int64_t gaps[] = {
      x->first.time - y->first.time, x->latest - y->latest, x->every - y->every,
      x->longest - y->longest,       x->to - y->to,         x->first.damage - y->first.damage,
      x->first.most - y->first.most};
  for (size_t i = 0; i < sizeof gaps / sizeof *gaps; i++)
    if (gaps[i] != 0) return gaps[i] < 0;
  return x->first.chance < y->first.chance;
}

void gamecalc_order_patterns(gamecalc_timeline *timeline) {
  gamecalc_pattern *patterns = gamecalc_patterns_of(timeline);
  GAMECALC_SORT(gamecalc_pattern, patterns, timeline->patterns, is_earlier);
  timeline->count = 0;
  for (int64_t i = 0; i < timeline->patterns; i++)
    timeline->count = gamecalc_add(timeline->count, gamecalc_pattern_hits(&patterns[i]));
}

/* Where the stretch of hits in time order that begins at `start` ends. */
static int64_t run_end(const gamecalc_timeline *timeline, int64_t start) {
  int64_t end = GAMECALC_MIN(start + 1, timeline->count);
  while (end < timeline->count && timeline->hits[end - 1].time <= timeline->hits[end].time)
    end++;
  return end;
}

bool gamecalc_in_time_order(const gamecalc_timeline *timeline) {
  return run_end(timeline, 0) == timeline->count;
}

static void merge(gamecalc_hit *hits, int64_t middle, int64_t end, gamecalc_hit *scratch) {
  memcpy(scratch, hits, (size_t)middle * sizeof *hits);
  for (int64_t left = 0, right = middle, out = 0; left < middle; out++) {
    bool right_first = right < end && hits[right].time < scratch[left].time;
    hits[out] = right_first ? hits[right++] : scratch[left++];
  }
}

/* A natural merge sort, since each pattern is a sorted run already. It has to be stable. */
void gamecalc_sort_hits(gamecalc_timeline *timeline, gamecalc_hit *scratch) {
  while (!gamecalc_in_time_order(timeline)) {
    for (int64_t start = 0, end = 0; start < timeline->count; start = end) {
      int64_t middle = run_end(timeline, start);
      end = run_end(timeline, middle);
      merge(timeline->hits + start, middle - start, end - start, scratch);
    }
  }
}
