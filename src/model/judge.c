#include "judge.h"

#include <float.h>
#include <math.h>

#define TOLERANCE 1e-9
#define FLOAT_ROUNDING 1e-13

/* The middle half of a range leaves out this share at each end. */
#define QUARTER 0.25

enum { CONDITION_WORK = 15 };

static const gamecalc_demand only_pass;

static bool has_margin(const gamecalc_condition *condition) {
  return condition->role > GAMECALC_GUARD;
}

static gamecalc_fault refresh(gamecalc_view *view, const gamecalc_condition *condition) {
  gamecalc_term terms[] = {condition->low, condition->high, condition->subject, condition->health};
  gamecalc_fault fault = GAMECALC_VALID;
  for (int i = 0; i < 4; i++) {
    gamecalc_refresh(view, terms[i]);
    fault = GAMECALC_MAX(fault, gamecalc_fault_of(view, terms[i]));
  }
  gamecalc_spend(view->meter, CONDITION_WORK);
  return fault;
}

/* A term as a side sees it: the high side is the low one with every sign turned. */
typedef struct {
  double low, high, best_low;
} oriented;

static oriented orient(const gamecalc_view *view, gamecalc_term term, int32_t side) {
  double low = gamecalc_low(view, term), high = gamecalc_high(view, term);
  if (side % 2) return (oriented){-high, -low, term < 0 ? -view->cells[~term].worst_high : -low};
  return (oriented){low, high, term < 0 ? view->cells[~term].best_low : low};
}

static bool is_zero(const gamecalc_model *model, gamecalc_term term) {
  gamecalc_span known = gamecalc_known(model, term);
  return known.low == 0 && known.high == 0;
}

/* What a difference or a negation takes away, even where more is then added; or else `otherwise`.
 */
static gamecalc_term subtrahend_of(const gamecalc_model *model, gamecalc_term term,
                                   gamecalc_term otherwise) {
  for (bool summed = false; term < 0 && model->nodes[~term].kind == GAMECALC_OPERATION;
       summed = true) {
    const gamecalc_node *node = &model->nodes[~term];
    if (node->detail == GAMECALC_DIFFERENCE) return node->operands[1];
    if (summed && node->detail == GAMECALC_PRODUCT &&
        gamecalc_known(model, node->operands[1]).high < 0)
      return term;
    if (node->detail != GAMECALC_SUM) break;
    term = node->operands[0];
  }
  return otherwise;
}

/* What a side's margin is a share of, but for its sign. `b - a >= 0` reads as `b >= a`. */
static gamecalc_term scale_term(const gamecalc_model *model, int32_t side) {
  const gamecalc_condition *condition = gamecalc_condition_of(model, side);
  if (condition->role == GAMECALC_IN_POINTS) return 1;
  if (condition->role == GAMECALC_IN_HEALTH || condition->role == GAMECALC_GUARD)
    return condition->health;
  gamecalc_term end = gamecalc_end_of(model, side);
  return is_zero(model, end) ? subtrahend_of(model, condition->subject, end) : end;
}

/* A scale of 0 counts as 1. */
static gamecalc_span scale_of(const gamecalc_view *view, int32_t side) {
  gamecalc_term scale = scale_term(&view->model, side);
  double low = gamecalc_low(view, scale), high = gamecalc_high(view, scale);
  double most = GAMECALC_MAX(fabs(low), fabs(high));
  if (low > 0 || high < 0) return (gamecalc_span){GAMECALC_MIN(fabs(low), fabs(high)), most, 0};
  return (gamecalc_span){low == high, GAMECALC_MAX(most, 1), 0};
}

/* A side's end. Only a chance is asked for one that it lacks, and that is 0 or 1. */
static gamecalc_term end_or_limit(const gamecalc_model *model, int32_t side) {
  return gamecalc_has_end(model, side) ? gamecalc_end_of(model, side) : side % 2;
}

double gamecalc_scale(const gamecalc_view *view, int32_t side) {
  return scale_of(view, side).high;
}

/* How far past its end a side's subject may lie. A chance of 0 or 1 means never or always. */
static double tolerance_of(const gamecalc_view *view, int32_t side, double end) {
  const gamecalc_condition *condition = gamecalc_condition_of(&view->model, side);
  if (condition->role < GAMECALC_GUARD) return 0;
  if (condition->role == GAMECALC_IN_POINTS && (end == 0 || fabs(end) == 1)) return 0;
  return TOLERANCE +
         (gamecalc_always_whole(&view->model, condition->subject) ? 0 : FLOAT_ROUNDING * fabs(end));
}

/* The least and the most that a side's oriented subject has to reach, over the box. */
static gamecalc_span threshold_of(const gamecalc_view *view, int32_t side, gamecalc_demand demand) {
  oriented end = orient(view, gamecalc_end_of(&view->model, side), side);
  gamecalc_span threshold = {end.low - tolerance_of(view, side, end.low),
                             end.high - tolerance_of(view, side, end.high), 0};
  if (demand.middle) {
    oriented other = orient(view, end_or_limit(&view->model, side ^ 1), side);
    threshold.low += QUARTER * (other.low - end.low);
    threshold.high += QUARTER * (other.high - end.high);
  } else if (demand.margin > 0) {
    gamecalc_span scale = scale_of(view, side);
    threshold.low += demand.margin * scale.low;
    threshold.high += demand.margin * scale.high;
  }
  return threshold;
}

