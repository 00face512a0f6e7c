#include "search.h"

#include <math.h>

#include "../core/draws.h"
#include "../model/kinds.h"

/* Any failure misses by the first. One with an invalid input misses by the second. */
#define LEAST_MISS 0.01
#define INVALID_MISS 100.0

static void open_movable(gamecalc_search *search, int32_t number) {
  gamecalc_view *view = &search->point;
  const gamecalc_parameter *parameter = &view->model.parameters[number];
  gamecalc_movable *movable = &search->movables[number];
  movable->settings = gamecalc_settings_of(parameter, view->cells[parameter->node].value);
  movable->at = movable->settings.today;
  movable->bias = 1;
  if (movable->settings.count == 1) return;
  movable->rate = parameter->weight / (parameter->max - parameter->min);
  gamecalc_set users = {view->found, gamecalc_scenarios_using(view, number)};
  movable->users = gamecalc_new_set(search->host, users.count);
  gamecalc_copy_set(&movable->users, users);
}

static void find_uses(gamecalc_search *search, gamecalc_set movable) {
  int64_t links = 0;
  GAMECALC_EACH(parameter, movable) {
    links += search->movables[parameter].users.count;
    GAMECALC_EACH(scenario, search->movables[parameter].users)
      search->uses[scenario].count++;
  }
  int32_t *room = GAMECALC_NEW(search->host, int32_t, links);
  for (int32_t scenario = 0; scenario < search->point.model.scenario_count; scenario++) {
    int32_t count = search->uses[scenario].count;
    search->uses[scenario] = (gamecalc_set){room, 0};
    room += count;
  }
  GAMECALC_EACH(parameter, movable)
    GAMECALC_EACH(scenario, search->movables[parameter].users)
      gamecalc_insert(&search->uses[scenario], parameter);
}

void gamecalc_open_search(gamecalc_search *search, gamecalc_set movable) {
  gamecalc_host *host = search->host = search->point.host;
  const gamecalc_model *model = &search->point.model;
  search->movables = GAMECALC_NEW(host, gamecalc_movable, model->parameter_count);
  search->uses = GAMECALC_NEW(host, gamecalc_set, model->scenario_count);
  search->demands = GAMECALC_NEW(host, gamecalc_demand, model->condition_count);
  search->needless = GAMECALC_NEW(host, bool, 2 * model->condition_count);
  GAMECALC_EACH(parameter, movable)
    open_movable(search, parameter);
  find_uses(search, movable);
}

/* Whatever a rigid operand is made of is rigid too. */
static void find_rigid(gamecalc_search *search) {
  const gamecalc_model *model = &search->point.model;
  bool *rigid = GAMECALC_NEW(search->host, bool, model->node_count);
  for (int32_t number = model->node_count - 1; number >= 0; number--) {
    const gamecalc_node *node = &model->nodes[number];
    bool (*is_rigid)(int32_t) = gamecalc_kinds[node->kind].rigid;
    for (int32_t i = 0; node->input_count > 0 && i < node->count; i++)
      if (node->operands[i] < 0 && (rigid[number] || (is_rigid && is_rigid(i))))
        rigid[~node->operands[i]] = true;
  }
  for (int32_t parameter = 0; parameter < model->parameter_count; parameter++)
    search->movables[parameter].rigid = rigid[model->parameters[parameter].node];
}

void gamecalc_prepare_search(gamecalc_search *search) {
  find_rigid(search);
  gamecalc_copy_view(&search->box, &search->point, search->host);
  search->point.needless = search->box.needless = search->needless;
}

double gamecalc_random(gamecalc_search *search) {
  return (double)(gamecalc_splitmix(0, ++search->draws) >> 11) * 0x1p-53;
}

int32_t gamecalc_pick(gamecalc_search *search, gamecalc_set set) {
  return set.items[(int32_t)(gamecalc_random(search) * set.count)];
}

void gamecalc_move(gamecalc_search *search, int32_t parameter, int64_t setting) {
  gamecalc_movable *movable = &search->movables[parameter];
  movable->at = GAMECALC_MIN(GAMECALC_MAX(setting, 0), gamecalc_last_setting(movable));
  gamecalc_set_value(&search->point, parameter, gamecalc_value_at(movable, movable->at),
                     GAMECALC_EXACT);
}

bool gamecalc_holds(gamecalc_search *search, int32_t scenario) {
  return gamecalc_judge(&search->point, scenario, search->demands) == GAMECALC_PASSES;
}

double gamecalc_miss(gamecalc_search *search, int32_t scenario) {
  if (gamecalc_holds(search, scenario)) return 0;
  gamecalc_scenario run = search->point.model.scenarios[scenario];
  double miss = LEAST_MISS;
  for (int32_t side = 2 * run.first; side < 2 * run.end; side++) {
    double slack = search->needless[side] ? 0 : gamecalc_slack_at(search, side);
    if (isnan(slack)) return INVALID_MISS;
    if (slack < 0) miss += log1p(-slack / gamecalc_scale(&search->point, side));
  }
  return miss;
}
