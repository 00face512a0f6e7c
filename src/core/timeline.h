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

/* A single attack is a pattern with no room for a second hit. Where timing varies, each whole time
 * from the first hit's to `latest` is equally likely, and so is each gap. */
typedef struct {
  gamecalc_hit first;
  int64_t every;           /* seconds from one hit to the next, at the least */
  int64_t to;              /* no hit comes later */
  int64_t latest, longest; /* of the first time, and of a gap */
} gamecalc_pattern;

typedef struct {
  int64_t count;    /* where timing varies, the most that there can be */
  int64_t patterns; /* 0, unless timing varies: then so many take the place of the hits */
  bool random;      /* some attack was given a range or a chance */
  gamecalc_hit hits[];
} gamecalc_timeline;

/* They are in the order of their earliest times. */
static inline gamecalc_pattern *gamecalc_patterns_of(const gamecalc_timeline *timeline) {
  return (gamecalc_pattern *)timeline->hits;
}

/* The most that it can have. */
static inline int64_t gamecalc_pattern_hits(const gamecalc_pattern *pattern) {
  if (pattern->to < pattern->first.time) return 0;
  return gamecalc_divide(pattern->to - pattern->first.time, pattern->every) + 1;
}

/* Adds a pattern's hits at the end of a timeline that has room for them. */
void gamecalc_append_hits(gamecalc_timeline *timeline, const gamecalc_pattern *pattern);

/* For a timeline whose patterns have been filled in: sorts them, and counts their hits. */
void gamecalc_order_patterns(gamecalc_timeline *timeline);

bool gamecalc_in_time_order(const gamecalc_timeline *timeline);

/* Puts the hits in time order, keeping the order within a second. `scratch` holds as many. */
void gamecalc_sort_hits(gamecalc_timeline *timeline, gamecalc_hit *scratch);

#endif