static gamecalc_verdict judge_side(const gamecalc_view *view, int32_t side,
                                   gamecalc_demand demand) {
  if (!gamecalc_has_end(&view->model, side)) return GAMECALC_PASSES;
  oriented subject = orient(view, gamecalc_condition_of(&view->model, side)->subject, side);
  gamecalc_span threshold = threshold_of(view, side, demand);
  if (subject.low >= threshold.high) return GAMECALC_PASSES;
  if (subject.high < threshold.low) return GAMECALC_FAILS;
  return subject.best_low < threshold.low ? GAMECALC_TOO_CLOSE : GAMECALC_OPEN;
}

static gamecalc_verdict judge_wholeness(const gamecalc_view *view, gamecalc_term term) {
  double low = gamecalc_low(view, term), high = gamecalc_high(view, term);
  if (ceil(low) > high) return GAMECALC_FAILS;
  return low == high || view->cells[~term].grain >= 1 ? GAMECALC_PASSES : GAMECALC_OPEN;
}

static bool is_box(const gamecalc_view *view, const gamecalc_condition *condition) {
  gamecalc_term terms[] = {condition->low, condition->high, condition->subject, condition->health};
  for (int i = 0; i < 4; i++)
    if (gamecalc_scope_of(view, terms[i]) == GAMECALC_BOX) return true;
  return false;
}

static gamecalc_verdict judge_condition(gamecalc_view *view, int32_t number,
                                        gamecalc_demand demand) {
  const gamecalc_condition *condition = &view->model.conditions[number];
  gamecalc_fault fault = refresh(view, condition);
  if (fault > GAMECALC_MAYBE_INVALID) return GAMECALC_FAILS;
  gamecalc_verdict verdicts[] = {
      judge_side(view, 2 * number, demand),
      judge_side(view, 2 * number + 1, demand),
      condition->role == GAMECALC_WHOLE_INPUT ? judge_wholeness(view, condition->subject)
                                              : GAMECALC_PASSES,
  };
  gamecalc_verdict verdict = fault == GAMECALC_VALID ? GAMECALC_PASSES : GAMECALC_OPEN;
  for (int i = 0; i < 3; i++)
    verdict = GAMECALC_MAX(verdict, verdicts[i]);
  return verdict == GAMECALC_OPEN && !is_box(view, condition) ? GAMECALC_TOO_CLOSE : verdict;
}

gamecalc_verdict gamecalc_judge_condition(gamecalc_view *view, int32_t condition) {
  return judge_condition(view, condition, only_pass);
}

/* One with no end is there to be valid. */
static bool is_needless(const gamecalc_view *view, int32_t condition) {
  int32_t side = 2 * condition;
  return view->needless && view->needless[side] && view->needless[side + 1] &&
         (gamecalc_has_end(&view->model, side) || gamecalc_has_end(&view->model, side + 1));
}

gamecalc_verdict gamecalc_judge(gamecalc_view *view, int32_t scenario,
                                const gamecalc_demand *demands) {
  gamecalc_scenario run = view->model.scenarios[scenario];
  gamecalc_verdict verdict = GAMECALC_PASSES;
  for (int32_t i = run.first; i < run.end && verdict != GAMECALC_FAILS; i++) {
    if (is_needless(view, i)) continue;
    gamecalc_verdict one = judge_condition(view, i, demands ? demands[i] : only_pass);
    verdict = GAMECALC_MAX(verdict, one);
  }
  return verdict;
}

/* Whether some value of its subject would meet a demand, with the ends where they are now. */
static bool has_room(gamecalc_view *view, int32_t number, gamecalc_demand demand) {
  const gamecalc_condition *condition = &view->model.conditions[number];
  bool chance = condition->role == GAMECALC_IN_POINTS;
  bool two_sided = condition->low != GAMECALC_NO_LOW && condition->high != GAMECALC_NO_HIGH;
  if (!(chance || two_sided)) return true;
  bool valid = refresh(view, condition) <= GAMECALC_MAYBE_INVALID;
  gamecalc_term terms[] = {condition->low, condition->high, condition->health};
  for (int i = 0; i < 3; i++)
    if (gamecalc_fault_of(view, terms[i]) > GAMECALC_MAYBE_INVALID) return true;
  double ends[2] = {0, -1}; /* of any chance, oriented */
  for (int i = 0; i < 2; i++) {
    if (!gamecalc_has_end(&view->model, 2 * number + i)) continue;
    ends[i] = threshold_of(view, 2 * number + i, demand).high;
    if (gamecalc_always_whole(&view->model, condition->subject)) ends[i] = ceil(ends[i]);
  }
  double error = gamecalc_high(view, condition->subject) - gamecalc_low(view, condition->subject);
  return ends[0] + ends[1] + (chance && two_sided && valid ? error : 0) <= 0;
}

