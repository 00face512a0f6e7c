#include "view.h"

#include <string.h>

#include "kinds.h"

enum { NODE_WORK = 12, INPUT_WORK = 2 };

static void start_view(gamecalc_view *view, gamecalc_host *host) {
  int32_t nodes = view->model.node_count;
  view->host = host;
  view->cells = GAMECALC_NEW(host, gamecalc_cell, nodes);
  view->found = GAMECALC_NEW(host, int32_t, view->model.scenario_count);
  view->stack = GAMECALC_NEW(host, int32_t, nodes);
  view->cursors = GAMECALC_NEW(host, int32_t, nodes);
  view->stamps = GAMECALC_NEW(host, int32_t, nodes + view->model.scenario_count);
}

void gamecalc_open_view(gamecalc_view *view, const gamecalc_model *model, gamecalc_host *host) {
  *view = (gamecalc_view){.model = *model, .keeper = view, .meter = &host->meter};
  view->graph = gamecalc_graph_of(&view->model, host);
  start_view(view, host);
}

void gamecalc_grow_view(gamecalc_view *view, const gamecalc_model *model, gamecalc_host *host) {
  if (model->node_count > view->capacity) {
    int32_t capacity = 2 * model->node_count;
    gamecalc_cell *cells = GAMECALC_NEW(host, gamecalc_cell, capacity);
    view->stack = GAMECALC_NEW(host, int32_t, capacity);
    view->cursors = GAMECALC_NEW(host, int32_t, capacity);
    if (view->cells) memcpy(cells, view->cells, (size_t)view->capacity * sizeof *cells);
    view->cells = cells;
    view->capacity = capacity;
  }
  view->model = *model;
  view->keeper = view;
  view->host = host;
  view->meter = &host->meter;
}

void gamecalc_copy_view(gamecalc_view *copy, gamecalc_view *view, gamecalc_host *host) {
  *copy = (gamecalc_view){
      .model = view->model, .graph = view->graph, .keeper = view, .meter = view->meter};
  start_view(copy, host);
  for (int32_t node = 0; node < view->model.node_count; node++) {
    copy->cells[node] = view->cells[node];
    copy->cells[node].kept = NULL;
  }
}

/* The users of a stale node are stale already. */
static void mark_users_stale(gamecalc_view *view, int32_t changed) {
  const gamecalc_graph graph = view->graph;
  int32_t top = 0;
  view->stack[top++] = changed;
  while (top > 0) {
    int32_t node = view->stack[--top];
    for (int32_t i = graph.starts[node]; i < graph.starts[node + 1]; i++) {
      int32_t user = graph.users[i];
      if (user >= view->model.node_count || !view->cells[user].fresh) continue;
      view->cells[user].fresh = false;
      view->stack[top++] = user;
    }
    view->meter->work += graph.starts[node + 1] - graph.starts[node];
  }
}

static void set(gamecalc_view *view, int parameter, gamecalc_span span, gamecalc_scope scope) {
  int32_t node = view->model.parameters[parameter].node;
  gamecalc_cell *cell = &view->cells[node];
  if (cell->fresh && cell->low == span.low && cell->high == span.high && cell->scope == scope)
    return;
  gamecalc_set_bounds(cell, span.low, span.high);
  cell->grain = span.grain;
  cell->scope = (uint8_t)scope;
  if (view->model.parameters[parameter].decimal)
    cell->subtypes = GAMECALC_FLOAT;
  else if (scope != GAMECALC_BOX)
    cell->subtypes = (uint8_t)gamecalc_plain_subtype(span.low);
  else
    cell->subtypes = span.grain >= 1 ? GAMECALC_INTEGER : GAMECALC_INTEGER | GAMECALC_FLOAT;
  if (cell->fresh) mark_users_stale(view, node);
  cell->fresh = true;
}

void gamecalc_set_value(gamecalc_view *view, int parameter, double value, gamecalc_scope scope) {
  set(view, parameter, (gamecalc_span){value, value, 0}, scope);
}

void gamecalc_set_span(gamecalc_view *view, int parameter, gamecalc_span span) {
  set(view, parameter, span, span.low < span.high ? GAMECALC_BOX : GAMECALC_EXACT);
}

/* Its inputs are fresh. */
static void evaluate(gamecalc_view *view, int32_t number) {
  const gamecalc_node *node = &view->model.nodes[number];
  const gamecalc_kind_rules *kind = &gamecalc_kinds[node->kind];
  gamecalc_cell *cell = &view->cells[number];
  uint8_t scope = GAMECALC_EXACT, fault = GAMECALC_VALID;
  for (int32_t i = 0; i < node->input_count; i++) {
    const gamecalc_cell *input = &view->cells[node->inputs[i]];
    scope = GAMECALC_MAX(scope, input->scope);
    fault = GAMECALC_MAX(fault, input->fault);
  }
  if (fault > GAMECALC_MAYBE_INVALID && kind->inherit) fault = (uint8_t)kind->inherit(view, number);
  cell->scope = scope;
  cell->fault = fault;
  cell->wild = false;
  cell->grain = node->known.grain;
  cell->subtypes = node->known.grain >= 1 ? GAMECALC_INTEGER : GAMECALC_FLOAT;
  if (fault > GAMECALC_MAYBE_INVALID)
    gamecalc_set_bounds(cell, 0, 0);
  else if (kind->evaluate)
    kind->evaluate(view, number);
  bool settled = !kind->container && cell->low == cell->high && cell->fault == GAMECALC_VALID &&
                 cell->subtypes != (GAMECALC_INTEGER | GAMECALC_FLOAT);
  if (settled && cell->scope == GAMECALC_BOX) cell->scope = GAMECALC_EXACT;
  cell->fresh = true;
  gamecalc_spend(view->meter, NODE_WORK + INPUT_WORK * (int64_t)node->input_count);
}

void gamecalc_work_out(gamecalc_view *view, int32_t root) {
  int32_t top = 0;
  view->stack[0] = root;
  view->cursors[0] = 0;
  while (top >= 0) {
    const gamecalc_node *node = &view->model.nodes[view->stack[top]];
    int32_t next = view->cursors[top];
    while (next < node->input_count && view->cells[node->inputs[next]].fresh)
      next++;
    if (next == node->input_count) {
      evaluate(view, view->stack[top--]);
    } else {
      view->cursors[top++] = next + 1;
      view->stack[top] = node->inputs[next];
      view->cursors[top] = 0;
    }
  }
}

void *gamecalc_reserve(gamecalc_view *view, gamecalc_buffer *buffer, size_t size) {
  buffer->key = 0;
  if (size > buffer->size || !buffer->bytes) {
    size = GAMECALC_MAX(size, 2 * buffer->size);
    buffer->bytes = view->host->allocate(view->host, size);
    buffer->size = size;
  }
  return buffer->bytes;
}

gamecalc_buffer *gamecalc_kept_buffer(gamecalc_view *view, int32_t node, size_t size, size_t budget,
                                      gamecalc_scratch shared) {
  gamecalc_cell *cell = &view->cells[node];
  if (cell->kept && size <= cell->kept->size) return cell->kept;
  if (view->kept_bytes + size > budget) return &view->scratch[shared];
  gamecalc_buffer *kept = view->host->allocate(view->host, sizeof *kept + size);
  *kept = (gamecalc_buffer){.bytes = kept + 1, .size = size};
  view->kept_bytes += size;
  cell->kept = kept;
  return kept;
}
