/* The table of kinds, and those that take only a few lines. */
#include "kinds.h"

#include <math.h>

enum { CALL_WORK = 150 };

static void evaluate_number(gamecalc_view *view, int32_t node) {
  double number = view->model.nodes[node].known.low;
  gamecalc_set_bounds(&view->cells[node], number, number);
}

/* Nothing is assumed of a function, so it has a value only where its arguments have one. */
static void evaluate_call(gamecalc_view *view, int32_t node) {
  const gamecalc_node *call = &view->model.nodes[node];
  gamecalc_cell *cell = &view->cells[node];
  double *arguments =
      gamecalc_scratch_of(view, GAMECALC_INPUT_SCRATCH, (size_t)call->count * sizeof *arguments);
  bool known = true;
  for (int32_t i = 1; i < call->count; i++) {
    arguments[i - 1] = gamecalc_value(view, call->operands[i]);
    known &= gamecalc_low(view, call->operands[i]) == gamecalc_high(view, call->operands[i]);
  }
  double value = 0;
  if (known || cell->scope != GAMECALC_BOX) {
    gamecalc_spend(view->meter, CALL_WORK);
    if (!view->host->call(view->host, call->operands[0], arguments, call->count - 1, &value))
      gamecalc_add_fault(cell, GAMECALC_CALL_FAILED);
    else if (!(fabs(value) <= GAMECALC_LIMIT))
      gamecalc_add_fault(cell, isnan(value) ? GAMECALC_NOT_A_NUMBER : GAMECALC_PAST_WHOLE_MAX);
  }
  if (cell->fault > GAMECALC_MAYBE_INVALID) value = 0;
  gamecalc_set_bounds(cell, value, value);
  if (!known) gamecalc_set_unknown(cell, -GAMECALC_LIMIT, GAMECALC_LIMIT);
  cell->value = value;
  cell->grain = 0;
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
  [GAMECALC_OPERATION] = {gamecalc_evaluate_operation, .enclose = gamecalc_enclose_operation},
  [GAMECALC_CALL] = {evaluate_call, .rigid = always},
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