void gamecalc_settle_demands(gamecalc_view *view, int32_t scenario, double margin,
                             gamecalc_demand *demands) {
  const gamecalc_condition *conditions = view->model.conditions;
  const gamecalc_demand middle = {.middle = true, .optional = true};
  gamecalc_scenario run = view->model.scenarios[scenario];
  for (int32_t i = run.first; i < run.end; i++)
    demands[i] = (gamecalc_demand){.margin = has_margin(&conditions[i]) ? margin : 0};
  for (int32_t i = run.first; i < run.end; i++) {
    if (demands[i].margin == 0 || has_room(view, i, demands[i])) continue;
    demands[i] = has_room(view, i, middle) ? middle : only_pass;
    for (int32_t k = run.first; k < run.end; k++)
      demands[k].optional |=
          demands[k].margin > 0 && conditions[k].expectation == conditions[i].expectation;
  }
}

double gamecalc_slack(gamecalc_view *view, int32_t side, gamecalc_demand demand) {
  const gamecalc_condition *condition = gamecalc_condition_of(&view->model, side);
  if (refresh(view, condition) > GAMECALC_MAYBE_INVALID) return NAN;
  return orient(view, condition->subject, side).low - threshold_of(view, side, demand).high;
}

/* Takes at most the demand off a sum. */
static void subtract_demand(gamecalc_sum *sum, int32_t side, gamecalc_demand demand) {
  const gamecalc_view *view = sum->view;
  gamecalc_term scale = scale_term(&view->model, side);
  double sign = side % 2 ? -1 : 1;
  if (demand.middle) {
    gamecalc_add_to_sum(sum, gamecalc_end_of(&view->model, side), sign * QUARTER);
    gamecalc_add_to_sum(sum, end_or_limit(&view->model, side ^ 1), -sign * QUARTER);
  } else if (gamecalc_low(view, scale) > 0) {
    gamecalc_add_to_sum(sum, scale, -demand.margin);
  } else {
    sum->constant -= demand.margin * scale_of(view, side).low;
  }
}

bool gamecalc_add_slack(gamecalc_sum *sum, int32_t side, gamecalc_demand demand) {
  gamecalc_view *view = sum->view;
  const gamecalc_condition *condition = gamecalc_condition_of(&view->model, side);
  if (refresh(view, condition) > GAMECALC_MAYBE_INVALID) return false;
  if (judge_side(view, side, demand) == GAMECALC_PASSES) return false;
  gamecalc_term end = gamecalc_end_of(&view->model, side);
  double sign = side % 2 ? -1 : 1;
  gamecalc_add_to_sum(sum, condition->subject, sign);
  gamecalc_add_to_sum(sum, end, -sign);

  double low = gamecalc_low(view, end), high = gamecalc_high(view, end);
  bool whole = gamecalc_span_of(view, condition->subject).grain >= 1;
  gamecalc_span threshold = threshold_of(view, side, demand);
  if (whole && low == high && threshold.low == threshold.high) {
    sum->constant -= ceil(threshold.low) - sign * low;
    return true;
  }
  sum->constant += fmax(tolerance_of(view, side, low), tolerance_of(view, side, high));
  subtract_demand(sum, side, demand);
  return true;
}

static double percent_of(const gamecalc_view *view, int32_t side) {
  if (!gamecalc_has_end(&view->model, side)) return INFINITY;
  oriented subject = orient(view, gamecalc_condition_of(&view->model, side)->subject, side);
  oriented end = orient(view, gamecalc_end_of(&view->model, side), side);
  return (subject.low - end.high) * 100 / scale_of(view, side).high;
}

gamecalc_appraisal gamecalc_appraise(gamecalc_view *view, int32_t scenario, bool inputs_only) {
  gamecalc_scenario run = view->model.scenarios[scenario];
  bool passes = true;
  double least = INFINITY;
  for (int32_t i = run.first; i < run.end; i++) {
    const gamecalc_condition *condition = &view->model.conditions[i];
    bool input = condition->role < GAMECALC_GUARD;
    bool open = condition->low == GAMECALC_NO_LOW && condition->high == GAMECALC_NO_HIGH;
    if (is_needless(view, i) || (inputs_only && (open || !input))) continue;
    bool holds = judge_condition(view, i, only_pass) == GAMECALC_PASSES;
    if (!holds && (input || refresh(view, condition) > GAMECALC_MAYBE_INVALID))
      return (gamecalc_appraisal){false, i, -GAMECALC_WHOLE_MARGIN};
    passes &= holds;
    if (has_margin(condition) || !holds)
      least = fmin(least, fmin(percent_of(view, 2 * i), percent_of(view, 2 * i + 1)));
  }
  if (least == INFINITY) least = GAMECALC_WHOLE_MARGIN;
  return (gamecalc_appraisal){passes, -1,
                              passes ? fmax(least, 0) + 0.0 : fmin(least, -DBL_EPSILON)};
}
