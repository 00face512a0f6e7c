#include "operators.h"

#include <math.h>
#include <string.h>

/* Coarse enough for any use, and small enough to multiply. */
#define COARSEST_GRAIN 0x1p60

double gamecalc_grain(double number) {
  double size = fabs(number), rest;
  if (size == 0 || size >= COARSEST_GRAIN) return COARSEST_GRAIN;
  uint64_t bits;
  memcpy(&bits, &size, sizeof bits);
  if (bits << 12 == 0) return size; /* a power of two */
  bits &= bits - 1;
  memcpy(&rest, &bits, sizeof rest);
  return size - rest;
}

int gamecalc_plain_subtype(double number) {
  bool whole = fabs(number) <= GAMECALC_LIMIT && number == (double)(int64_t)number;
  return whole ? GAMECALC_INTEGER : GAMECALC_FLOAT;
}

#define VALUE(name, formula)               \
  static double name(double a, double b) { \
    (void)b;                               \
    return formula;                        \
  }

#define SLOPES(name, by_a, by_b)                           \
  static void name(double a, double b, double slopes[2]) { \
    (void)a, (void)b;                                      \
    slopes[0] = by_a;                                      \
    slopes[1] = by_b;                                      \
  }

#define OVER_SPANS(type, name, formula)                \
  static type name(gamecalc_span a, gamecalc_span b) { \
    (void)a, (void)b;                                  \
    return formula;                                    \
  }

OVER_SPANS(double, whole, 1)
OVER_SPANS(double, finer_grain, GAMECALC_MIN(a.grain, b.grain))
OVER_SPANS(bool, fixed_b, b.low == b.high)

VALUE(sum, a + b)
SLOPES(sum_slopes, 1, 1)

VALUE(difference, a - b)
SLOPES(difference_slopes, 1, -1)

VALUE(product, (a * b))
SLOPES(product_slopes, b, a)
OVER_SPANS(double, product_grain, GAMECALC_MIN((a.grain * b.grain), COARSEST_GRAIN))

VALUE(quotient, a / b)
VALUE(floored_quotient, floor(a / b))
VALUE(unfloored_quotient, a / b - 0.5)
SLOPES(quotient_slopes, 1 / b, -a / (b * b))
OVER_SPANS(double, quotient_grain,
           b.low == b.high && fabs(b.low) == b.grain ? a.grain / b.grain : 0)

