/* An objective is pursued as a constraint: one more scenario says that it is at least a bar, which
 * is raised until no answer clears it. To minimise, its sign is turned. */
#ifndef GAMECALC_OBJECTIVE_H
#define GAMECALC_OBJECTIVE_H

#include "goal.h"

/* Adds the scenario, as the model's last, and the bar, as its last parameter. */
gamecalc_objective gamecalc_add_objective(gamecalc_model *model, gamecalc_host *host,
                                          gamecalc_term term, int sign);

/* Takes the bar away, so that its scenario asks nothing. */
void gamecalc_drop_bar(gamecalc_search *search);

/* At the search's setting; higher is better. It is 0 if there is no objective. */
double gamecalc_objective_at(gamecalc_search *search);

/* For a goal with an answer: raises the bar as far as it can, and leaves it there. Returns whether
 * that is proven to be the furthest. With `prove` it goes on until it is. */
bool gamecalc_pursue(gamecalc_goal *goal, gamecalc_goal *trial, bool prove);

#endif
