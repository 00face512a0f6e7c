/* Hits in time order, and the repeating patterns that they are made from. */
#ifndef GAMECALC_TIMELINE_H
#define GAMECALC_TIMELINE_H

#include "whole.h"

typedef struct {
  int64_t time;   /* seconds */
  int64_t damage; /* the least that it deals */
  int64_t spread; /* it deals up to this much more, each value equally likely */
  double chance;  /* of landing; 0 to 1 */
} gamecalc_hit;

typedef struct {
  gamecalc_hit first;
  int64_t every; /* seconds from one hit to the next */
  int64_t count; /* 1 for a single attack */
} gamecalc_pattern;

typedef struct {
  int64_t count;
  bool random; /* some attack was given a damage range or a chance */
  gamecalc_hit hits[];
} gamecalc_timeline;

/* Writes every hit of the patterns to `hits`. Returns whether they came out in time order. */
bool gamecalc_expand(const gamecalc_pattern *patterns, int64_t count, gamecalc_hit *hits);

/* Puts the hits in time order, keeping the order within a second. `scratch` holds as many. */
void gamecalc_sort_hits(gamecalc_timeline *timeline, gamecalc_hit *scratch);

#endif
