#include "parameter.h"

#include <math.h>

#include "operators.h"

/* The most steps from 0 that do not pass `value`. */
static int64_t steps_below(const gamecalc_settings *settings, double value) {
  int64_t steps = (int64_t)floor(value * settings->scale / settings->units);
  while (gamecalc_multiple(settings, steps + 1) <= value)
    steps++;
  while (gamecalc_multiple(settings, steps) > value)
    steps--;
  return steps;
}

gamecalc_settings gamecalc_settings_of(const gamecalc_parameter *parameter, double today) {
  gamecalc_settings settings = {.units = parameter->units, .scale = parameter->scale};
  int64_t below_today = steps_below(&settings, today);
  settings.first = -steps_below(&settings, -parameter->min);
  settings.today_value = today;
  settings.off_step = gamecalc_multiple(&settings, below_today) != today;
  settings.today = below_today - settings.first + settings.off_step;
  settings.count = steps_below(&settings, parameter->max) - settings.first + 1 + settings.off_step;
  settings.grain = fmin(gamecalc_grain(gamecalc_multiple(&settings, 1)), gamecalc_grain(today));
  return settings;
}

int64_t gamecalc_setting_below(const gamecalc_settings *settings, double value) {
  if (!(value > gamecalc_setting(settings, 0))) return 0;
  if (value >= gamecalc_setting(settings, settings->count - 1)) return settings->count - 1;
  bool past_extra = settings->off_step && value >= settings->today_value;
  return steps_below(settings, value) - settings->first + past_extra;
}

int64_t gamecalc_nearest_setting(const gamecalc_settings *settings, double value) {
  int64_t below = gamecalc_setting_below(settings, value);
  if (below == settings->count - 1) return below;
  double down = value - gamecalc_setting(settings, below);
  return below + (gamecalc_setting(settings, below + 1) - value < down);
}
