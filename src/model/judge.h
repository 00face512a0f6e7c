/* Whether scenarios hold in a view, and by how much. */
#ifndef GAMECALC_JUDGE_H
#define GAMECALC_JUDGE_H

#include "sum.h"

/* In percent: the margin of a scenario that cannot fail, and less that of one that is invalid. */
#define GAMECALC_WHOLE_MARGIN 100

/* A scenario gets the worst verdict of its conditions. */
typedef enum {
  GAMECALC_PASSES,    /* at every setting in view */
  GAMECALC_OPEN,      /* not known; never said of a single setting */
  GAMECALC_TOO_CLOSE, /* passes at none, but only the error bound of odds may be to blame */
  GAMECALC_FAILS,     /* at every setting */
} gamecalc_verdict;

/* Each condition has two sides. A side is numbered twice its condition, plus 1 for the high one. */
static inline const gamecalc_condition *gamecalc_condition_of(const gamecalc_model *model,
                                                              int32_t side) {
  return &model->conditions[side / 2];
}

static inline gamecalc_term gamecalc_end_of(const gamecalc_model *model, int32_t side) {
  return side % 2 ? model->conditions[side / 2].high : model->conditions[side / 2].low;
}

static inline bool gamecalc_has_end(const gamecalc_model *model, int32_t side) {
  return gamecalc_end_of(model, side) != (side % 2 ? GAMECALC_NO_HIGH : GAMECALC_NO_LOW);
}

gamecalc_verdict gamecalc_judge_condition(gamecalc_view *view, int32_t condition);

/* What a fit asks of a condition beyond passing. All zeros asks nothing. */
typedef struct {
  double margin; /* a share: 0.02 is 2% */
  bool middle;   /* in place of a margin, the middle half of its range */
  bool optional; /* it is waived if it is out of reach */
} gamecalc_demand;

/* Sets the demands of a scenario's conditions, for good, at the view's setting. An expectation
 * whose range is too narrow there for the margin aims for its middle half. */
void gamecalc_settle_demands(gamecalc_view *view, int32_t scenario, double margin,
                             gamecalc_demand *demands);

/* `demands` is by condition, or NULL for none. */
gamecalc_verdict gamecalc_judge(gamecalc_view *view, int32_t scenario,
                                const gamecalc_demand *demands);

/* At one point: what a side has to spare, beyond the demand. NaN if it is invalid. */
double gamecalc_slack(gamecalc_view *view, int32_t side, gamecalc_demand demand);

/* What a side's margin is a share of. */
double gamecalc_scale(const gamecalc_view *view, int32_t side);

/* Adds at least the slack to a sum. Returns whether the side may fail anywhere in the box. */
bool gamecalc_add_slack(gamecalc_sum *sum, int32_t side, gamecalc_demand demand);

typedef struct {
  bool passes;
  int32_t invalid;       /* the first condition that finds an input invalid, or -1 */
  double margin_percent; /* how far it is from flipping; negative if it does not pass */
} gamecalc_appraisal;

/* At one setting. With `inputs_only` it plays nothing, and only `invalid` counts. */
gamecalc_appraisal gamecalc_appraise(gamecalc_view *view, int32_t scenario, bool inputs_only);

#endif
