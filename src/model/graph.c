/* What depends on what. */
#include "view.h"

enum { VISIT_WORK = 10, SCAN_SHARE = 16 };

/* Counts each edge, or with `users` in place fills it in from the end of its input's run. */
static void add_edge(gamecalc_graph *graph, int64_t input, int32_t user) {
  if (input < 0) return;
  if (graph->users)
    graph->users[--graph->starts[input]] = user;
  else
    graph->starts[input]++;
}

static void add_edges(gamecalc_graph *graph, const gamecalc_model *model) {
  for (int32_t node = 0; node < model->node_count; node++)
    for (int32_t i = 0; i < model->nodes[node].input_count; i++)
      add_edge(graph, model->nodes[node].inputs[i], node);
  for (int32_t scenario = 0; scenario < model->scenario_count; scenario++) {
    for (int32_t i = model->scenarios[scenario].first; i < model->scenarios[scenario].end; i++) {
      const gamecalc_condition *condition = &model->conditions[i];
      gamecalc_term terms[] = {condition->low, condition->subject, condition->high,
                               condition->health};
      for (int term = 0; term < 4; term++)
        add_edge(graph, ~terms[term], model->node_count + scenario);
    }
  }
}

gamecalc_graph gamecalc_graph_of(const gamecalc_model *model, gamecalc_host *host) {
  gamecalc_graph graph = {.starts = GAMECALC_NEW(host, int32_t, model->node_count + 1)};
  add_edges(&graph, model);
  for (int32_t node = 0; node < model->node_count; node++)
    graph.starts[node + 1] += graph.starts[node];
  graph.users = GAMECALC_NEW(host, int32_t, graph.starts[model->node_count]);
  add_edges(&graph, model);
  return graph;
}

static void insertion_sort(int32_t *items, int32_t count) {
  for (int32_t i = 1; i < count; i++) {
    int32_t item = items[i], place = i;
    for (; place > 0 && items[place - 1] > item; place--)
      items[place] = items[place - 1];
    items[place] = item;
  }
}

int32_t gamecalc_scenarios_using(gamecalc_view *view, int parameter) {
  int32_t *scenarios = view->found;
  const int32_t nodes = view->model.node_count, stamp = ++view->stamp;
  int32_t top = 0, count = 0;
  view->stack[top++] = view->model.parameters[parameter].node;
  while (top > 0) {
    int32_t node = view->stack[--top];
    for (int32_t i = view->graph.starts[node]; i < view->graph.starts[node + 1]; i++) {
      int32_t user = view->graph.users[i];
      if (view->stamps[user] == stamp) continue;
      view->stamps[user] = stamp;
      if (user < nodes)
        view->stack[top++] = user;
      else
        scenarios[count++] = user - nodes;
    }
    gamecalc_spend(view->meter, VISIT_WORK);
  }
  /* A few are sorted. Many are picked out again, in order. */
  if ((int64_t)count * count < (int64_t)SCAN_SHARE * view->model.scenario_count) {
    insertion_sort(scenarios, count);
    return count;
  }
  for (int32_t scenario = 0, found = 0; found < count; scenario++)
    if (view->stamps[nodes + scenario] == stamp) scenarios[found++] = scenario;
  return count;
}

void gamecalc_find_used(const gamecalc_view *view, bool *used) {
  const gamecalc_graph graph = view->graph;
  for (int32_t node = view->model.node_count - 1; node >= 0; node--) {
    used[node] = false;
    for (int32_t i = graph.starts[node]; i < graph.starts[node + 1] && !used[node]; i++)
      used[node] = graph.users[i] >= view->model.node_count || used[graph.users[i]];
  }
}
