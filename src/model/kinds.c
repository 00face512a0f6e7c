/* The table of kinds, and those that take only a few lines. */
#include "kinds.h"

#include <math.h>

enum { CALL_WORK = 150 };

static void evaluate_number(gamecalc_view *view, int32_t node) {
  double number = view->model.nodes[node].known.low;
  gamecalc_set_bounds(&view->cells[node], number, number);
  view->cells[node].subtypes = view->model.nodes[node].detail;
}

static void evaluate_unseeded(gamecalc_view *view, int32_t node) {
  const gamecalc_roll *roll = gamecalc_data(&view->model.nodes[node]);
  gamecalc_cell *cell = &view->cells[node];
  gamecalc_set_bounds(cell, view->any_roll ? roll->low : roll->drawn.value,
                      view->any_roll ? roll->high : roll->drawn.value);
  cell->scope = view->any_roll ? GAMECALC_BOX : GAMECALC_EXACT;
  cell->subtypes = roll->drawn.is_float ? GAMECALC_FLOAT : GAMECALC_INTEGER;
  cell->grain = 0;
}

/* A wild float is no fault of what is made from it. */
static gamecalc_fault inherit_from_tame(const gamecalc_view *view, int32_t number) {
  const gamecalc_node *node = &view->model.nodes[number];
  gamecalc_fault fault = GAMECALC_VALID;
  for (int32_t i = 0; i < node->input_count; i++) {
    const gamecalc_cell *input = &view->cells[node->inputs[i]];
    if (!input->wild) fault = GAMECALC_MAX(fault, input->fault);
  }
  return fault;
}

/* A choice takes its fault from the ways that it can go. */
static gamecalc_fault inherit_from_key(const gamecalc_view *view, int32_t node) {
  gamecalc_term key = view->model.nodes[node].operands[GAMECALC_KEY];
  return gamecalc_is_wild(view, key) ? GAMECALC_VALID : gamecalc_fault_of(view, key);
}

/* Nothing is assumed of a function, so it has a value only where its arguments have one. */
static void evaluate_call(gamecalc_view *view, int32_t node) {
  const gamecalc_node *call = &view->model.nodes[node];
  gamecalc_cell *cell = &view->cells[node];
  cell->grain = 0;
  if (cell->scope == GAMECALC_BOX) {
    gamecalc_set_wild(cell);
    return;
  }
  gamecalc_number result, *arguments = gamecalc_scratch_of(view, GAMECALC_INPUT_SCRATCH,
                                                           (size_t)call->count * sizeof *arguments);
  bool known = true;
  for (int32_t i = 1; i < call->count; i++) {
    arguments[i - 1] = gamecalc_number_of(view, call->operands[i]);
    known &= gamecalc_low(view, call->operands[i]) == gamecalc_high(view, call->operands[i]);
  }
  gamecalc_spend(view->meter, CALL_WORK);
  if (!view->host->call(view->host, call->operands[0], arguments, call->count - 1, &result)) {
    gamecalc_add_fault(cell, GAMECALC_CALL_FAILED);
    gamecalc_set_bounds(cell, 0, 0);
    return;
  }
  cell->subtypes = result.is_float ? GAMECALC_FLOAT : GAMECALC_INTEGER;
  gamecalc_set_number(cell, result.value, gamecalc_fault_in(result.value));
  if (known || cell->fault != GAMECALC_VALID) return;
  gamecalc_set_unknown(cell, -GAMECALC_LIMIT, GAMECALC_LIMIT); /* odds have an error bound */
  cell->value = result.value;
}

static void evaluate_outcome(gamecalc_view *view, int32_t node) {
  gamecalc_term marked = view->model.nodes[node].operands[0];
  gamecalc_cell *cell = &view->cells[node];
  gamecalc_set_bounds(cell, (double)marked, (double)marked);
  if (marked < 0) *cell = view->cells[~marked];
  cell->kept = NULL;
}

static bool enclose_outcome(gamecalc_sum *sum, int32_t node, int field, double weight) {
  (void)field;
  gamecalc_add_to_sum(sum, sum->view->model.nodes[node].operands[0], weight);
  return true;
}

static bool always(int32_t operand) {
  (void)operand;
  return true;
}

static bool is_cast_time(int32_t operand) {
  return operand == GAMECALC_CAST_TIME;
}

double gamecalc_estimate_chance(double mean, double stddev) {
  const double tail = 2.5, tail_slope = 0.0175; /* where the normal curve has that slope */
  double z = mean / fmax(stddev, 1e-3 * fabs(mean) + 1e-9);
  double inside = fmin(fmax(z, -tail), tail);
  return erfc(-inside / sqrt(2)) / 2 + tail_slope * (z - inside);
}

/* clang-format off */
const gamecalc_kind_rules gamecalc_kinds[GAMECALC_KINDS] = {
  [GAMECALC_NUMBER] = {.evaluate = evaluate_number},
  [GAMECALC_PARAMETER] = {.evaluate = NULL},
  [GAMECALC_UNSEEDED] = {.evaluate = evaluate_unseeded},
  [GAMECALC_OPERATION] = {gamecalc_evaluate_operation, .enclose = gamecalc_enclose_operation,
    .inherit = inherit_from_tame},
  [GAMECALC_CHOICE] = {gamecalc_evaluate_choice, gamecalc_enclose_choice, gamecalc_choice_direction,
    .inherit = inherit_from_key},
  [GAMECALC_CALL] = {evaluate_call, .rigid = always, .inherit = inherit_from_tame},
  [GAMECALC_OUTCOME] = {evaluate_outcome, .enclose = enclose_outcome},
  [GAMECALC_FIELD] = {.evaluate = NULL},
  [GAMECALC_LIST] = {.rigid = always, .container = true},
  [GAMECALC_SCHEDULE] = {gamecalc_evaluate_schedule, .rigid = always, .container = true},
  [GAMECALC_FIGHT] = {gamecalc_evaluate_fight, gamecalc_enclose_fight, gamecalc_fight_direction,
    is_cast_time, GAMECALC_FIGHT_FIELDS, .container = true},
  [GAMECALC_DEATH] = {gamecalc_evaluate_death, .direction = gamecalc_death_direction},
  [GAMECALC_SURVIVAL] = {gamecalc_evaluate_survival, .direction = gamecalc_survival_direction,
    .rigid = is_cast_time, .fractional = true},
  [GAMECALC_SONG] = {gamecalc_evaluate_song, .direction = gamecalc_song_direction,
    .fields = GAMECALC_STDDEV, .container = true},
  [GAMECALC_PLAYER] = {gamecalc_evaluate_player, .direction = gamecalc_song_direction,
    .fields = GAMECALC_PLAYER_FIELDS, .container = true, .fractional = true},
  [GAMECALC_TARGET_CHANCE] = {gamecalc_evaluate_target, .direction = gamecalc_target_direction,
    .fractional = true},
};
/* clang-format on */
