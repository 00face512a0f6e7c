/* The hits of a schedule. Only their `time` and `entry` mean anything. */
#ifndef GAMECALC_SCHEDULE_H
#define GAMECALC_SCHEDULE_H

#include "../core/timeline.h"
#include "view.h"

typedef struct {
  const gamecalc_hit *hits; /* NULL if there are too many to lay out */
  int64_t count;
  bool ends_last; /* the last of them stands for the fight's last */
} gamecalc_layout;

/* The hits up to a time, in order, good until the next call. Where times move in the view's box,
 * a fight on the `harsh` layout is no easier than at any setting, and on the other no harder. */
gamecalc_layout gamecalc_lay_out(gamecalc_view *view, gamecalc_term schedule, double until,
                                 bool harsh);

/* An attack whose timing varies between two schedules, neither of which moves in the view's box. */
gamecalc_pattern gamecalc_varied_pattern(const gamecalc_view *view, gamecalc_term earliest,
                                         gamecalc_term latest, int32_t entry);

#endif
