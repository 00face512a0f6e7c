/* Groups that may have no answer: naming a conflict, and failing as little as possible. */
#include "fit.h"

/* A scenario that pulls with this share of its price is held back by another, not by distance. */
#define STRAINED 0.1

/* A smaller shortfall after a descent counts as none. */
#define SHORT 1e-3

enum {
  CORE_MAX = 24,
  GIVING_UP_ROUNDS = 4,
  NARROWING_ROUNDS = 3,
  FIRST_CHOICES = 3,
  GIVING_UP_MAX = 16
};

static void note_conflict(gamecalc_fit *fit, const gamecalc_goal *goal) {
  int32_t count = 0;
  GAMECALC_EACH(scenario, goal->scenarios)
  if (fit->search.wishes[scenario].blamed) fit->conflict.items[count++] = scenario;
  fit->conflict.count = count;
}

/* Seeks an answer for `part` for up to so many rounds. */
static gamecalc_state decide_part(gamecalc_fit *fit, int rounds) {
  gamecalc_aim(&fit->search, &fit->part);
  for (int round = 0; round < rounds && fit->part.state == GAMECALC_UNDECIDED; round++)
    gamecalc_seek(&fit->search, round);
  return fit->part.state;
}

static void take_all_but(gamecalc_set *part, gamecalc_set whole, int32_t left_out) {
  int32_t count = 0;
  GAMECALC_EACH(scenario, whole)
  if (scenario != left_out) part->items[count++] = scenario;
  part->count = count;
}

/* Drops each member that the rest conflict without. The conflict is true at every step. A member
 * that is needed stays so in every smaller conflict, and keeps its place at the front. */
static void narrow_conflict(gamecalc_fit *fit) {
  bool minimal = true;
  for (int32_t needed = 0; fit->conflict.count > 1 && needed < fit->conflict.count;) {
    take_all_but(&fit->part.scenarios, fit->conflict, fit->conflict.items[needed]);
    gamecalc_state state = decide_part(fit, NARROWING_ROUNDS);
    minimal &= state != GAMECALC_UNDECIDED;
    if (state != GAMECALC_IMPOSSIBLE) {
      needed++;
      continue;
    }
    for (int32_t i = 0; i < needed; i++)
      fit->search.wishes[fit->conflict.items[i]].blamed = true;
    note_conflict(fit, &fit->part);
  }
  fit->minimal = minimal;
}

void gamecalc_name_conflict(gamecalc_fit *fit, const gamecalc_goal *goal) {
  if (fit->conflict.count > 0) return;
  note_conflict(fit, goal);
  narrow_conflict(fit);
}

void gamecalc_seek_conflict(gamecalc_fit *fit, gamecalc_goal *group, int round) {
  gamecalc_set *core = &fit->part.scenarios;
  core->count = 0;
  GAMECALC_EACH(scenario, group->scenarios)
  if (group->failing[scenario] || fit->search.wishes[scenario].strain >= STRAINED)
    core->items[core->count++] = scenario;
  if (core->count == group->scenarios.count || core->count > CORE_MAX) return;
  if (decide_part(fit, round + 1) != GAMECALC_IMPOSSIBLE) return;
  group->state = GAMECALC_IMPOSSIBLE;
  gamecalc_name_conflict(fit, &fit->part);
}

/* Drops the quarter of the scenarios that fell short by the most. Returns false if none did. */
static bool drop_worst(gamecalc_fit *fit) {
  gamecalc_set *rest = &fit->part.scenarios;
  const gamecalc_wish *wishes = fit->search.wishes;
  int32_t short_ones = 0;
  GAMECALC_EACH(scenario, *rest)
  short_ones += wishes[scenario].shortfall > SHORT;
  for (int32_t dropped = 0; 4 * dropped < short_ones; dropped++) {
    int32_t worst = rest->items[0];
    GAMECALC_EACH(scenario, *rest)
    if (wishes[scenario].shortfall > wishes[worst].shortfall) worst = scenario;
    take_all_but(rest, *rest, worst);
    gamecalc_spend(&fit->search.host->meter, 2 * (int64_t)rest->count);
  }
  return short_ones > 0;
}

/* Gives up on one scenario, or on none if it is -1, and then on those that fall shortest, until the
 * rest pass. */
static void give_up_from(gamecalc_fit *fit, gamecalc_goal *group, int32_t first) {
  gamecalc_search *search = &fit->search;
  gamecalc_goal *part = &fit->part;
  take_all_but(&part->scenarios, group->scenarios, first);
  GAMECALC_EACH(parameter, group->parameters)
  gamecalc_move(search, parameter, search->dials[parameter].settings.today);
  for (int tries = 0; tries < GIVING_UP_MAX && part->scenarios.count > 0; tries++) {
    gamecalc_aim(search, part);
    gamecalc_attempt(search);
    bool small = part->parameters.count <= GAMECALC_SMALL_GOAL;
    if (tries == 0 && first >= 0 && small && !gamecalc_has_answer(part))
      gamecalc_prove(search, gamecalc_round_effort(GIVING_UP_ROUNDS), true);
    gamecalc_move_to_best(search);
    bool done = gamecalc_has_answer(part) || !drop_worst(fit);
    gamecalc_pursue(search, group);
    if (gamecalc_offer(search) || done) return;
  }
}

void gamecalc_give_up_some(gamecalc_fit *fit, gamecalc_goal *group) {
  gamecalc_search *search = &fit->search;
  gamecalc_pursue(search, group);
  bool conflicted = fit->conflict.count > 0 && search->wishes[fit->conflict.items[0]].wanted;
  int32_t choices = conflicted ? GAMECALC_MIN(fit->conflict.count, FIRST_CHOICES) : 1;
  for (int32_t i = 0; i < choices && !gamecalc_has_answer(group); i++)
    give_up_from(fit, group, conflicted ? fit->conflict.items[i] : -1);
}
