/* The exact mean and deviation. Runs are followed in cohorts: one for each grade that ends a
 * streak, and one for each length of streak up to the cap. Where no cap can be reached, points
 * are linear in the streak, and all streaks share one cohort.
 *
 * A cohort keeps variances, never raw squares, whose difference would lose every digit for a
 * steady player. */
#include <math.h>

#include "song_odds.h"

/* Rarer streaks only cost time, and would sink into slow subnormal numbers. */
#define NEGLIGIBLE_SHARE 1e-40

typedef struct {
  double share; /* of all runs */
  double score, score_variance;
  double streak, streak_variance, covariance;
} cohort;

static cohort merge(cohort a, cohort b) {
  double share = a.share + b.share;
  if (share == 0) return a;
  double of_a = a.share / share, of_b = b.share / share, mix = of_a * of_b;
  double score_gap = b.score - a.score, streak_gap = b.streak - a.streak;
  return (cohort){
      .share = share,
      .score = a.share > b.share ? a.score + of_b * score_gap : b.score - of_a * score_gap,
      .score_variance =
          of_a * a.score_variance + of_b * b.score_variance + mix * score_gap * score_gap,
      .streak = a.streak + of_b * streak_gap,
      .streak_variance =
          of_a * a.streak_variance + of_b * b.streak_variance + mix * streak_gap * streak_gap,
      .covariance = of_a * a.covariance + of_b * b.covariance + mix * score_gap * streak_gap,
  };
}

/* Many cohorts as one, each taken with a chance, for a streak that ends or starts here. */
static inline cohort pool(const cohort *cohorts, int64_t count, const double *chances,
                          int64_t stride) {
  double share = 0, total = 0, spread = 0;
  for (int64_t i = 0; i < count; i++) {
    share += cohorts[i].share * chances[i * stride];
    total += cohorts[i].share * chances[i * stride] * cohorts[i].score;
  }
  if (share < NEGLIGIBLE_SHARE) return (cohort){0};
  double mean = total / share;
  for (int64_t i = 0; i < count; i++) {
    double gap = cohorts[i].score - mean;
    spread += cohorts[i].share * chances[i * stride] * (cohorts[i].score_variance + gap * gap);
  }
  return (cohort){.share = share, .score = mean, .score_variance = spread / share};
}

static inline cohort play_perfect(const gamecalc_song_odds *odds, int64_t note, cohort runs,
                                  double chance) {
  double per_streak = gamecalc_cue_points(odds, note, GAMECALC_PERFECT, 1);
  runs.share *= chance;
  runs.streak = GAMECALC_COMBO(true, runs.streak);
  runs.score += gamecalc_cue_points(odds, note, GAMECALC_PERFECT, runs.streak);
  if (odds->combo_cap < (double)odds->notes) return runs;
  runs.score_variance += per_streak * (per_streak * runs.streak_variance + 2 * runs.covariance);
  runs.covariance += per_streak * runs.streak_variance;
  return runs;
}

static int64_t streak_cohorts(const gamecalc_song_odds *odds) {
  return odds->combo_cap < (double)odds->notes ? (int64_t)ceil(odds->combo_cap) : 1;
}

size_t gamecalc_moments_bytes(const gamecalc_song_odds *odds) {
  return (size_t)(streak_cohorts(odds) + 1) * sizeof(cohort);
}

gamecalc_moments gamecalc_song_moments(const gamecalc_song_odds *odds, void *scratch) {
  const double certain = 1;
  const int64_t most = streak_cohorts(odds);
  cohort *streaks = scratch; /* the shortest first */
  int64_t count = 0;
  cohort ends[GAMECALC_START + 1] = {[GAMECALC_START] = {.share = 1}}; /* by the latest grade */

  for (int64_t note = 0; note < odds->notes; note++) {
    double chances[GAMECALC_GRADES][GAMECALC_START + 1]; /* of each grade, by the previous one */
    for (int grade = 0; grade < GAMECALC_GRADES; grade++)
      for (int previous = 0; previous <= GAMECALC_START; previous++)
        chances[grade][previous] = odds->cues[note].habit->chances[previous][grade];
    double stays = chances[GAMECALC_PERFECT][GAMECALC_PERFECT];
    chances[GAMECALC_PERFECT][GAMECALC_PERFECT] = 0; /* those start no new streak */

    cohort next[GAMECALC_GRADES];
    for (int grade = 0; grade < GAMECALC_GRADES; grade++)
      next[grade] = pool(ends, GAMECALC_START + 1, chances[grade], 1);
    for (int grade = 0; grade < GAMECALC_PERFECT; grade++) {
      ends[grade] = next[grade];
      ends[grade].score += gamecalc_cue_points(odds, note, grade, 0);
    }

    for (int64_t i = count++; i > 0; i--)
      streaks[i] = play_perfect(odds, note, streaks[i - 1], stays);
    streaks[0] = play_perfect(odds, note, next[GAMECALC_PERFECT], 1);
    if (count > most) {
      streaks[most - 1] = merge(streaks[most - 1], streaks[most]);
      count = most;
    }
    while (count > 0 && streaks[count - 1].share < NEGLIGIBLE_SHARE)
      count--;
    ends[GAMECALC_PERFECT] = pool(streaks, count, &certain, 0);
    ends[GAMECALC_START].share = 0;
    gamecalc_spend_on_odds(odds->meter, 60 + 4 * count);
  }
  cohort all = pool(ends, GAMECALC_START + 1, &certain, 0);
  return (gamecalc_moments){all.score, sqrt(GAMECALC_MAX(all.score_variance, 0))};
}
