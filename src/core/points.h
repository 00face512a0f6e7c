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

/* The next two are macros so that sampling can run them in narrow vector lanes. */

/* The streak including a note: any grade but a perfect ends it. */
#define GAMECALC_COMBO(perfect, streak) ((perfect) ? (streak) + 1 : 0)

/* What a note earns, from what it would earn on its own. Only a perfect is multiplied. */
#define GAMECALC_POINTS(base, perfect, combo, combo_cap) \
  GAMECALC_MULTIPLY((perfect) ? GAMECALC_MIN(combo, combo_cap) : 1, base)

static inline int64_t gamecalc_points(const gamecalc_rules *rules, int64_t level,
                                      gamecalc_grade grade, int64_t combo) {
  int64_t base = gamecalc_multiply(level, rules->points[grade]);
  return GAMECALC_POINTS(base, grade == GAMECALC_PERFECT, combo, rules->combo_cap);
}

#endif
