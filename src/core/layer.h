/* A layer is a distribution of missing health: cell i holds the chance of missing i units. */
#ifndef GAMECALC_LAYER_H
#define GAMECALC_LAYER_H

#include "whole.h"

/* A chance so small that dropping it is lost in float rounding. */
#define GAMECALC_NEGLIGIBLE 1e-22

typedef struct {
  double *cells;
  int64_t low, end; /* cells outside this window count as 0, whatever they hold */
  int64_t since;    /* the second that the cells describe; a fresh cast starts after it */
  double weight;    /* multiplies every cell */
} gamecalc_layer;

double gamecalc_layer_total(const gamecalc_layer *layer);

/* Adds `share` of `source` to `target`, after it heals so many units. */
void gamecalc_pour_layer(gamecalc_layer *target, const gamecalc_layer *source, int64_t healing,
                         double share);

/* Damage in units: `least` to `most`, all as likely but perhaps the two ends. */
typedef struct {
  int64_t least, most;
  double least_chance, each_chance, most_chance;
} gamecalc_roll;

/* Sets `target` to `source` after the roll, and spoils `source`. What reaches `dead` is dropped. */
void gamecalc_damage_layer(gamecalc_layer *target, gamecalc_layer *source, gamecalc_roll roll,
                           int64_t dead);

#endif
