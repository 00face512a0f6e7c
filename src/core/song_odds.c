/* Habits, limits and the extreme scores. */
#include "song_odds.h"

#include <math.h>

#include "draws.h"

void gamecalc_set_habit(gamecalc_habit *habit, int previous,
                        const double chances[GAMECALC_GRADES]) {
  double sum = 0, so_far = 0;
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    sum += chances[grade];
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    habit->chances[previous][grade] = chances[grade] / sum;
  for (int grade = 0; grade < GAMECALC_PERFECT; grade++) {
    so_far += habit->chances[previous][grade];
    habit->last_draw[grade][previous] = gamecalc_last_draw(so_far);
  }
}

gamecalc_status gamecalc_plan_song_odds(const gamecalc_song_odds *odds) {
  double best_score = 0;
  for (int64_t note = 0; note < odds->notes; note++) {
    double best = 0;
    for (int grade = 0; grade < GAMECALC_GRADES; grade++)
      best = GAMECALC_MAX(best, gamecalc_cue_points(odds, note, grade, (double)note + 1));
    best_score += best;
  }
  if (best_score > GAMECALC_WHOLE_MAX) return GAMECALC_TOO_LARGE;

  int64_t cap = odds->combo_cap < (double)odds->notes ? (int64_t)odds->combo_cap : 0;
  bool slow =
      odds->notes * odds->runs > GAMECALC_DRAWS_MAX || odds->notes * cap > GAMECALC_CAP_WORK_MAX;
  return slow ? GAMECALC_TOO_SLOW : GAMECALC_OK;
}

double gamecalc_perfect_score(const gamecalc_song_odds *odds) {
  double score = 0;
  for (int64_t note = 0; note < odds->notes; note++)
    score += gamecalc_cue_points(odds, note, GAMECALC_PERFECT, (double)note + 1);
  return score;
}

/* Of the runs that end on one grade: the extreme score, and the extreme streak. */
typedef struct {
  bool possible;
  double score, streak;
} extreme;

static void include(extreme *all, extreme one, bool best) {
  if (!all->possible) *all = one;
  all->score = best ? GAMECALC_MAX(all->score, one.score) : GAMECALC_MIN(all->score, one.score);
  all->streak =
      best ? GAMECALC_MAX(all->streak, one.streak) : GAMECALC_MIN(all->streak, one.streak);
}

double gamecalc_extreme_score(const gamecalc_song_odds *odds, bool best) {
  extreme ends[GAMECALC_START + 1] = {[GAMECALC_START] = {.possible = true}};
  for (int64_t note = 0; note < odds->notes; note++) {
    extreme next[GAMECALC_START + 1] = {0};
    for (int previous = 0; previous <= GAMECALC_START; previous++) {
      for (int grade = 0; ends[previous].possible && grade < GAMECALC_GRADES; grade++) {
        if (odds->cues[note].habit->chances[previous][grade] == 0) continue;
        double combo = GAMECALC_COMBO(grade == GAMECALC_PERFECT, ends[previous].streak);
        double score = ends[previous].score + gamecalc_cue_points(odds, note, grade, combo);
        include(&next[grade], (extreme){true, score, combo}, best);
      }
    }
    for (int grade = 0; grade <= GAMECALC_START; grade++)
      ends[grade] = next[grade];
    gamecalc_spend_on_odds(odds->meter, 40);
  }
  extreme all = {0};
  for (int grade = 0; grade <= GAMECALC_START; grade++)
    if (ends[grade].possible) include(&all, ends[grade], best);
  return all.score;
}
