/* A goal: scenarios to satisfy by moving some parameters, and the cheapest setting so far that has
 * really been played. Any other parameter stays where it is. */
#ifndef GAMECALC_GOAL_H
#define GAMECALC_GOAL_H

#include "cost.h"

/* A goal with so few parameters is usually within the prover's reach. */
enum { GAMECALC_SMALL_GOAL = 12 };

typedef enum {
  GAMECALC_UNDECIDED,
  GAMECALC_FOUND,       /* at some setting, all hold */
  GAMECALC_OPTIMAL,     /* and no such setting is cheaper */
  GAMECALC_IMPOSSIBLE,  /* there is none */
  GAMECALC_UNDECIDABLE, /* there is none, but some are too close to call */
} gamecalc_state;

/* What is known of a goal. If it is impossible, so are the blamed scenarios alone. */
typedef struct {
  gamecalc_state state;
  gamecalc_set blamed;
} gamecalc_finding;

/* A setting, and how each scenario does there. */
typedef struct {
  int64_t *settings; /* by parameter */
  int32_t *reasons;  /* by parameter, if it has changed and all hold: a scenario that needs that */
  bool *holds;       /* by scenario */
  double *margins;   /* by scenario, in percent; negative if it fails */
} gamecalc_solution;

typedef struct {
  gamecalc_search *search;
  gamecalc_set scenarios, parameters;
  gamecalc_state state;
  gamecalc_solution best;
  gamecalc_cost cost; /* of the best */
  int round;          /* of seeking, from 0 */
  int64_t effort;     /* that those rounds took */

  int32_t stamp; /* marks its members in these two */
  int32_t *scenario_marks, *parameter_marks;
  int32_t *columns; /* by parameter: its place in the set */
  double *played;   /* by scenario: its margin at the setting on offer */
  bool *held;       /* and whether it holds there */
} gamecalc_goal;

static inline bool gamecalc_has_answer(const gamecalc_goal *goal) {
  return goal->state == GAMECALC_FOUND || goal->state == GAMECALC_OPTIMAL;
}

static inline bool gamecalc_is_small(const gamecalc_goal *goal) {
  return goal->parameters.count <= GAMECALC_SMALL_GOAL;
}

static inline bool gamecalc_wants(const gamecalc_goal *goal, int32_t scenario) {
  return goal->scenario_marks[scenario] == goal->stamp;
}

static inline bool gamecalc_moves(const gamecalc_goal *goal, int32_t parameter) {
  return goal->parameter_marks[parameter] == goal->stamp;
}

static inline gamecalc_movable *gamecalc_movable_at(const gamecalc_goal *goal, int32_t column) {
  return &goal->search->movables[goal->parameters.items[column]];
}

gamecalc_solution gamecalc_new_solution(gamecalc_search *search);

void gamecalc_copy_solution(gamecalc_solution *to, const gamecalc_solution *from,
                            const gamecalc_search *search);

/* Copies a goal's best into the entries of its own parameters and scenarios. */
void gamecalc_take_best(gamecalc_solution *solution, const gamecalc_goal *goal);

/* With room for every scenario and parameter. */
gamecalc_goal *gamecalc_new_goal(gamecalc_search *search);

/* Starts a goal afresh on the sets that it has been given, from the search's setting. */
void gamecalc_aim(gamecalc_goal *goal);

/* The same, with all that another goal has, from its best. */
void gamecalc_aim_at_all(gamecalc_goal *goal, gamecalc_goal *whole);

/* The same, but it first takes those of a larger goal's parameters that its scenarios use. */
void gamecalc_aim_at_scenarios(gamecalc_goal *goal, const gamecalc_goal *whole);

/* Or those of its scenarios that use its parameters. */
void gamecalc_aim_at_parameters(gamecalc_goal *goal, const gamecalc_goal *whole);

void gamecalc_move_to(gamecalc_goal *goal, const int64_t *settings);
void gamecalc_move_to_best(gamecalc_goal *goal);
void gamecalc_move_to_today(gamecalc_goal *goal);

/* The changes and the distance of the search's setting. */
gamecalc_cost gamecalc_cost_of_setting(const gamecalc_goal *goal);

/* Opens the box view to every setting of the goal's parameters. */
void gamecalc_open_box(gamecalc_goal *goal);

/* offer.c */

/* Plays the search's setting, walks it back towards today's, and keeps it if it is then the goal's
 * cheapest. Returns whether it did. */
bool gamecalc_offer(gamecalc_goal *goal);

/* The same once the demands have changed, so that the goal's best no longer counts. */
void gamecalc_offer_afresh(gamecalc_goal *goal);

/* During an offer: moves a parameter, unless a scenario then does worse. Returns that one, or -1.
 */
int32_t gamecalc_try_move(gamecalc_goal *goal, int32_t parameter, int64_t setting);

#endif
