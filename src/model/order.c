#include "order.h"

#include <math.h>

#include "kinds.h"

/* How deep two formulas are compared, and how much work that may take. */
enum { DEPTH_MAX = 24, WORK_MAX = 200000, PARTS_MAX = 32 };

typedef struct {
  gamecalc_view *view;
  int64_t end; /* of the work */
} comparison;

/* NOLINTBEGIN(misc-no-recursion): DEPTH_MAX bounds it */

static bool stays_below(const comparison *job, gamecalc_sum *sum, double limit, int depth);
static bool dominates(const comparison *job, int32_t greater, int32_t lesser, int depth);

static bool at_least(const comparison *job, gamecalc_term a, gamecalc_term b, int depth) {
  gamecalc_view *view = job->view;
  if (a == b) return true;
  if (gamecalc_is_wild(view, a) || gamecalc_is_wild(view, b)) return false;
  if (a < 0 && gamecalc_kinds[view->model.nodes[~a].kind].container)
    return b < 0 && dominates(job, (int32_t)~a, (int32_t)~b, depth);
  if (gamecalc_low(view, a) >= gamecalc_high(view, b)) return true;
  if (gamecalc_high(view, a) < gamecalc_high(view, b)) return false;
  if (a < 0 && b < 0 && dominates(job, (int32_t)~a, (int32_t)~b, depth)) return true;
  gamecalc_part parts[PARTS_MAX];
  gamecalc_sum sum = {view, parts, .capacity = PARTS_MAX};
  gamecalc_add_to_sum(&sum, b, 1);
  gamecalc_add_to_sum(&sum, a, -1);
  double grain = fmin(gamecalc_span_of(view, a).grain, gamecalc_span_of(view, b).grain);
  return stays_below(job, &sum, fmax(grain, 0x1p-1000), depth);
}

static bool ordered(const comparison *job, gamecalc_term a, gamecalc_term b, int direction,
                    int depth) {
  if (direction == GAMECALC_EITHER_WAY) return a == b;
  return direction == GAMECALC_UP ? at_least(job, a, b, depth) : at_least(job, b, a, depth);
}

static gamecalc_span hull(const gamecalc_view *view, gamecalc_term a, gamecalc_term b) {
  return (gamecalc_span){fmin(gamecalc_low(view, a), gamecalc_low(view, b)),
                         fmax(gamecalc_high(view, a), gamecalc_high(view, b)), 0};
}

static bool operands_dominate(const comparison *job, gamecalc_opcode opcode,
                              const gamecalc_term greater[2], const gamecalc_term lesser[2],
                              int depth) {
  double least[2], most[2];
  if (!gamecalc_slopes_over(opcode, hull(job->view, greater[0], lesser[0]),
                            hull(job->view, greater[1], lesser[1]), least, most))
    return false;
  for (int k = 0; k < (gamecalc_operators[opcode].operands == 1 ? 1 : 2); k++) {
    int direction = least[k] >= 0  ? GAMECALC_UP
                    : most[k] <= 0 ? GAMECALC_DOWN
                                   : GAMECALC_EITHER_WAY;
    if (!ordered(job, greater[k], lesser[k], direction, depth)) return false;
  }
  return true;
}

/* Sets `x * y` against `other * 1`, and the like. */
static bool dominates_by_neutral(const comparison *job, int32_t node, int32_t other, bool greater,
                                 int depth) {
  const gamecalc_node *self = &job->view->model.nodes[node];
  if (self->kind != GAMECALC_OPERATION) return false;
  const gamecalc_operator *operation = &gamecalc_operators[self->detail];
  if (operation->neutral == 0 || (operation->unrounded && job->view->cells[other].grain < 1))
    return false;
  gamecalc_term plain[] = {~(gamecalc_term)other, (gamecalc_term)operation->neutral};
  return operands_dominate(job, self->detail, greater ? self->operands : plain,
                           greater ? plain : self->operands, depth);
}

static bool dominates(const comparison *job, int32_t greater, int32_t lesser, int depth) {
  const gamecalc_view *view = job->view;
  const gamecalc_node *a = &view->model.nodes[greater], *b = &view->model.nodes[lesser];
  if (view->cells[greater].wild || view->cells[lesser].wild) return false;
  if (depth-- == 0 || view->meter->work > job->end) return false;
  bool alike = a->kind == b->kind && a->detail == b->detail && a->count == b->count;
  if (alike && a->kind == GAMECALC_OPERATION &&
      operands_dominate(job, a->detail, a->operands, b->operands, depth))
    return true;
  if (dominates_by_neutral(job, greater, lesser, true, depth) ||
      dominates_by_neutral(job, lesser, greater, false, depth))
    return true;
  if (alike && a->kind == GAMECALC_FIELD)
    return a->detail != GAMECALC_STDDEV && at_least(job, a->operands[0], b->operands[0], depth);
  if (!alike || !gamecalc_kinds[a->kind].direction) return false;
  for (int32_t i = 0; i < a->count; i++) {
    int direction = gamecalc_kinds[a->kind].direction(view, greater, i);
    if (!ordered(job, a->operands[i], b->operands[i], direction, depth)) return false;
  }
  return true;
}

/* Such a node loses nothing by being expanded. */
static bool is_linear(const gamecalc_view *view, int32_t number) {
  const gamecalc_node *node = &view->model.nodes[number];
  if (node->kind != GAMECALC_OPERATION) return node->kind == GAMECALC_OUTCOME;
  if (node->detail != GAMECALC_PRODUCT) return node->detail <= GAMECALC_DIFFERENCE;
  return gamecalc_scope_of(view, node->operands[0]) != GAMECALC_BOX ||
         gamecalc_scope_of(view, node->operands[1]) != GAMECALC_BOX;
}

/* Hands the last part's weight to a part of the other sign that bounds it. */
static bool cancel_last(const comparison *job, gamecalc_sum *sum, int depth) {
  gamecalc_part *last = &sum->parts[sum->count - 1];
  for (gamecalc_part *other = sum->parts; other < last; other++) {
    if (other->weight * last->weight >= 0) continue;
    bool bounds = last->weight > 0 ? dominates(job, other->node, last->node, depth)
                                   : dominates(job, last->node, other->node, depth);
    if (!bounds) continue;
    other->weight += last->weight;
    sum->count--;
    return true;
  }
  return false;
}

static bool stays_below(const comparison *job, gamecalc_sum *sum, double limit, int depth) {
  while (!(gamecalc_sum_bound(sum) < limit)) {
    if (!gamecalc_sum_has_formulas(sum) || job->view->meter->work > job->end) return false;
    int32_t linear = sum->count - 1;
    while (linear >= 0 && sum->parts[linear].weight != 0 &&
           !is_linear(job->view, sum->parts[linear].node))
      linear--;
    if (linear >= 0 && job->view->model.nodes[sum->parts[linear].node].kind != GAMECALC_PARAMETER)
      gamecalc_expand_part(sum, linear);
    else if (!cancel_last(job, sum, depth))
      gamecalc_expand_part(sum, sum->count - 1);
  }
  return true;
}

/* NOLINTEND(misc-no-recursion) */

bool gamecalc_always_negative(gamecalc_sum *sum) {
  comparison job = {sum->view, sum->view->meter->work + WORK_MAX};
  return stays_below(&job, sum, 0, DEPTH_MAX);
}