/* The result takes the sign of `b`. */
static double remainder_of(double a, double b) {
  double rest = fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static bool remainder_never_wraps(gamecalc_span a, gamecalc_span b) {
  return fixed_b(a, b) && a.high - a.low < fabs(b.low) * (1 - 1e-9) &&
         remainder_of(a.low, b.low) <= remainder_of(a.high, b.low);
}
SLOPES(remainder_slopes, 1, 0)

VALUE(power, b == 2 ? a * a : pow(a, b))
SLOPES(power_slopes, (b * pow(a, b - 1)), a > 0 ? pow(a, b) * log(a) : NAN)
OVER_SPANS(bool, power_regular, a.low >= 0 || fixed_b(a, b))
OVER_SPANS(double, power_grain, a.grain >= 1 && b.grain >= 1 && b.low >= 0)

VALUE(floor_of, floor(a))
VALUE(unfloored, a - 0.5)
VALUE(ceil_of, ceil(a))
VALUE(unceiled, a + 0.5)
SLOPES(rounding_slopes, 1, 0)

VALUE(lesser, b < a ? b : a)
SLOPES(lesser_slopes, a <= b, a > b)

VALUE(greater, a < b ? b : a)
SLOPES(greater_slopes, a >= b, a < b)

VALUE(abs_of, fabs(a))
SLOPES(abs_slopes, a < 0 ? -1 : 1, 0)

VALUE(sqrt_of, sqrt(a))
SLOPES(sqrt_slopes, 0.5 / sqrt(a), 0)

VALUE(exp_of, exp(a))
SLOPES(exp_slopes, exp(a), 0)

VALUE(log_of, log(a))
SLOPES(log_slopes, a > 0 ? 1 / a : NAN, 0)

VALUE(log_base, b == 2 ? log2(a) : b == 10 ? log10(a) : log(a) / log(b))
SLOPES(log_base_slopes, a > 0 ? 1 / (a * log(b)) : NAN, 0)

/* Half rounds up. Large whole numbers are taken apart into hundreds, since their product may pass
 * 2^53 where the result does not. */
static double percent(double a, double b) {
  if (fabs(a * b) < 0x1p52 || a != floor(a) || b != floor(b)) return floor((a * b + 50) / 100);
  double a_rest = fmod(a, 100), b_rest = fmod(b, 100);
  double hundreds = (a - a_rest) / 100 * b + a_rest * ((b - b_rest) / 100);
  return hundreds + floor((a_rest * b_rest + 50) / 100);
}
VALUE(unrounded_percent, (a * b) / 100)
SLOPES(percent_slopes, b / 100, a / 100)

/* The percent counts to four decimal places. */
static double share(double a, double b) {
  double millionths = floor(b * 1e4 + 0.5), rest = fmod(a, 1e6);
  return (a - rest) / 1e6 * millionths + ceil(rest * millionths / 1e6);
}

VALUE(unrounded_share, a *b / 100 + 0.5)

static double ticks(double a, double b) {
  double exact = a / b, nearest = round(exact);
  return fabs(exact - nearest) <= 1e-9 + 1e-15 * fabs(exact) ? nearest : exact;
}

VALUE(less, a < b)
VALUE(at_most, a <= b)

/* clang-format off */
const gamecalc_operator gamecalc_operators[GAMECALC_OPERATORS] = {
  [GAMECALC_SUM] = {"+", 2, .value = sum, .slopes = sum_slopes, .grain = finer_grain},
  [GAMECALC_DIFFERENCE] =
    {"-", 2, .value = difference, .slopes = difference_slopes, .grain = finer_grain},
  [GAMECALC_PRODUCT] =
    {"*", 2, .value = product, .slopes = product_slopes, .grain = product_grain, .neutral = 1},
  [GAMECALC_QUOTIENT] = {"/", 2, .value = quotient, .slopes = quotient_slopes,
    .grain = quotient_grain, .neutral = 1, .divides = true, .typing = GAMECALC_ALWAYS_FLOAT},
  [GAMECALC_FLOORED_QUOTIENT] = {"//", 2, .value = floored_quotient, unfloored_quotient,
    quotient_slopes, .grain = whole, .divides = true},
  [GAMECALC_REMAINDER] = {"%", 2, .value = remainder_of, .slopes = remainder_slopes,
    .regular = remainder_never_wraps, .grain = finer_grain, .divides = true},
  [GAMECALC_POWER] = {"^", 2, .value = power, .slopes = power_slopes, .regular = power_regular,
    .grain = power_grain, .from_libm = true, .typing = GAMECALC_ALWAYS_FLOAT},
  [GAMECALC_FLOOR] = {"floor", 1, .value = floor_of, unfloored, rounding_slopes, .grain = whole,
    .typing = GAMECALC_ALWAYS_INTEGER},
  [GAMECALC_CEIL] = {"ceil", 1, .value = ceil_of, unceiled, rounding_slopes, .grain = whole,
    .typing = GAMECALC_ALWAYS_INTEGER},
  [GAMECALC_LESSER] = {"min", 2, .value = lesser, .slopes = lesser_slopes, .grain = finer_grain,
    .typing = GAMECALC_AS_CHOSEN},
  [GAMECALC_GREATER] = {"max", 2, .value = greater, .slopes = greater_slopes, .grain = finer_grain,
    .typing = GAMECALC_AS_CHOSEN},
  [GAMECALC_ABS] = {"abs", 1, .value = abs_of, .slopes = abs_slopes, .grain = finer_grain},
  [GAMECALC_SQRT] =
    {"sqrt", 1, .value = sqrt_of, .slopes = sqrt_slopes, .typing = GAMECALC_ALWAYS_FLOAT},
  [GAMECALC_EXP] = {"exp", 1, .value = exp_of, .slopes = exp_slopes, .from_libm = true,
    .typing = GAMECALC_ALWAYS_FLOAT},
  [GAMECALC_LOG] = {"log", 1, .value = log_of, .slopes = log_slopes, .from_libm = true,
    .typing = GAMECALC_ALWAYS_FLOAT},
  [GAMECALC_LOG_BASE] = {"log", 2, .value = log_base, .slopes = log_base_slopes,
    .regular = fixed_b, .from_libm = true, .typing = GAMECALC_ALWAYS_FLOAT},
  [GAMECALC_PERCENT] = {"percent", 2, .value = percent, unrounded_percent, percent_slopes,
    .grain = whole, .neutral = 100, .typing = GAMECALC_ALWAYS_INTEGER},
  [GAMECALC_SHARE] = {"share", 2, .value = share, unrounded_share, .grain = whole},
  [GAMECALC_TICKS] = {"ticks", 2, .value = ticks, .grain = quotient_grain, .divides = true},
  [GAMECALC_LESS] = {"less", 2, .value = less, .grain = whole, .typing = GAMECALC_ALWAYS_INTEGER},
  [GAMECALC_AT_MOST] =
    {"at_most", 2, .value = at_most, .grain = whole, .typing = GAMECALC_ALWAYS_INTEGER},
};
/* clang-format on */
