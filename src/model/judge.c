#include "judge.h"

#include <float.h>
#include <math.h>

#define TOLERANCE 1e-9
#define FLOAT_ROUNDING 1e-13

/* The margin of a scenario with an invalid input, and of one that cannot fail. */
#define WHOLE_MARGIN 100

enum { CONDITION_WORK = 15 };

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

static gamecalc_span scale_of(const gamecalc_view *view, int32_t side) {
  const gamecalc_condition *condition = gamecalc_condition_of(&view->model, side);
  if (condition->role == GAMECALC_IN_POINTS) return (gamecalc_span){1, 1, 0};
  if (condition->role == GAMECALC_IN_HEALTH || condition->role == GAMECALC_GUARD)
    return (gamecalc_span){fmax(gamecalc_low(view, condition->health), 1),
                           fmax(gamecalc_high(view, condition->health), 1), 0};
  /* An end of 0 counts as 1. */
  gamecalc_term end = gamecalc_end_of(&view->model, side);
  double low = gamecalc_low(view, end), high = gamecalc_high(view, end);
  double most = fmax(fabs(low), fabs(high));
  if (low > 0 || high < 0) return (gamecalc_span){fmin(fabs(low), fabs(high)), most, 0};
  return (gamecalc_span){low == high, fmax(most, 1), 0};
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
static gamecalc_span threshold_of(const gamecalc_view *view, int32_t side, double margin) {
  oriented end = orient(view, gamecalc_end_of(&view->model, side), side);
  gamecalc_span threshold = {end.low - tolerance_of(view, side, end.low),
                             end.high - tolerance_of(view, side, end.high), 0};
  if (margin > 0 && has_margin(gamecalc_condition_of(&view->model, side))) {
    gamecalc_span scale = scale_of(view, side);
    threshold.low += margin * scale.low;
    threshold.high += margin * scale.high;
  }
  return threshold;
}

static gamecalc_verdict judge_side(const gamecalc_view *view, int32_t side, double margin) {
  if (!gamecalc_has_end(&view->model, side)) return GAMECALC_PASSES;
  oriented subject = orient(view, gamecalc_condition_of(&view->model, side)->subject, side);
  gamecalc_span threshold = threshold_of(view, side, margin);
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

static gamecalc_verdict judge_condition(gamecalc_view *view, int32_t number, double margin) {
  const gamecalc_condition *condition = &view->model.conditions[number];
  gamecalc_fault fault = refresh(view, condition);
  if (fault > GAMECALC_MAYBE_INVALID) return GAMECALC_FAILS;
  gamecalc_verdict verdicts[] = {
      judge_side(view, 2 * number, margin),
      judge_side(view, 2 * number + 1, margin),
      condition->role == GAMECALC_WHOLE_INPUT ? judge_wholeness(view, condition->subject)
                                              : GAMECALC_PASSES,
  };
  gamecalc_verdict verdict = fault == GAMECALC_VALID ? GAMECALC_PASSES : GAMECALC_OPEN;
  for (int i = 0; i < 3; i++)
    verdict = GAMECALC_MAX(verdict, verdicts[i]);
  return verdict == GAMECALC_OPEN && !is_box(view, condition) ? GAMECALC_TOO_CLOSE : verdict;
}

gamecalc_verdict gamecalc_judge_condition(gamecalc_view *view, int32_t condition) {
  return judge_condition(view, condition, 0);
}

/* One with no end is there to be valid. */
static bool is_needless(const gamecalc_view *view, int32_t condition) {
  int32_t side = 2 * condition;
  return view->needless && view->needless[side] && view->needless[side + 1] &&
         (gamecalc_has_end(&view->model, side) || gamecalc_has_end(&view->model, side + 1));
}

static gamecalc_verdict judge_all(gamecalc_view *view, int32_t scenario, double margin) {
  gamecalc_scenario run = view->model.scenarios[scenario];
  gamecalc_verdict verdict = GAMECALC_PASSES;
  for (int32_t i = run.first; i < run.end && verdict != GAMECALC_FAILS; i++) {
    if (is_needless(view, i)) continue;
    gamecalc_verdict one = judge_condition(view, i, margin);
    verdict = GAMECALC_MAX(verdict, one);
  }
  return verdict;
}

/* Whether some value would meet a condition with the margin on both sides. */
static gamecalc_verdict has_room(gamecalc_view *view, int32_t number, double margin) {
  const gamecalc_condition *condition = &view->model.conditions[number];
  bool chance = condition->role == GAMECALC_IN_POINTS;
  if (!has_margin(condition) || refresh(view, condition) > GAMECALC_MAYBE_INVALID)
    return GAMECALC_PASSES;
  gamecalc_span ends[2] = {{0, 0, 0}, {-1, -1, 0}}; /* of any chance */
  for (int32_t side = 2 * number; side <= 2 * number + 1; side++) {
    if (gamecalc_has_end(&view->model, side))
      ends[side % 2] = threshold_of(view, side, margin);
    else if (!chance)
      return GAMECALC_PASSES;
  }
  bool box = is_box(view, condition);
  if (gamecalc_always_whole(&view->model, condition->subject))
    for (int i = 0; i < 2; i++)
      ends[i] = (gamecalc_span){ceil(ends[i].low), ceil(ends[i].high), 0};
  bool two_sided = condition->low != GAMECALC_NO_LOW && condition->high != GAMECALC_NO_HIGH;
  double error = gamecalc_high(view, condition->subject) - gamecalc_low(view, condition->subject);
  if (!chance || !two_sided) error = 0;
  if (ends[0].high + ends[1].high + error <= 0) return GAMECALC_PASSES;
  return box && ends[0].low + ends[1].low <= 0 ? GAMECALC_OPEN : GAMECALC_FAILS;
}

static gamecalc_verdict all_have_room(gamecalc_view *view, int32_t scenario, double margin) {
  gamecalc_scenario run = view->model.scenarios[scenario];
  gamecalc_verdict verdict = GAMECALC_PASSES;
  for (int32_t i = run.first; i < run.end; i++) {
    gamecalc_verdict one = has_room(view, i, margin);
    verdict = GAMECALC_MAX(verdict, one);
  }
  return verdict;
}

double gamecalc_margin_needed(gamecalc_view *view, int32_t scenario, double margin) {
  return margin > 0 && all_have_room(view, scenario, margin) == GAMECALC_PASSES ? margin : 0;
}

gamecalc_verdict gamecalc_judge(gamecalc_view *view, int32_t scenario, double margin) {
  gamecalc_verdict verdict = judge_all(view, scenario, margin);
  if (margin == 0 || verdict == GAMECALC_PASSES) return verdict;
  gamecalc_verdict bare = judge_all(view, scenario, 0);
  if (bare == GAMECALC_FAILS) return bare;
  gamecalc_verdict room = all_have_room(view, scenario, margin);
  if (room == GAMECALC_OPEN) return GAMECALC_MAX(bare, GAMECALC_OPEN);
  return room == GAMECALC_PASSES ? verdict : bare;
}

double gamecalc_slack(gamecalc_view *view, int32_t side, double margin) {
  const gamecalc_condition *condition = gamecalc_condition_of(&view->model, side);
  if (refresh(view, condition) > GAMECALC_MAYBE_INVALID) return NAN;
  return orient(view, condition->subject, side).low - threshold_of(view, side, margin).high;
}

bool gamecalc_add_slack(gamecalc_sum *sum, int32_t side, double margin) {
  gamecalc_view *view = sum->view;
  const gamecalc_condition *condition = gamecalc_condition_of(&view->model, side);
  if (refresh(view, condition) > GAMECALC_MAYBE_INVALID) return false;
  if (judge_side(view, side, margin) == GAMECALC_PASSES) return false;
  gamecalc_term end = gamecalc_end_of(&view->model, side);
  double sign = side % 2 ? -1 : 1;
  gamecalc_add_to_sum(sum, condition->subject, sign);
  gamecalc_add_to_sum(sum, end, -sign);

  double low = gamecalc_low(view, end), high = gamecalc_high(view, end);
  bool whole = gamecalc_span_of(view, condition->subject).grain >= 1;
  if (whole && low == high && margin == 0) {
    double threshold = threshold_of(view, side, 0).low;
    sum->constant -= ceil(threshold) - sign * low;
    return true;
  }
  sum->constant += fmax(tolerance_of(view, side, low), tolerance_of(view, side, high));
  if (condition->role == GAMECALC_IN_HEALTH)
    gamecalc_add_to_sum(sum, condition->health, -margin);
  else if (has_margin(condition))
    sum->constant -= margin * scale_of(view, side).low;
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
    if (inputs_only && (open || !input)) continue;
    bool holds = judge_condition(view, i, 0) == GAMECALC_PASSES;
    if (!holds && (input || refresh(view, condition) > GAMECALC_MAYBE_INVALID))
      return (gamecalc_appraisal){false, i, -WHOLE_MARGIN};
    passes &= holds;
    if (has_margin(condition) || !holds)
      least = fmin(least, fmin(percent_of(view, 2 * i), percent_of(view, 2 * i + 1)));
  }
  if (least == INFINITY) least = WHOLE_MARGIN;
  return (gamecalc_appraisal){passes, -1,
                              passes ? fmax(least, 0) + 0.0 : fmin(least, -DBL_EPSILON)};
}
