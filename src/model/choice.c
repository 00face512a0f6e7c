/* A choice: the value of the case that its key matches. Only the ways that it can go count, so one
 * that is not taken makes nothing invalid. */
#include <math.h>

#include "kinds.h"

enum { CASE_WORK = 2 };

static int32_t case_count(const gamecalc_node *choice) {
  return (choice->count - GAMECALC_CASES) / GAMECALC_CASE;
}

static double number_of(const gamecalc_view *view, const gamecalc_node *choice, int32_t place) {
  return gamecalc_value(view, choice->operands[GAMECALC_CASES + GAMECALC_CASE * place]);
}

static gamecalc_term way_of(const gamecalc_node *choice, int32_t place) {
  return choice->operands[GAMECALC_CASES + GAMECALC_CASE * place + 1];
}

/* The first case whose number is at least `key`. */
static int32_t find_case(const gamecalc_view *view, const gamecalc_node *choice, double key) {
  int32_t place = 0;
  while (place < case_count(choice) && number_of(view, choice, place) < key)
    place++;
  view->meter->work += CASE_WORK * (int64_t)place;
  return place;
}

static bool is_invalid(const gamecalc_view *view, gamecalc_term term) {
  return gamecalc_fault_of(view, term) > GAMECALC_MAYBE_INVALID;
}

static void take_way(gamecalc_view *view, int32_t node, gamecalc_term way) {
  gamecalc_cell *cell = &view->cells[node];
  gamecalc_term key = view->model.nodes[node].operands[GAMECALC_KEY];
  gamecalc_fault fault = gamecalc_fault_of(view, way);
  double value = gamecalc_value(view, way);
  cell->fault = gamecalc_fault_of(view, key) == GAMECALC_MAYBE_INVALID;
  cell->subtypes = (uint8_t)gamecalc_subtypes_of(view, way);
  if (isinf(value) && fault == GAMECALC_VALID) { /* math.huge itself */
    gamecalc_set_number(cell, value, GAMECALC_PAST_WHOLE_MAX);
    return;
  }
  gamecalc_add_fault(cell, fault);
  gamecalc_set_bounds(cell, gamecalc_low(view, way), gamecalc_high(view, way));
  cell->value = value;
  cell->wild = gamecalc_is_wild(view, way);
  cell->grain = gamecalc_span_of(view, way).grain;
}

/* Between two settings, a lookup goes straight from one entry to the next, so that it has a slope.
 * Returns false if the key is not between two valid entries. */
static bool interpolate(gamecalc_view *view, int32_t node) {
  const gamecalc_node *choice = &view->model.nodes[node];
  double key = gamecalc_value(view, choice->operands[GAMECALC_KEY]);
  int32_t above = find_case(view, choice, key);
  if (above == 0 || above == case_count(choice)) return false;
  gamecalc_term first = way_of(choice, above - 1), second = way_of(choice, above);
  double from = number_of(view, choice, above - 1), to = number_of(view, choice, above);
  double start = gamecalc_value(view, first), rise = gamecalc_value(view, second) - start;
  if (is_invalid(view, first) || is_invalid(view, second) || !isfinite(rise)) return false;
  view->cells[node].fault = GAMECALC_VALID;
  gamecalc_set_number(&view->cells[node], start + rise * (key - from) / (to - from),
                      GAMECALC_VALID);
  return true;
}

gamecalc_term gamecalc_way_taken(const gamecalc_view *view, const gamecalc_node *choice) {
  double key = gamecalc_value(view, choice->operands[GAMECALC_KEY]);
  int32_t place = find_case(view, choice, key);
  bool matches = place < case_count(choice) && number_of(view, choice, place) == key;
  return matches ? way_of(choice, place) : choice->operands[GAMECALC_OTHERWISE];
}

/* What the ways that a key can take have in common. */
typedef struct {
  gamecalc_span span;
  int subtypes;
  gamecalc_fault fault; /* the worst */
  bool any_valid, wild;
} hull;

