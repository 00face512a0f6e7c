/* An operation's value, bounds and slopes, from what its operator says of itself. */
#include <float.h>
#include <math.h>

#include "kinds.h"

enum { BOUNDS_WORK = 25, SLOPES_WORK = 40, LIBM_WORK = 20 };

#define LIBM_ERROR 1e-15
#define INTEGER_END 0x1p63 /* from here on, `math.floor` gives a float */

static gamecalc_fault fault_of(const gamecalc_operator *operation, double b, double value) {
  return operation->divides && b == 0 ? GAMECALC_DIVIDES_BY_ZERO : gamecalc_fault_in(value);
}

/* Splits a span into its negative part, its zero and its positive part. Returns how many it has. */
static int split_by_sign(gamecalc_span span, gamecalc_span parts[3]) {
  double least = fmax(span.grain, DBL_TRUE_MIN);
  int count = 0;
  if (span.low < 0) parts[count++] = (gamecalc_span){span.low, fmin(span.high, -least), 0};
  if (span.low <= 0 && span.high >= 0) parts[count++] = (gamecalc_span){0, 0, 0};
  if (span.high > 0) parts[count++] = (gamecalc_span){fmax(span.low, least), span.high, 0};
  return count;
}

typedef struct {
  double low, high;
  gamecalc_fault fault; /* the worst at any corner */
} corners;

static void add_corners(corners *all, const gamecalc_operator *operation, gamecalc_span a,
                        gamecalc_span b) {
  for (int i = 0; i <= (a.low != a.high); i++) {
    for (int j = 0; j <= (b.low != b.high); j++) {
      double second = j ? b.high : b.low, value = operation->value(i ? a.high : a.low, second);
      gamecalc_fault fault = fault_of(operation, second, value);
      all->fault = GAMECALC_MAX(all->fault, fault);
      if (fault == GAMECALC_DIVIDES_BY_ZERO || fault == GAMECALC_NOT_A_NUMBER) continue;
      all->low = GAMECALC_MIN(all->low, value);
      all->high = GAMECALC_MAX(all->high, value);
    }
  }
}

static corners corners_of(const gamecalc_operator *operation, gamecalc_span a, gamecalc_span b) {
  corners all = {INFINITY, -INFINITY, GAMECALC_VALID};
  if (a.low > 0 && (b.low > 0 || b.low == b.high)) {
    add_corners(&all, operation, a, b);
    return all;
  }
  gamecalc_span a_parts[3], b_parts[3];
  int a_count = split_by_sign(a, a_parts), b_count = split_by_sign(b, b_parts);
  for (int i = 0; i < a_count; i++)
    for (int j = 0; j < b_count; j++)
      add_corners(&all, operation, a_parts[i], b_parts[j]);
  return all;
}

static void bound(gamecalc_cell *cell, gamecalc_opcode opcode, gamecalc_span a, gamecalc_span b) {
  const gamecalc_operator *operation = &gamecalc_operators[opcode];
  corners all = {-INFINITY, INFINITY, GAMECALC_MAYBE_INVALID};
  if (!operation->regular || operation->regular(a, b))
    all = corners_of(operation, a, b);
  else if (opcode == GAMECALC_REMAINDER)
    all = (corners){fmin(b.low, 0), fmax(b.high, 0), b.low <= 0 && b.high >= 0};

  bool may_be_float = (cell->subtypes & GAMECALC_FLOAT) != 0;
  cell->wild = all.fault != GAMECALC_VALID && may_be_float;
  if (all.low > GAMECALC_LIMIT || all.high < -GAMECALC_LIMIT) {
    gamecalc_add_fault(cell, all.fault);
    gamecalc_set_bounds(cell, 0, 0);
    return;
  }
  cell->grain = operation->grain ? operation->grain(a, b) : 0;
  if (operation->from_libm) {
    all.low -= LIBM_ERROR * fabs(all.low);
    all.high += LIBM_ERROR * fabs(all.high);
  }
  if (all.fault != GAMECALC_VALID) gamecalc_add_fault(cell, GAMECALC_MAYBE_INVALID);
  gamecalc_set_bounds(cell, fmax(all.low, -GAMECALC_LIMIT), fmin(all.high, GAMECALC_LIMIT));
}

