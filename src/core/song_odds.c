/* The exact figures. They are carried as variances and covariances, never as raw squares, whose
 * difference would lose every digit for a steady player. */
#include "song_odds.h"

#include <math.h>

#include "song.h"

gamecalc_status gamecalc_plan_song_odds(gamecalc_song_odds *odds) {
  gamecalc_song flawless = {0};
  int64_t best_score = 0;
  odds->best_note = 0;
  for (int64_t note = 0; note < odds->notes; note++) {
    int64_t best =
        gamecalc_play_note(&flawless, &odds->rules, odds->levels[note], GAMECALC_PERFECT);
    for (int grade = 0; grade < GAMECALC_PERFECT; grade++) {
      int64_t points = gamecalc_points(&odds->rules, odds->levels[note], (gamecalc_grade)grade, 0);
      best = GAMECALC_MAX(best, points);
    }
    best_score = gamecalc_add(best_score, best);
    odds->best_note = GAMECALC_MAX(odds->best_note, best);
  }
  odds->perfect_score = flawless.score;
  if (best_score > GAMECALC_WHOLE_MAX) return GAMECALC_TOO_LARGE;

  int64_t cap = odds->rules.combo_cap < odds->notes ? odds->rules.combo_cap : 0;
  bool slow =
      odds->notes * odds->runs > GAMECALC_DRAWS_MAX || odds->notes * cap > GAMECALC_CAP_WORK_MAX;
  return slow ? GAMECALC_TOO_SLOW : GAMECALC_OK;
}

/* What a note earns at a multiplier of 1. */
static double worth(const gamecalc_song_odds *odds, int64_t note, int grade) {
  return (double)gamecalc_points(&odds->rules, odds->levels[note], (gamecalc_grade)grade, 1);
}

/* A random multiplier, and how it moves with the score so far. */
typedef struct {
  double mean, variance, covariance;
} multiplier;

/* The mean that the `cap` notes before `end` earn, given that all of them are perfect. */
static double streak_mean(const gamecalc_song_odds *odds, int64_t end) {
  int64_t cap = odds->rules.combo_cap, start = end - cap;
  double total = 0;
  double carried = 0; /* the mean streak brought in from before `start`, as far as the cap allows */
  for (int64_t room = 0; room < cap; room++) {
    total += worth(odds, end - 1 - room, GAMECALC_PERFECT) * ((double)(cap - room) + carried);
    if (room < start) carried = odds->player[GAMECALC_PERFECT] * (1 + carried);
  }
  return total;
}

gamecalc_moments gamecalc_song_moments(const gamecalc_song_odds *odds, double *scratch) {
  const double p = odds->player[GAMECALC_PERFECT];
  const int64_t cap = odds->rules.combo_cap;
  double *means = scratch; /* of the score after each number of notes */
  double variance = 0;
  double full = 1;             /* the chance that the last `cap` notes were all perfect */
  multiplier next = {1, 0, 0}; /* what the coming note gets if it is perfect */

  means[0] = 0;
  for (int64_t note = 0, played = 1; note < odds->notes; note++, played++) {
    double unit = worth(odds, note, GAMECALC_PERFECT), earned[GAMECALC_GRADES], mean = 0;
    for (int grade = 0; grade < GAMECALC_GRADES; grade++) {
      earned[grade] = grade == GAMECALC_PERFECT ? unit * next.mean : worth(odds, note, grade);
      mean += odds->player[grade] * earned[grade];
    }
    means[played] = means[note] + mean;
    variance += p * unit * (unit * next.variance + 2 * next.covariance);
    for (int grade = 0; grade < GAMECALC_GRADES; grade++)
      variance += odds->player[grade] * (earned[grade] - mean) * (earned[grade] - mean);

    /* The capped streak after this note is `next` with chance p, and otherwise 0. */
    double surprise = earned[GAMECALC_PERFECT] - mean;
    multiplier streak = {
        .mean = p * next.mean,
        .variance = p * next.variance + p * (1 - p) * next.mean * next.mean,
        .covariance = p * (next.covariance + unit * next.variance + next.mean * surprise),
    };

    /* The next perfect gets that streak plus 1, less 1 where it is full already. */
    next = (multiplier){streak.mean + 1, streak.variance, streak.covariance};
    if (played <= cap) full *= p;
    if (played >= cap && played < odds->notes) {
      next.mean -= full;
      next.variance += full * (1 - full) - 2 * full * ((double)cap - streak.mean);
      next.covariance -= full * (streak_mean(odds, played) - (means[played] - means[played - cap]));
    }
  }
  return (gamecalc_moments){means[odds->notes], sqrt(GAMECALC_MAX(variance, 0))};
}
