#include "objective.h"

#include "heuristics.h"

#define EFFORT (500 * GAMECALC_MILLISECOND)

/* The next bar up is higher by twice what counts as the same, and by this share. */
#define SAME_SHARE 4e-13

/* The first stride is a share of the objective's size, and the last a share of the longest. */
#define FIRST_STRIDE (1.0 / 8)
#define LAST_STRIDE (1.0 / 256)

enum { STRIDE_GROWTH = 4 };

gamecalc_objective gamecalc_add_objective(gamecalc_model *model, gamecalc_host *host,
                                          gamecalc_term term, int sign) {
  gamecalc_objective objective = {term, sign, model->scenario_count, model->parameter_count};
  gamecalc_term bar = gamecalc_add_parameter(model, host, (gamecalc_parameter){.decimal = true}, 0);
  gamecalc_condition clears = {sign > 0 ? bar : GAMECALC_NO_LOW, term,
                               sign > 0 ? GAMECALC_NO_HIGH : bar, .role = GAMECALC_RELATIVE};
  gamecalc_add_condition(model, host, clears);
  gamecalc_add_scenario(
      model, host, (gamecalc_scenario){model->condition_count - 1, .end = model->condition_count});
  return objective;
}

static bool *needless_of(gamecalc_search *search) {
  int32_t side = 2 * search->point.model.scenarios[search->objective.scenario].first;
  return &search->needless[side];
}

void gamecalc_drop_bar(gamecalc_search *search) {
  if (search->objective.sign != 0) needless_of(search)[0] = needless_of(search)[1] = true;
}

static void set_bar(gamecalc_search *search, double level) {
  const gamecalc_objective *objective = &search->objective;
  needless_of(search)[objective->sign < 0] = false;
  gamecalc_set_value(&search->point, objective->bar, objective->sign * level, GAMECALC_EXACT);
  gamecalc_set_value(&search->box, objective->bar, objective->sign * level, GAMECALC_EXACT);
}

/* The least that the objective is in a view, or the most. */
static double end_in(gamecalc_view *view, const gamecalc_objective *objective, bool most) {
  gamecalc_refresh(view, objective->term);
  bool high = most == (objective->sign > 0);
  return objective->sign * (high ? gamecalc_high : gamecalc_low)(view, objective->term);
}

double gamecalc_objective_at(gamecalc_search *search) {
  return search->objective.sign == 0 ? 0 : end_in(&search->point, &search->objective, false);
}

static double level_of(gamecalc_goal *goal) {
  gamecalc_move_to_best(goal);
  return gamecalc_objective_at(goal->search);
}

static double least_rise(double level) {
  return 2 * GAMECALC_SAME_OBJECTIVE + SAME_SHARE * fabs(level);
}

/* The usual gap between two of its values; 0 if there is none to speak of. */
static double step_of(const gamecalc_search *search) {
  const gamecalc_node *node = &search->point.model.nodes[~search->objective.term];
  if (node->kind != GAMECALC_PARAMETER) return node->known.grain;
  return gamecalc_step(&search->movables[node->operands[0]]);
}

/* Moves a parameter if all then hold, the bar included, and raises the bar to what that reaches. */
static bool try_step(gamecalc_goal *goal, int32_t parameter, int64_t step) {
  gamecalc_search *search = goal->search;
  const gamecalc_movable *movable = &search->movables[parameter];
  const int64_t before = movable->at;
  gamecalc_move(search, parameter, before + step);
  bool holds = movable->at != before && gamecalc_holds(search, search->objective.scenario);
  GAMECALC_EACH(scenario, movable->users)
    holds = holds && gamecalc_holds(search, scenario);
  if (holds)
    set_bar(search, gamecalc_objective_at(search));
  else
    gamecalc_move(search, parameter, before);
  return holds;
}

/* Coordinate ascent: each parameter alone goes as far as it can, by steps that double and then
 * halve. That takes few plays, where a bar takes a whole search. */
static void push(gamecalc_goal *goal) {
  gamecalc_search *search = goal->search;
  const double start = level_of(goal);
  const int64_t end = gamecalc_effort(search) + EFFORT;
  set_bar(search, start);
  GAMECALC_EACH(parameter, search->uses[search->objective.scenario]) {
    for (int sign = -1;
         sign <= 1 && gamecalc_moves(goal, parameter) && gamecalc_effort(search) < end; sign += 2) {
      int64_t step = sign;
      while (try_step(goal, parameter, step))
        step *= 2;
      while ((step /= 2) != 0)
        try_step(goal, parameter, step);
    }
  }
  if (gamecalc_objective_at(search) >= start + least_rise(start)) gamecalc_offer_afresh(goal);
}

/* Exponential search, and then bisection. A bar that the heuristics fail to clear is taken to be
 * too high. */
static void gallop(gamecalc_goal *goal, gamecalc_goal *trial, int64_t end) {
  gamecalc_search *search = goal->search;
  gamecalc_open_box(goal);
  double level = level_of(goal), ceiling = end_in(&search->box, &search->objective, true);
  double last = 2 * fmax(step_of(search), least_rise(level));
  double stride = fmax(FIRST_STRIDE * (level == 0 ? 1 : fabs(level)), last);
  for (bool failed = false; ceiling - level >= last && gamecalc_effort(search) < end;) {
    double bar = failed ? (level + ceiling) / 2 : fmin(level + stride, ceiling);
    last = fmax(last, LAST_STRIDE * (bar - level));
    set_bar(search, bar);
    gamecalc_attempt(trial, goal, 1);
    if (gamecalc_has_answer(trial)) {
      level = fmax(level_of(goal), bar);
      stride *= STRIDE_GROWTH;
    } else {
      ceiling = bar;
      failed = true;
    }
  }
}

bool gamecalc_pursue(gamecalc_goal *goal, gamecalc_goal *trial, bool prove) {
  gamecalc_search *search = goal->search;
  if (search->objective.sign == 0 || !gamecalc_wants(goal, search->objective.scenario)) return true;
  const int64_t end = prove ? INT64_MAX : gamecalc_effort(search) + EFFORT;
  push(goal);
  do {
    gallop(goal, trial, end);
    push(goal);
    double level = level_of(goal);
    set_bar(search, level + least_rise(level));
    gamecalc_attempt(trial, goal, gamecalc_rounds_for(goal, prove));
  } while (gamecalc_has_answer(trial) && gamecalc_effort(search) < end);
  if (gamecalc_has_answer(trial)) push(goal);
  set_bar(search, level_of(goal));
  return trial->state == GAMECALC_IMPOSSIBLE || trial->state == GAMECALC_UNDECIDABLE;
}
