/* A fight without randomness: hit by hit, row by row or second by second. */
#ifndef GAMECALC_FIGHT_H
#define GAMECALC_FIGHT_H

#include "heal.h"
#include "timeline.h"

/* The counters start at 0, and go on past a death so that `peak` covers every hit. */
typedef struct {
  gamecalc_spec spec;
  int64_t health;      /* the maximum */
  int64_t time;        /* of the latest hit */
  int64_t missing;     /* right after it */
  int64_t peak;        /* the most that was ever missing */
  int64_t alive_until; /* the time of the killing hit, or else of the latest */
} gamecalc_fight;

static inline bool gamecalc_alive(const gamecalc_fight *fight) {
  return fight->health >= GAMECALC_REQUIRED_HEALTH(fight->peak);
}

/* `time` is no earlier than the latest hit. */
static inline void gamecalc_take_hit(gamecalc_fight *fight, int64_t time, int64_t damage) {
  int64_t healing = gamecalc_healing(&fight->spec, GAMECALC_QUIET(fight->time, time));
  if (gamecalc_alive(fight)) fight->alive_until = time;
  fight->time = time;
  fight->missing = GAMECALC_MISSING(fight->missing, healing, damage);
  fight->peak = GAMECALC_MAX(fight->peak, fight->missing);
}

/* Plays a whole timeline from the start. */
void gamecalc_take_hits(gamecalc_fight *fight, const gamecalc_timeline *timeline);

/* A fight being stepped through. The counters start at 0. */
typedef struct {
  gamecalc_fight fight;
  const gamecalc_timeline *timeline;
  int64_t next_hit, next_second;
} gamecalc_replay;

/* An attacked second, and the quiet ones that led up to it. */
typedef struct {
  int64_t time, damage;
  int64_t healed, overheal; /* healing that was gained, and that was lost to the cap */
  int64_t bonuses;
  int64_t health; /* 0 or less in the killing row */
} gamecalc_row;

typedef struct {
  int64_t time, health, streak, damage;
  bool attacked;
} gamecalc_second;

/* Each returns false once the last attack or the death has been given. */
bool gamecalc_next_row(gamecalc_replay *replay, gamecalc_row *row);
bool gamecalc_next_second(gamecalc_replay *replay, gamecalc_second *second);

#endif
