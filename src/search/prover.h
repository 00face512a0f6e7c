/* The prover: an exact search of every setting of a goal, by branch and bound. */
#ifndef GAMECALC_PROVER_H
#define GAMECALC_PROVER_H

#include "goal.h"

typedef enum { GAMECALC_ANY, GAMECALC_CHEAPEST } gamecalc_quest;

/* `parts` is the most that a linear bound may have, or 0 for as many as it can use. */
struct gamecalc_prover *gamecalc_new_prover(gamecalc_search *search, int32_t parts);

/* Offers the goal each answer that it finds. If the effort runs out, the state is as the goal then
 * has it. The blamed set is good until the next proof. */
gamecalc_finding gamecalc_prove(gamecalc_goal *goal, int64_t effort, gamecalc_quest quest);

/* Looks for any answer within a share of each range around the search's setting, with the rigid
 * parameters where they are. It proves nothing. */
void gamecalc_search_near(gamecalc_goal *goal, int64_t effort, double share);

#endif
