/* Constraint relaxation, for a goal that may have no answer: it gives up on some scenarios, or on
 * the demands, and seeks an answer for the rest. What it finds is offered to the whole goal. */
#include "heuristics.h"

/* It starts by giving up on each of so many of the blamed scenarios in turn. With none to blame, it
 * tries the one that misses by the most today, and then lets the search show which. */
enum { FIRST_CHOICES = 3, DROPS_MAX = 16, NONE = -1 };

typedef struct {
  gamecalc_goal *part;
  gamecalc_demand *no_demands;
} giving_up;

static void *open_giving_up(gamecalc_search *search) {
  giving_up *self = GAMECALC_NEW(search->host, giving_up, 1);
  self->part = gamecalc_new_goal(search);
  self->no_demands =
      GAMECALC_NEW(search->host, gamecalc_demand, search->point.model.condition_count);
  return self;
}

/* At the search's setting. NONE if all hold. */
static int32_t worst_of(gamecalc_search *search, gamecalc_set scenarios, const bool *holds) {
  int32_t worst = NONE;
  double most = 0;
  GAMECALC_EACH(scenario, scenarios) {
    double miss = holds && holds[scenario] ? 0 : gamecalc_miss(search, scenario);
    if (miss > most) worst = scenario;
    most = fmax(most, miss);
  }
  return worst;
}

/* Drops the quarter of the failing scenarios that miss by the most at the best setting. */
static void drop_worst(gamecalc_goal *part) {
  gamecalc_set *rest = &part->scenarios;
  gamecalc_move_to_best(part);
  for (int32_t dropped = 0; 4 * dropped < part->cost.lacking; dropped++)
    gamecalc_copy_all_but(rest, *rest, worst_of(part->search, *rest, part->best.holds));
}

static void seek_part(gamecalc_goal *part, gamecalc_goal *goal) {
  gamecalc_aim_at_scenarios(part, goal);
  gamecalc_decide(part, gamecalc_rounds_for(part, false));
  gamecalc_move_to_best(part);
}

static bool give_up_from(gamecalc_goal *part, gamecalc_goal *goal, int32_t first) {
  bool cheaper = false;
  gamecalc_copy_all_but(&part->scenarios, goal->scenarios, first);
  gamecalc_move_to_today(goal);
  for (int drops = 0; drops < DROPS_MAX && part->scenarios.count > 0; drops++) {
    seek_part(part, goal);
    cheaper |= gamecalc_offer(goal);
    if (gamecalc_has_answer(part) || gamecalc_has_answer(goal)) break;
    drop_worst(part);
  }
  return cheaper;
}

static bool give_up_demands(giving_up *self, gamecalc_goal *goal) {
  gamecalc_search *search = goal->search;
  gamecalc_demand *demands = search->demands;
  search->demands = self->no_demands;
  gamecalc_copy_set(&self->part->scenarios, goal->scenarios);
  gamecalc_move_to_best(goal);
  seek_part(self->part, goal);
  search->demands = demands;
  return gamecalc_offer(goal);
}

static bool has_demands(const gamecalc_goal *goal) {
  GAMECALC_EACH(scenario, goal->scenarios) {
    gamecalc_scenario run = goal->search->point.model.scenarios[scenario];
    for (int32_t i = run.first; i < run.end; i++)
      if (goal->search->demands[i].margin > 0 || goal->search->demands[i].middle) return true;
  }
  return false;
}

static bool give_up(void *state, gamecalc_goal *goal) {
  giving_up *self = state;
  gamecalc_set blamed = goal->search->toolbox->blamed;
  int32_t choices[FIRST_CHOICES] = {NONE, NONE}, count = 0;
  GAMECALC_EACH(scenario, blamed)
    if (count < FIRST_CHOICES && gamecalc_wants(goal, scenario)) choices[count++] = scenario;
  if (count == 0) {
    gamecalc_move_to_today(goal);
    choices[0] = worst_of(goal->search, goal->scenarios, NULL);
    count = 2;
  }
  bool cheaper = false;
  for (int32_t i = 0; i < count && !gamecalc_has_answer(goal); i++)
    cheaper |= give_up_from(self->part, goal, choices[i]);
  if (goal->cost.failing > 0 && has_demands(goal)) cheaper |= give_up_demands(self, goal);
  return cheaper;
}

const gamecalc_method gamecalc_giving_up = {"giving up", open_giving_up, give_up};
