/* Counts work, so that a long job can be paused, and can be given a budget that is the same on
 * every machine. A unit is about a nanosecond on a fast one. */
#ifndef GAMECALC_METER_H
#define GAMECALC_METER_H

#include "whole.h"

typedef struct gamecalc_meter {
  int64_t work;
  int64_t odds_work; /* the part of `work` that went on odds */
  int64_t next_pause;
  /* May never return, so whatever outlives the job is consistent whenever work is spent. */
  void (*pause)(struct gamecalc_meter *meter);
} gamecalc_meter;

#define GAMECALC_NO_PAUSE ((gamecalc_meter){.next_pause = INT64_MAX})

static inline void gamecalc_spend(gamecalc_meter *meter, int64_t work) {
  meter->work += work;
  if (meter->work >= meter->next_pause) meter->pause(meter);
}

static inline void gamecalc_spend_on_odds(gamecalc_meter *meter, int64_t work) {
  meter->odds_work += work;
  gamecalc_spend(meter, work);
}

#endif
