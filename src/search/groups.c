/* Who uses what: scenarios that share no moving parameter are fitted apart. */
#include "../model/kinds.h"
#include "fit.h"

static gamecalc_set new_set(gamecalc_host *host, int32_t capacity) {
  return (gamecalc_set){GAMECALC_NEW(host, int32_t, capacity), 0};
}

static void link_parameters(gamecalc_search *search) {
  const gamecalc_model *model = &search->point->model;
  int64_t links = 0;
  for (int32_t parameter = 0; parameter < model->parameter_count; parameter++) {
    links += search->dials[parameter].scenarios.count;
    GAMECALC_EACH(scenario, search->dials[parameter].scenarios)
    search->wishes[scenario].parameters.count++;
  }
  int32_t *room = GAMECALC_NEW(search->host, int32_t, links);
  for (int32_t scenario = 0; scenario < model->scenario_count; scenario++) {
    int32_t count = search->wishes[scenario].parameters.count;
    search->wishes[scenario].parameters = (gamecalc_set){room, 0};
    room += count;
  }
  for (int32_t parameter = 0; parameter < model->parameter_count; parameter++) {
    GAMECALC_EACH(scenario, search->dials[parameter].scenarios) {
      gamecalc_set *own = &search->wishes[scenario].parameters;
      own->items[own->count++] = parameter;
    }
  }
}

/* Whatever a rigid operand is made of is rigid too. */
static void find_rigid(gamecalc_search *search) {
  const gamecalc_model *model = &search->point->model;
  bool *rigid = GAMECALC_NEW(search->host, bool, model->node_count);
  for (int32_t number = model->node_count - 1; number >= 0; number--) {
    const gamecalc_node *node = &model->nodes[number];
    bool (*is_rigid)(int32_t) = gamecalc_kinds[node->kind].rigid;
    for (int32_t i = 0; node->input_count > 0 && i < node->count; i++)
      if (node->operands[i] < 0 && (rigid[number] || (is_rigid && is_rigid(i))))
        rigid[~node->operands[i]] = true;
  }
  for (int32_t parameter = 0; parameter < model->parameter_count; parameter++)
    search->dials[parameter].rigid = rigid[model->parameters[parameter].node];
}

/* Returns the number of the group's sides that are not needless. */
static int32_t find_needless(gamecalc_search *search) {
  const gamecalc_model *model = &search->box.model;
  int32_t needed = 0;
  gamecalc_open_box(search);
  GAMECALC_EACH(scenario, search->goal->scenarios) {
    gamecalc_scenario run = model->scenarios[scenario];
    for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
      bool input = gamecalc_condition_of(model, side)->role < GAMECALC_GUARD;
      search->needless[side] =
          !gamecalc_has_end(model, side) ||
          (input && gamecalc_judge_condition(&search->box, side / 2) == GAMECALC_PASSES);
      needed += !search->needless[side];
    }
  }
  return needed;
}

/* Gathers all that is linked to a scenario. Returns the number of parameters. */
static int32_t gather(gamecalc_search *search, gamecalc_set *group, int32_t first, bool *taken,
                      bool *used) {
  int32_t parameters = 0;
  group->items[group->count++] = first;
  taken[first] = true;
  GAMECALC_EACH(member, *group) {
    GAMECALC_EACH(parameter, search->wishes[member].parameters) {
      if (used[parameter]) continue;
      used[parameter] = true;
      parameters++;
      GAMECALC_EACH(scenario, search->dials[parameter].scenarios) {
        if (!taken[scenario]) group->items[group->count++] = scenario;
        taken[scenario] = true;
      }
    }
  }
  return parameters;
}

void gamecalc_prepare_groups(gamecalc_fit *fit) {
  gamecalc_search *search = &fit->search;
  gamecalc_host *host = search->host;
  const gamecalc_model *model = &search->point->model;
  link_parameters(search);
  find_rigid(search);
  gamecalc_copy_view(&search->box, search->point, host);
  search->needless = GAMECALC_NEW(host, bool, 2 * model->condition_count);
  search->point->needless = search->box.needless = search->needless;

  bool *taken = GAMECALC_NEW(host, bool, model->scenario_count);
  bool *used = GAMECALC_NEW(host, bool, model->parameter_count);
  int32_t *room = GAMECALC_NEW(host, int32_t, model->scenario_count), columns = 0, rows = 0;
  fit->groups = GAMECALC_NEW(host, gamecalc_goal, model->parameter_count);
  for (int32_t first = 0; first < model->scenario_count; first++) {
    if (taken[first] || !fit->failing[first] || search->wishes[first].parameters.count == 0)
      continue;
    gamecalc_goal *group = &fit->groups[fit->group_count++];
    *group = (gamecalc_goal){.scenarios = {room, 0},
                             .best = fit->best,
                             .reasons = fit->reasons,
                             .failing = fit->failing};
    group->parameters = new_set(host, gather(search, &group->scenarios, first, taken, used));
    room += group->scenarios.count;
    gamecalc_aim(search, group);
    int32_t needed = find_needless(search);
    rows = GAMECALC_MAX(rows, needed);
    columns = GAMECALC_MAX(columns, group->parameters.count);
  }

  fit->part = (gamecalc_goal){
      .scenarios = new_set(host, model->scenario_count),
      .parameters = new_set(host, columns),
      .best = GAMECALC_NEW(host, int64_t, model->parameter_count),
      .reasons = GAMECALC_NEW(host, int32_t, model->parameter_count),
      .failing = GAMECALC_NEW(host, bool, model->scenario_count),
  };
  rows += gamecalc_facet_room(columns);
  gamecalc_open_programme(&search->lp, host, columns, rows);
  gamecalc_open_descent(search, columns, rows);
  gamecalc_open_proof(search, columns);
}