/* Of `min` or `max`, which give `a` unless `b` beats it. */
static int chosen_subtypes(const gamecalc_view *view, const gamecalc_node *self) {
  const gamecalc_term a = self->operands[0], b = self->operands[1];
  const gamecalc_term below = self->detail == GAMECALC_LESSER ? b : a;
  const gamecalc_term above = self->detail == GAMECALC_LESSER ? a : b;
  bool box =
      gamecalc_scope_of(view, a) == GAMECALC_BOX || gamecalc_scope_of(view, b) == GAMECALC_BOX;
  if (!box)
    return gamecalc_subtypes_of(view,
                                gamecalc_value(view, below) < gamecalc_value(view, above) ? b : a);
  if (gamecalc_high(view, below) < gamecalc_low(view, above)) return gamecalc_subtypes_of(view, b);
  if (gamecalc_low(view, below) >= gamecalc_high(view, above)) return gamecalc_subtypes_of(view, a);
  return gamecalc_subtypes_of(view, a) | gamecalc_subtypes_of(view, b);
}

static int subtypes_of(const gamecalc_view *view, const gamecalc_node *self) {
  gamecalc_typing typing = gamecalc_operators[self->detail].typing;
  if (typing == GAMECALC_ALWAYS_FLOAT || !view->model.has_integers) return GAMECALC_FLOAT;
  if (typing == GAMECALC_ALWAYS_INTEGER) return GAMECALC_INTEGER;
  if (typing == GAMECALC_AS_CHOSEN) return chosen_subtypes(view, self);
  int a = gamecalc_subtypes_of(view, self->operands[0]);
  int b = gamecalc_subtypes_of(view, self->operands[1]);
  return (a & b & GAMECALC_INTEGER) | ((a | b) & GAMECALC_FLOAT);
}

static void evaluate_at_point(gamecalc_view *view, int32_t node) {
  const gamecalc_node *self = &view->model.nodes[node];
  const gamecalc_operator *operation = &gamecalc_operators[self->detail];
  gamecalc_cell *cell = &view->cells[node];
  bool unrounded = cell->scope == GAMECALC_LOOSE && operation->unrounded;
  double a = gamecalc_value(view, self->operands[0]), b = gamecalc_value(view, self->operands[1]);
  double value = (unrounded ? operation->unrounded : operation->value)(a, b);
  if (view->model.picks_second && operation->typing == GAMECALC_AS_CHOSEN && isunordered(a, b))
    value = b;
  gamecalc_fault fault = fault_of(operation, b, value);
  if (operation->typing == GAMECALC_ALWAYS_INTEGER && !(fabs(value) < INTEGER_END))
    cell->subtypes = GAMECALC_FLOAT;
  if (cell->subtypes == GAMECALC_INTEGER) value += 0.0; /* which has no minus zero */
  gamecalc_set_number(cell, value, fault);
}

void gamecalc_evaluate_operation(gamecalc_view *view, int32_t node) {
  const gamecalc_node *self = &view->model.nodes[node];
  const gamecalc_term a = self->operands[0], b = self->operands[1];
  gamecalc_cell *cell = &view->cells[node];
  bool wild = gamecalc_is_wild(view, a) || gamecalc_is_wild(view, b);
  bool single = gamecalc_low(view, a) == gamecalc_high(view, a) &&
                gamecalc_low(view, b) == gamecalc_high(view, b);
  if (gamecalc_operators[self->detail].from_libm) view->meter->work += LIBM_WORK;
  cell->subtypes = (uint8_t)subtypes_of(view, self);
  if (cell->scope == GAMECALC_BOX && wild) {
    gamecalc_set_wild(cell);
    return;
  }
  if (cell->scope != GAMECALC_BOX) evaluate_at_point(view, node);
  bool exact = cell->scope == GAMECALC_EXACT;
  if (cell->scope == GAMECALC_LOOSE || (exact && (single || wild))) return;

  /* Over a box, or at one setting whose odds have an error bound. */
  double value = cell->value;
  bound(cell, self->detail, gamecalc_span_of(view, a), gamecalc_span_of(view, b));
  view->meter->work += BOUNDS_WORK;
  if (exact) cell->value = value;
}

