/* The operators of formulas. Each gives the number that Lua gives: within 2^53, doubles do what its
 * integers do. One that takes a single operand ignores `b`. */
#ifndef GAMECALC_OPERATORS_H
#define GAMECALC_OPERATORS_H

#include "../core/whole.h"

#define GAMECALC_LIMIT ((double)GAMECALC_WHOLE_MAX)

typedef enum {
  GAMECALC_SUM,
  GAMECALC_DIFFERENCE,
  GAMECALC_PRODUCT,
  GAMECALC_QUOTIENT,
  GAMECALC_FLOORED_QUOTIENT,
  GAMECALC_REMAINDER,
  GAMECALC_POWER,
  GAMECALC_FLOOR,
  GAMECALC_CEIL,
  GAMECALC_LESSER,
  GAMECALC_GREATER,
  GAMECALC_ABS,
  GAMECALC_SQRT,
  GAMECALC_EXP,
  GAMECALC_LOG,
  GAMECALC_LOG_BASE,
  GAMECALC_PERCENT,
  GAMECALC_SHARE, /* the least whole number that is at least b percent of a */
  GAMECALC_TICKS, /* a / b, made whole if it only misses by float rounding */
  GAMECALC_LESS,  /* 1 or 0 */
  GAMECALC_AT_MOST,
  GAMECALC_OPERATORS
} gamecalc_opcode;

/* The values that an operand takes over a box of settings. Each is a multiple of `grain`, which is
 * a power of two, or 0 if nothing is known. A grain of 1 or more means whole numbers. */
typedef struct {
  double low, high, grain;
} gamecalc_span;

/* What `math.type` may say of a number. Over a box it may be both. */
enum { GAMECALC_INTEGER = 1, GAMECALC_FLOAT = 2 };

/* How a result's subtype follows from those of its operands. */
typedef enum {
  GAMECALC_FLOAT_IF_EITHER,
  GAMECALC_ALWAYS_FLOAT,
  GAMECALC_ALWAYS_INTEGER, /* as long as it fits */
  GAMECALC_AS_CHOSEN,      /* the result is one of the operands */
} gamecalc_typing;

typedef struct {
  const char *name;
  int operands;
  bool divides;   /* a `b` of 0 is invalid */
  bool from_libm; /* may be off in its last digits, so not quite monotone */
  double (*value)(double a, double b);
  /* For an operator that rounds: its value unrounded, which is never more than 1/2 away. */
  double (*unrounded)(double a, double b);
  /* Of the unrounded value. Over a regular box, each is least and greatest at a corner;
   * `gamecalc_slopes_over` makes an exception for `^`. NULL stands for none. */
  void (*slopes)(double a, double b, double slopes[2]);
  /* Whether, as long as no operand changes sign, the value is least and greatest at a corner.
   * NULL stands for always. */
  bool (*regular)(gamecalc_span a, gamecalc_span b);
  double (*grain)(gamecalc_span a, gamecalc_span b); /* NULL stands for 0 */
  gamecalc_typing typing;
  double neutral; /* if not 0, the `b` that leaves `a` as it is */
} gamecalc_operator;

extern const gamecalc_operator gamecalc_operators[GAMECALC_OPERATORS];

/* The largest power of two that divides a number. */
double gamecalc_grain(double number);

/* That of a number written with no needless point. */
int gamecalc_plain_subtype(double number);

#endif
