/* Moving the dials, and keeping the best setting that has really been played. */
#include <math.h>

#include "../core/draws.h"
#include "search.h"

/* Any failure misses by the first. One with an invalid input misses by the second. */
#define LEAST_MISS 0.01
#define INVALID_MISS 100.0

#define WALKING_EFFORT (1000 * GAMECALC_MILLISECOND)

enum { WALKS_MAX = 8, NONE = -1 };

double gamecalc_random(gamecalc_search *search) {
  return (double)(gamecalc_splitmix(0, ++search->draws) >> 11) * 0x1p-53;
}

void gamecalc_move(gamecalc_search *search, int32_t parameter, int64_t setting) {
  gamecalc_dial *dial = &search->dials[parameter];
  dial->at = setting;
  gamecalc_set_value(search->point, parameter, gamecalc_setting(&dial->settings, setting),
                     GAMECALC_EXACT);
}

void gamecalc_move_to_best(gamecalc_search *search) {
  GAMECALC_EACH(parameter, search->goal->parameters)
  gamecalc_move(search, parameter, search->goal->best[parameter]);
}

void gamecalc_open_box(gamecalc_search *search) {
  GAMECALC_EACH(parameter, search->goal->parameters) {
    const gamecalc_settings *settings = &search->dials[parameter].settings;
    gamecalc_set_settings(&search->box, parameter, settings, 0, settings->count - 1);
  }
}

static void leave_goal(gamecalc_search *search) {
  if (!search->goal) return;
  /* A goal that is being reused has lost its own list, so all that use its parameters are cleared.
   */
  GAMECALC_EACH(parameter, search->goal->parameters) {
    search->dials[parameter].column = NONE;
    GAMECALC_EACH(scenario, search->dials[parameter].scenarios)
    search->wishes[scenario].wanted = false;
  }
}

void gamecalc_pursue(gamecalc_search *search, gamecalc_goal *goal) {
  leave_goal(search);
  search->goal = goal;
  GAMECALC_EACH(scenario, goal->scenarios)
  search->wishes[scenario].wanted = true;
  for (int32_t column = 0; column < goal->parameters.count; column++)
    search->dials[goal->parameters.items[column]].column = column;
}

void gamecalc_aim(gamecalc_search *search, gamecalc_goal *goal) {
  leave_goal(search);
  goal->parameters.count = 0;
  GAMECALC_EACH(scenario, goal->scenarios) {
    GAMECALC_EACH(parameter, search->wishes[scenario].parameters) {
      if (search->dials[parameter].column != NONE) continue;
      search->dials[parameter].column = goal->parameters.count;
      goal->parameters.items[goal->parameters.count++] = parameter;
      goal->best[parameter] = search->dials[parameter].settings.today;
    }
  }
  goal->state = GAMECALC_UNDECIDED;
  goal->failures = goal->outright = INT32_MAX;
  goal->distance = INFINITY;
  gamecalc_pursue(search, goal);
}

bool gamecalc_holds(gamecalc_search *search, int32_t scenario) {
  return gamecalc_judge(search->point, scenario, search->margin) == GAMECALC_PASSES;
}

double gamecalc_miss(gamecalc_search *search, int32_t scenario) {
  if (gamecalc_holds(search, scenario)) return 0;
  gamecalc_view *view = search->point;
  gamecalc_scenario run = view->model.scenarios[scenario];
  double miss = LEAST_MISS, margin = gamecalc_margin_needed(view, scenario, search->margin);
  for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
    if (!gamecalc_has_end(&view->model, side) || search->needless[side]) continue;
    double slack = gamecalc_slack(view, side, margin);
    if (isnan(slack)) return INVALID_MISS;
    if (slack < 0) miss += log1p(-slack / gamecalc_scale(view, side));
  }
  return miss;
}

double gamecalc_distance(const gamecalc_search *search) {
  double distance = 0;
  GAMECALC_EACH(parameter, search->goal->parameters) {
    const gamecalc_dial *dial = &search->dials[parameter];
    distance +=
        dial->cost * fabs(gamecalc_setting(&dial->settings, dial->at) - dial->settings.today_value);
  }
  return distance;
}

