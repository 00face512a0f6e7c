/* Connected components: scenarios that share no moving parameter are fitted apart. */
#include "fit.h"

/* Breadth first, into the ends of the whole goal's sets. Its marks say what is taken. */
static void gather(gamecalc_goal *group, int32_t first) {
  const gamecalc_search *search = group->search;
  group->stamp = ++group->search->stamps;
  gamecalc_insert(&group->scenarios, first);
  group->scenario_marks[first] = group->stamp;
  GAMECALC_EACH(member, group->scenarios) {
    GAMECALC_EACH(parameter, search->uses[member]) {
      if (gamecalc_moves(group, parameter)) continue;
      group->parameter_marks[parameter] = group->stamp;
      gamecalc_insert(&group->parameters, parameter);
      GAMECALC_EACH(scenario, search->movables[parameter].users) {
        if (!gamecalc_wants(group, scenario)) gamecalc_insert(&group->scenarios, scenario);
        group->scenario_marks[scenario] = group->stamp;
      }
    }
  }
}

/* Presolve: a side that has no end, or asks only for an input that is always valid, is needless. */
static void find_needless(gamecalc_goal *group) {
  gamecalc_search *search = group->search;
  const gamecalc_model *model = &search->box.model;
  gamecalc_open_box(group);
  GAMECALC_EACH(scenario, group->scenarios) {
    for (int32_t i = model->scenarios[scenario].first; i < model->scenarios[scenario].end; i++) {
      bool input = model->conditions[i].role < GAMECALC_GUARD;
      bool valid = input && gamecalc_judge_condition(&search->box, i) == GAMECALC_PASSES;
      for (int32_t side = 2 * i; side <= 2 * i + 1; side++)
        search->needless[side] = valid || !gamecalc_has_end(model, side);
    }
  }
}

/* The groups share the whole goal's arrays, each with the entries of its own members. */
void gamecalc_find_groups(gamecalc_fit *fit) {
  gamecalc_search *search = &fit->search;
  gamecalc_goal *whole = fit->whole;
  fit->groups = GAMECALC_NEW(search->host, gamecalc_goal, search->point.model.parameter_count);
  for (int32_t first = 0; first < search->point.model.scenario_count; first++) {
    bool taken = whole->scenario_marks[first] != 0;
    if (taken || whole->best.holds[first] || search->uses[first].count == 0) continue;
    gamecalc_goal *group = &fit->groups[fit->group_count++];
    *group = *whole;
    group->scenarios = (gamecalc_set){whole->scenarios.items + whole->scenarios.count, 0};
    group->parameters = (gamecalc_set){whole->parameters.items + whole->parameters.count, 0};
    gather(group, first);
    whole->scenarios.count += group->scenarios.count;
    whole->parameters.count += group->parameters.count;
    gamecalc_aim(group);
    find_needless(group);
  }
}