static void add_way(hull *all, const gamecalc_view *view, gamecalc_term way) {
  gamecalc_span span = gamecalc_span_of(view, way);
  all->fault = GAMECALC_MAX(all->fault, gamecalc_fault_of(view, way));
  all->wild |= gamecalc_is_wild(view, way) || isinf(span.low);
  if (is_invalid(view, way)) return;
  all->any_valid = true;
  all->subtypes |= gamecalc_subtypes_of(view, way);
  all->span = (gamecalc_span){fmin(all->span.low, span.low), fmax(all->span.high, span.high),
                              fmin(all->span.grain, span.grain)};
}

static void evaluate_over_keys(gamecalc_view *view, int32_t node) {
  const gamecalc_node *choice = &view->model.nodes[node];
  gamecalc_cell *cell = &view->cells[node];
  gamecalc_term key = choice->operands[GAMECALC_KEY];
  gamecalc_span keys = gamecalc_span_of(view, key);
  hull all = {{INFINITY, -INFINITY, INFINITY}, .wild = gamecalc_is_wild(view, key)};
  double matched = 0;
  for (int32_t place = find_case(view, choice, keys.low);
       place < case_count(choice) && number_of(view, choice, place) <= keys.high; place++) {
    if (gamecalc_grain(number_of(view, choice, place)) < keys.grain) continue;
    add_way(&all, view, way_of(choice, place));
    matched++;
  }
  bool all_match = keys.grain > 0 && matched > (keys.high - keys.low) / keys.grain;
  if (!all_match) add_way(&all, view, choice->operands[GAMECALC_OTHERWISE]);
  view->meter->work += CASE_WORK * (int64_t)choice->count;

  cell->fault = gamecalc_fault_of(view, key) != GAMECALC_VALID || all.fault != GAMECALC_VALID;
  if (all.wild) {
    gamecalc_set_wild(cell);
  } else if (all.any_valid) {
    gamecalc_set_bounds(cell, all.span.low, all.span.high);
    cell->grain = all.span.grain;
    cell->subtypes = (uint8_t)all.subtypes;
  } else {
    gamecalc_set_number(cell, 0, all.fault);
    cell->wild = false;
  }
}

static bool is_settled(const gamecalc_view *view, gamecalc_term key) {
  if (gamecalc_is_wild(view, key)) return gamecalc_scope_of(view, key) != GAMECALC_BOX;
  return gamecalc_low(view, key) == gamecalc_high(view, key);
}

void gamecalc_evaluate_choice(gamecalc_view *view, int32_t node) {
  const gamecalc_node *choice = &view->model.nodes[node];
  gamecalc_term key = choice->operands[GAMECALC_KEY];
  if (gamecalc_scope_of(view, key) == GAMECALC_LOOSE && interpolate(view, node)) return;
  if (is_settled(view, key) || view->cells[node].scope == GAMECALC_LOOSE)
    take_way(view, node, gamecalc_way_taken(view, choice));
  else
    evaluate_over_keys(view, node);
}

/* The one way that is valid anywhere in the box. Returns false if there are more. */
static bool find_only_way(const gamecalc_view *view, const gamecalc_node *choice,
                          gamecalc_term *only) {
  gamecalc_term key = choice->operands[GAMECALC_KEY];
  double low = gamecalc_low(view, key), high = gamecalc_high(view, key);
  int32_t first = find_case(view, choice, low), end = first;
  while (end < case_count(choice) && number_of(view, choice, end) <= high)
    end++;
  int ways = 0;
  for (int32_t place = first; place < end + (low < high || first == end); place++) {
    gamecalc_term way = place < end ? way_of(choice, place) : choice->operands[GAMECALC_OTHERWISE];
    if (is_invalid(view, way)) continue;
    *only = way;
    ways++;
  }
  return ways == 1;
}

bool gamecalc_enclose_choice(gamecalc_sum *sum, int32_t node, int field, double weight) {
  (void)field;
  const gamecalc_view *view = sum->view;
  gamecalc_term only = 0;
  if (view->cells[node].wild || !find_only_way(view, &view->model.nodes[node], &only)) return false;
  gamecalc_add_to_sum(sum, only, weight);
  return true;
}

gamecalc_direction gamecalc_choice_direction(const gamecalc_view *view, int32_t node,
                                             int32_t operand) {
  (void)view, (void)node;
  return operand % GAMECALC_CASE == GAMECALC_OTHERWISE ? GAMECALC_UP : GAMECALC_EITHER_WAY;
}
