/* The heal rule. It works on missing health, which does not depend on the maximum. Most of it is
 * macros, so that it also runs in narrow vector lanes and on doubles. */
#ifndef GAMECALC_HEAL_H
#define GAMECALC_HEAL_H

#include "whole.h"

typedef struct {
  int64_t cast_time;       /* quiet seconds in a row that complete a cast; 1 or more */
  int64_t heal_per_second; /* healed in every quiet second */
  int64_t bonus;           /* also healed in the second that completes a cast */
} gamecalc_spec;

/* The quiet seconds between two hits. */
#define GAMECALC_QUIET(previous_time, time) GAMECALC_MAX((time) - (previous_time) - (1), 0)

/* The casts that so many quiet seconds in a row complete. */
static inline int64_t gamecalc_casts(int64_t quiet, int64_t cast_time) {
  return gamecalc_divide(quiet, cast_time);
}

/* What those seconds heal, before the cap. */
#define GAMECALC_HEALING(quiet, casts, heal_per_second, bonus) \
  GAMECALC_ADD(GAMECALC_MULTIPLY(quiet, heal_per_second), GAMECALC_MULTIPLY(casts, bonus))

/* Missing health after healing, which stops at full health, and then damage. */
#define GAMECALC_MISSING(missing, healing, damage) \
  GAMECALC_ADD(GAMECALC_MAX(missing, healing) - (healing), damage)

/* The least maximum health that survives a peak of missing health: death comes at 0. */
#define GAMECALC_REQUIRED_HEALTH(peak) ((peak) + 1)

static inline int64_t gamecalc_healing(const gamecalc_spec *spec, int64_t quiet) {
  int64_t casts = gamecalc_casts(quiet, spec->cast_time);
  return GAMECALC_HEALING(quiet, casts, spec->heal_per_second, spec->bonus);
}

/* The answer for one maximum health, from the last and the peak missing health. */
static inline int64_t gamecalc_health_left(int64_t health, int64_t missing, int64_t peak) {
  return health >= GAMECALC_REQUIRED_HEALTH(peak) ? health - missing : -1;
}

#endif
