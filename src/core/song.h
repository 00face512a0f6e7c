/* A song, played one note at a time. */
#ifndef GAMECALC_SONG_H
#define GAMECALC_SONG_H

#include "points.h"

/* All zero before the first note. Scores saturate. */
typedef struct {
  int64_t notes, combo, best_streak;
  int64_t score;
  int64_t perfect_score; /* what the same notes earn when all are perfect */
  int64_t counts[GAMECALC_GRADES];
} gamecalc_song;

/* Returns the note's points. */
static inline int64_t gamecalc_play_note(gamecalc_song *song, const gamecalc_rules *rules,
                                         int64_t level, gamecalc_grade grade) {
  song->notes++;
  song->counts[grade]++;
  song->combo = GAMECALC_COMBO(grade == GAMECALC_PERFECT, song->combo);
  song->best_streak = GAMECALC_MAX(song->best_streak, song->combo);

  int64_t points = gamecalc_points(rules, level, grade, song->combo);
  int64_t perfect_points = gamecalc_points(rules, level, GAMECALC_PERFECT, song->notes);
  song->score = gamecalc_add(song->score, points);
  song->perfect_score = gamecalc_add(song->perfect_score, perfect_points);
  return points;
}

#endif
