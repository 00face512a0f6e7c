/* The score rule. */
#ifndef GAMECALC_POINTS_H
#define GAMECALC_POINTS_H

#include "whole.h"

typedef enum {
  GAMECALC_MISS,
  GAMECALC_BAD,
  GAMECALC_COOL,
  GAMECALC_GREAT,
  GAMECALC_PERFECT,
  GAMECALC_GRADES
} gamecalc_grade;

typedef struct {
  int64_t points[GAMECALC_GRADES]; /* earned for each level of a note */
  int64_t min_level, max_level;
  int64_t combo_cap; /* the largest multiplier; 1 or more */
} gamecalc_rules;

static const gamecalc_rules gamecalc_default_rules = {
    .points = {0, 200, 400, 600, 1000},
    .min_level = 6,
    .max_level = 11,
    .combo_cap = GAMECALC_WHOLE_MAX,
};

/* The next three are macros so that sampling can run them in narrow vector lanes. */

/* The streak including a note: any grade but a perfect ends it. */
#define GAMECALC_COMBO(perfect, streak) ((perfect) * ((streak) + 1))

/* What a note earns on its own. */
#define GAMECALC_BASE_POINTS(level, grade_points) GAMECALC_MULTIPLY(level, grade_points)

/* What a perfect earns in a streak. */
#define GAMECALC_STREAK_POINTS(base, combo, combo_cap) \
  GAMECALC_MULTIPLY(GAMECALC_MIN(combo, combo_cap), base)

static inline int64_t gamecalc_points(const gamecalc_rules *rules, int64_t level,
                                      gamecalc_grade grade, int64_t combo) {
  int64_t base = GAMECALC_BASE_POINTS(level, rules->points[grade]);
  return grade == GAMECALC_PERFECT ? GAMECALC_STREAK_POINTS(base, combo, rules->combo_cap) : base;
}

#endif
