/* A parameter, and its settings: the multiples of its step in its range, and today's value.
 * Settings are numbered from 0, ascending. */
#ifndef GAMECALC_PARAMETER_H
#define GAMECALC_PARAMETER_H

#include "../core/whole.h"

typedef struct {
  int32_t node;
  double value; /* the script's */
  bool decimal; /* it is a float even where it is whole */
  double min, max;
  double units, scale; /* both whole; the step is their quotient */
  bool may_be_whole; /* its step is decimal only as its value is written so; see gamecalc_make_whole
                      */
  double weight;     /* multiplies the cost of moving it */
} gamecalc_parameter;

typedef struct {
  double units, scale;
  int64_t first; /* setting 0 is so many steps from 0, unless it is today's */
  int64_t count;
  int64_t today;
  double today_value;
  bool off_step; /* today's value lies between two multiples */
  double grain;  /* of every setting */
} gamecalc_settings;

gamecalc_settings gamecalc_settings_of(const gamecalc_parameter *parameter, double today);

/* One division of two whole numbers, so the result is the number that Lua reads from its text. */
static inline double gamecalc_multiple(const gamecalc_settings *settings, int64_t steps) {
  return (double)steps * settings->units / settings->scale;
}

static inline double gamecalc_setting(const gamecalc_settings *settings, int64_t index) {
  if (index == settings->today) return settings->today_value;
  bool past_extra = settings->off_step && index > settings->today;
  return gamecalc_multiple(settings, settings->first + index - past_extra);
}

/* The last setting that is at most `value`, or else 0. */
int64_t gamecalc_setting_below(const gamecalc_settings *settings, double value);

int64_t gamecalc_nearest_setting(const gamecalc_settings *settings, double value);

#endif
