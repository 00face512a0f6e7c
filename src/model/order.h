/* Comparing formulas at every setting of a box at once. */
#ifndef GAMECALC_ORDER_H
#define GAMECALC_ORDER_H

#include "sum.h"

/* Whether a sum can be shown to be below 0 all over its view's box. Beyond linear bounds, it uses
 * that one node is never above another like it whose operands are never more favourable. The sum
 * is spoilt. */
bool gamecalc_always_negative(gamecalc_sum *sum);

#endif
