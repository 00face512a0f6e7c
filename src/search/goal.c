#include "goal.h"

gamecalc_solution gamecalc_new_solution(gamecalc_search *search) {
  const gamecalc_model *model = &search->point.model;
  gamecalc_solution solution = {GAMECALC_NEW(search->host, int64_t, model->parameter_count),
                                .reasons = NULL};
  solution.reasons = GAMECALC_NEW(search->host, int32_t, model->parameter_count);
  solution.holds = GAMECALC_NEW(search->host, bool, model->scenario_count);
  solution.margins = GAMECALC_NEW(search->host, double, model->scenario_count);
  for (int32_t parameter = 0; parameter < model->parameter_count; parameter++)
    solution.settings[parameter] = search->movables[parameter].settings.today;
  for (int32_t scenario = 0; scenario < model->scenario_count; scenario++)
    solution.margins[scenario] = -GAMECALC_WHOLE_MARGIN;
  return solution;
}

void gamecalc_copy_solution(gamecalc_solution *to, const gamecalc_solution *from,
                            const gamecalc_search *search) {
  const size_t parameters = (size_t)search->point.model.parameter_count;
  const size_t scenarios = (size_t)search->point.model.scenario_count;
  memcpy(to->settings, from->settings, parameters * sizeof *to->settings);
  memcpy(to->reasons, from->reasons, parameters * sizeof *to->reasons);
  memcpy(to->holds, from->holds, scenarios * sizeof *to->holds);
  memcpy(to->margins, from->margins, scenarios * sizeof *to->margins);
}

void gamecalc_take_best(gamecalc_solution *solution, const gamecalc_goal *goal) {
  GAMECALC_EACH(parameter, goal->parameters) {
    solution->settings[parameter] = goal->best.settings[parameter];
    solution->reasons[parameter] = goal->best.reasons[parameter];
  }
  GAMECALC_EACH(scenario, goal->scenarios)
    solution->margins[scenario] = goal->best.margins[scenario];
}

gamecalc_goal *gamecalc_new_goal(gamecalc_search *search) {
  gamecalc_host *host = search->host;
  const gamecalc_model *model = &search->point.model;
  gamecalc_goal *goal = GAMECALC_NEW(host, gamecalc_goal, 1);
  goal->search = search;
  goal->scenarios = gamecalc_new_set(host, model->scenario_count);
  goal->parameters = gamecalc_new_set(host, model->parameter_count);
  goal->best = gamecalc_new_solution(search);
  goal->scenario_marks = GAMECALC_NEW(host, int32_t, model->scenario_count);
  goal->parameter_marks = GAMECALC_NEW(host, int32_t, model->parameter_count);
  goal->columns = GAMECALC_NEW(host, int32_t, model->parameter_count);
  goal->played = GAMECALC_NEW(host, double, model->scenario_count);
  goal->held = GAMECALC_NEW(host, bool, model->scenario_count);
  return goal;
}

void gamecalc_aim(gamecalc_goal *goal) {
  goal->stamp = ++goal->search->stamps;
  goal->state = GAMECALC_UNDECIDED;
  goal->cost = GAMECALC_WORST_COST;
  goal->round = 0;
  goal->effort = 0;
  GAMECALC_EACH(scenario, goal->scenarios)
    goal->scenario_marks[scenario] = goal->stamp;
  for (int32_t column = 0; column < goal->parameters.count; column++) {
    int32_t parameter = goal->parameters.items[column];
    goal->parameter_marks[parameter] = goal->stamp;
    goal->columns[parameter] = column;
    goal->best.settings[parameter] = goal->search->movables[parameter].at;
  }
  gamecalc_spend(&goal->search->host->meter, 2 * (int64_t)goal->scenarios.count + 100);
}

void gamecalc_aim_at_all(gamecalc_goal *goal, gamecalc_goal *whole) {
  gamecalc_move_to_best(whole);
  gamecalc_copy_set(&goal->scenarios, whole->scenarios);
  gamecalc_copy_set(&goal->parameters, whole->parameters);
  gamecalc_aim(goal);
}

void gamecalc_aim_at_scenarios(gamecalc_goal *goal, const gamecalc_goal *whole) {
  goal->stamp = ++goal->search->stamps;
  goal->parameters.count = 0;
  GAMECALC_EACH(scenario, goal->scenarios) {
    GAMECALC_EACH(parameter, goal->search->uses[scenario]) {
      if (!gamecalc_moves(whole, parameter) || gamecalc_moves(goal, parameter)) continue;
      goal->parameter_marks[parameter] = goal->stamp;
      gamecalc_insert(&goal->parameters, parameter);
    }
  }
  gamecalc_aim(goal);
}

void gamecalc_aim_at_parameters(gamecalc_goal *goal, const gamecalc_goal *whole) {
  goal->stamp = ++goal->search->stamps;
  goal->scenarios.count = 0;
  GAMECALC_EACH(parameter, goal->parameters) {
    GAMECALC_EACH(scenario, goal->search->movables[parameter].users) {
      if (!gamecalc_wants(whole, scenario) || gamecalc_wants(goal, scenario)) continue;
      goal->scenario_marks[scenario] = goal->stamp;
      gamecalc_insert(&goal->scenarios, scenario);
    }
  }
  gamecalc_aim(goal);
}

void gamecalc_move_to(gamecalc_goal *goal, const int64_t *settings) {
  GAMECALC_EACH(parameter, goal->parameters)
    gamecalc_move(goal->search, parameter, settings[parameter]);
}

void gamecalc_move_to_best(gamecalc_goal *goal) {
  gamecalc_move_to(goal, goal->best.settings);
}

void gamecalc_move_to_today(gamecalc_goal *goal) {
  GAMECALC_EACH(parameter, goal->parameters)
    gamecalc_move(goal->search, parameter, goal->search->movables[parameter].settings.today);
}

gamecalc_cost gamecalc_cost_of_setting(const gamecalc_goal *goal) {
  gamecalc_cost cost = {0};
  GAMECALC_EACH(parameter, goal->parameters) {
    const gamecalc_movable *movable = &goal->search->movables[parameter];
    gamecalc_add_cost(&cost, goal->search, movable, gamecalc_value_at(movable, movable->at));
  }
  return cost;
}

void gamecalc_open_box(gamecalc_goal *goal) {
  gamecalc_search *search = goal->search;
  GAMECALC_EACH(scenario, goal->scenarios) {
    GAMECALC_EACH(parameter, search->uses[scenario]) {
      const gamecalc_movable *movable = &search->movables[parameter];
      if (!gamecalc_moves(goal, parameter))
        gamecalc_set_settings(&search->box, parameter, &movable->settings, movable->at,
                              movable->at);
    }
    gamecalc_spend(&search->host->meter, 5 * (int64_t)search->uses[scenario].count);
  }
  GAMECALC_EACH(parameter, goal->parameters) {
    const gamecalc_movable *movable = &search->movables[parameter];
    gamecalc_set_settings(&search->box, parameter, &movable->settings, 0,
                          gamecalc_last_setting(movable));
  }
}
