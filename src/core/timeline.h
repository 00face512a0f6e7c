/* Hits in time order, and the repeating patterns that they are made from. */
#ifndef GAMECALC_TIMELINE_H
#define GAMECALC_TIMELINE_H

#include "whole.h"

#define GAMECALC_HITS_MAX (1 << 24)

typedef struct {
  int64_t time;   /* seconds */
  int64_t damage; /* the least that it deals */
  int64_t most;   /* the most; each value between is equally likely */
  double chance;  /* of landing; 0 to 1 */
  int32_t entry;  /* the attack that it comes from, counted from 0 */
} gamecalc_hit;

/* A single attack is a pattern that ends where it starts. */
typedef struct {
  gamecalc_hit first;
  int64_t every; /* seconds from one hit to the next */
  int64_t to;    /* no hit comes later */
} gamecalc_pattern;

typedef struct {
  int64_t count;
  bool random; /* some attack was given a damage range or a chance */
  gamecalc_hit hits[];
} gamecalc_timeline;

static inline int64_t gamecalc_pattern_hits(const gamecalc_pattern *pattern) {
  if (pattern->to < pattern->first.time) return 0;
  return gamecalc_divide(pattern->to - pattern->first.time, pattern->every) + 1;
}

/* Adds a pattern's hits at the end of a timeline that has room for them. */
void gamecalc_append_hits(gamecalc_timeline *timeline, const gamecalc_pattern *pattern);

bool gamecalc_in_time_order(const gamecalc_timeline *timeline);

/* Puts the hits in time order, keeping the order within a second. `scratch` holds as many. */
void gamecalc_sort_hits(gamecalc_timeline *timeline, gamecalc_hit *scratch);

#endif