/* Moves a parameter of a passing setting, unless that breaks a scenario, which is returned. */
static int32_t try_move(gamecalc_search *search, int32_t parameter, int64_t setting) {
  gamecalc_set users = search->dials[parameter].scenarios;
  int64_t before = search->dials[parameter].at;
  gamecalc_move(search, parameter, setting);
  for (int32_t i = 0; i < users.count; i++) {
    int32_t scenario = users.items[i];
    if (!search->wishes[scenario].wanted || gamecalc_holds(search, scenario)) continue;
    users.items[i] = users.items[0]; /* it is the likeliest to break next time too */
    users.items[0] = scenario;
    gamecalc_move(search, parameter, before);
    return scenario;
  }
  return NONE;
}

/* Leaves no change that can be undone alone. What stops each is then its first scenario. */
static void undo_needless_changes(gamecalc_search *search) {
  for (bool undone = true; undone;) {
    undone = false;
    GAMECALC_EACH(parameter, search->goal->parameters) {
      int64_t today = search->dials[parameter].settings.today;
      if (search->dials[parameter].at != today)
        undone |= try_move(search, parameter, today) == NONE;
    }
  }
}

/* Bisects between a parameter's setting and today's. Returns whether it moved. */
static bool walk_back(gamecalc_search *search, int32_t parameter, int64_t end) {
  const gamecalc_dial *dial = &search->dials[parameter];
  int64_t failing = dial->settings.today;
  if (dial->at == failing || gamecalc_effort(search) > end) return false;
  if (try_move(search, parameter, dial->at + (dial->at < failing ? 1 : -1)) != NONE) return false;
  for (int64_t half; (half = (failing - dial->at) / 2) != 0 && gamecalc_effort(search) <= end;)
    if (try_move(search, parameter, dial->at + half) != NONE) failing = dial->at + half;
  return true;
}

static void keep_passing(gamecalc_search *search) {
  gamecalc_goal *goal = search->goal;
  undo_needless_changes(search);
  double distance = gamecalc_distance(search);
  if (gamecalc_has_answer(goal) && distance >= goal->distance) return;
  GAMECALC_EACH(parameter, goal->parameters) {
    goal->best[parameter] = search->dials[parameter].at;
    goal->reasons[parameter] = search->dials[parameter].scenarios.items[0];
  }
  GAMECALC_EACH(scenario, goal->scenarios)
  goal->failing[scenario] = false;
  goal->state = distance == 0 ? GAMECALC_NEAREST : GAMECALC_FOUND;
  goal->failures = goal->outright = 0;
  goal->distance = distance;
}

/* Everything has been played, so no pause can come between the setting and its failures. */
static void keep_failing(gamecalc_search *search, int32_t failures, int32_t outright) {
  gamecalc_goal *goal = search->goal;
  double distance = gamecalc_distance(search);
  bool better = outright != goal->outright   ? outright < goal->outright
                : failures != goal->failures ? failures < goal->failures
                                             : distance < goal->distance;
  if (!better) return;
  GAMECALC_EACH(parameter, goal->parameters)
  goal->best[parameter] = search->dials[parameter].at;
  GAMECALC_EACH(scenario, goal->scenarios)
  goal->failing[scenario] = search->wishes[scenario].fails;
  goal->failures = failures;
  goal->outright = outright;
  goal->distance = distance;
}

bool gamecalc_offer(gamecalc_search *search) {
  gamecalc_goal *goal = search->goal;
  int32_t failures = 0, outright = 0;
  GAMECALC_EACH(scenario, goal->scenarios) {
    search->wishes[scenario].fails = !gamecalc_holds(search, scenario);
    if (!search->wishes[scenario].fails) continue;
    failures++;
    outright +=
        search->margin == 0 || gamecalc_judge(search->point, scenario, 0) != GAMECALC_PASSES;
    if (gamecalc_has_answer(goal) || outright > goal->outright) return false;
  }
  if (failures > 0) {
    keep_failing(search, failures, outright);
    return false;
  }
  if (!gamecalc_has_answer(goal)) keep_passing(search); /* in case time runs out on the way */
  int64_t end = gamecalc_effort(search) + WALKING_EFFORT;
  bool moved = true;
  for (int walks = 0; moved && walks < WALKS_MAX; walks++) {
    moved = false;
    GAMECALC_EACH(parameter, goal->parameters)
    moved |= walk_back(search, parameter, end);
  }
  keep_passing(search);
  return true;
}
