/* A weighted sum of nodes, bounded from above over a view's box. Its latest node is replaced, again
 * and again, by a linear bound in that node's operands, until only parameters are left. What two
 * terms share cancels on the way. The bounds hold wherever the terms are valid. */
#ifndef GAMECALC_SUM_H
#define GAMECALC_SUM_H

#include "view.h"

typedef struct {
  int32_t node;
  int32_t rank; /* parameters come first, then the rest in the model's order */
  double weight;
} gamecalc_part;

/* The caller sets the first three fields, and the others start at 0. */
typedef struct {
  gamecalc_view *view;
  gamecalc_part *parts; /* by rank */
  int32_t capacity;     /* a part that finds no room is replaced by its bound */
  int32_t count;
  double constant;
  double size; /* of all that was rounded on the way */
} gamecalc_sum;

/* The term is fresh. */
void gamecalc_add_to_sum(gamecalc_sum *sum, gamecalc_term term, double weight);

/* Whether any part is not a parameter. The last one is then such a part. */
bool gamecalc_sum_has_formulas(const gamecalc_sum *sum);

/* Replaces a part that is not a parameter. */
void gamecalc_expand_part(gamecalc_sum *sum, int32_t place);

/* The constant, with room for float rounding. */
double gamecalc_safe_constant(const gamecalc_sum *sum);

/* The most that the sum can be, going by the bounds of its parts. */
double gamecalc_sum_bound(const gamecalc_sum *sum);

#endif