bool gamecalc_slopes_over(gamecalc_opcode opcode, gamecalc_span a, gamecalc_span b, double least[2],
                          double most[2]) {
  const gamecalc_operator *operation = &gamecalc_operators[opcode];
  if (!operation->slopes || (operation->regular && !operation->regular(a, b))) return false;
  if (operation->divides && b.low <= 0 && b.high >= 0) return false;
  /* Under 1, a power's slopes turn between the corners. */
  if (opcode == GAMECALC_POWER && b.low < b.high && (a.low < 1 || b.low < 0)) return false;
  least[0] = least[1] = INFINITY;
  most[0] = most[1] = -INFINITY;
  for (int i = 0; i <= (a.low != a.high); i++) {
    for (int j = 0; j <= (b.low != b.high); j++) {
      double slopes[2];
      operation->slopes(i ? a.high : a.low, j ? b.high : b.low, slopes);
      for (int k = 0; k < 2; k++) {
        if (!isfinite(slopes[k])) return false;
        least[k] = GAMECALC_MIN(least[k], slopes[k]);
        most[k] = GAMECALC_MAX(most[k], slopes[k]);
      }
    }
  }
  return true;
}

/* By the mean value theorem, around the middle of the operands' spans. */
bool gamecalc_enclose_operation(gamecalc_sum *sum, int32_t node, int field, double weight) {
  (void)field;
  const gamecalc_view *view = sum->view;
  const gamecalc_node *self = &view->model.nodes[node];
  const gamecalc_operator *operation = &gamecalc_operators[self->detail];
  const gamecalc_cell *cell = &view->cells[node];
  if (gamecalc_is_wild(view, self->operands[0]) || gamecalc_is_wild(view, self->operands[1]))
    return false;
  double size = fmax(fabs(cell->low), fabs(cell->high));
  if (self->detail == GAMECALC_SUM || self->detail == GAMECALC_DIFFERENCE) {
    gamecalc_add_to_sum(sum, self->operands[0], weight);
    gamecalc_add_to_sum(sum, self->operands[1], self->detail == GAMECALC_SUM ? weight : -weight);
    if (!gamecalc_always_whole(&view->model, ~node) || weight != floor(weight))
      sum->size += fabs(weight) * size;
    return true;
  }

  gamecalc_span spans[2] = {gamecalc_span_of(view, self->operands[0]),
                            gamecalc_span_of(view, self->operands[1])};
  double least[2], most[2], middle[2], slopes[2];
  view->meter->work += SLOPES_WORK;
  if (!gamecalc_slopes_over(self->detail, spans[0], spans[1], least, most)) return false;
  double error = operation->unrounded ? 0.5 : 0, offset = 0;
  for (int k = 0; k < 2; k++) {
    bool fixed = spans[k].low == spans[k].high;
    middle[k] = fixed ? spans[k].low : (spans[k].low + spans[k].high) / 2;
    slopes[k] = fixed ? 0 : (least[k] + most[k]) / 2;
    if (fixed) continue;
    error += (most[k] - least[k]) / 2 * (spans[k].high - middle[k]);
    offset -= slopes[k] * middle[k];
    size += fabs(slopes[k]) * fmax(fabs(spans[k].low), fabs(spans[k].high));
  }
  offset += (operation->unrounded ? operation->unrounded : operation->value)(middle[0], middle[1]);
  if (!isfinite(offset) || error >= (cell->high - cell->low) / 2) return false;

  for (int k = 0; k < 2; k++)
    gamecalc_add_to_sum(sum, self->operands[k], weight * slopes[k]);
  sum->constant += weight * offset + fabs(weight) * error;
  sum->size += fabs(weight) * (size + 1);
  return true;
}
