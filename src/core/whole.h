/* Whole numbers, and arithmetic on them that never wraps. */
#ifndef GAMECALC_WHOLE_H
#define GAMECALC_WHOLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The largest input and the largest result: a double holds every whole number up to it. */
#define GAMECALC_WHOLE_MAX ((INT64_C(1) << 53) - 1)

/* Where sums and products stop. It is so far past GAMECALC_WHOLE_MAX that taking a whole number
 * away cannot bring a saturated value back into range. */
#define GAMECALC_SATURATED (INT64_C(1) << 61)

#define GAMECALC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GAMECALC_MAX(a, b) ((a) > (b) ? (a) : (b))

typedef enum {
  GAMECALC_OK,
  GAMECALC_TOO_LARGE, /* a size or a result is past its limit */
  GAMECALC_TOO_SLOW,  /* the work is past its limit */
} gamecalc_status;

/* min, min + step and so on, up to max. */
typedef struct {
  int64_t min, max, step;
} gamecalc_range;

/* Operands run from 0 to GAMECALC_SATURATED. */
static inline int64_t gamecalc_add(int64_t a, int64_t b) {
  return GAMECALC_MIN(a + b, GAMECALC_SATURATED);
}

static inline int64_t gamecalc_multiply(int64_t a, int64_t b) {
  bool fits = (a | b) < (1 << 30) || b == 0 || a <= GAMECALC_SATURATED / b;
  return fits ? a * b : GAMECALC_SATURATED;
}

/* Many processors divide several times as fast in 32 bits. */
static inline int64_t gamecalc_divide(int64_t a, int64_t b) {
  return (a | b) <= UINT32_MAX ? (uint32_t)a / (uint32_t)b : a / b;
}

static inline int64_t gamecalc_divide_up(int64_t a, int64_t b) {
  return (a + b - 1) / b;
}

/* The arithmetic that the rules are written in, chosen by the type of `b`. It saturates on int64_t.
 * On any other type it is plain, so that it vectorises, and the caller proves that it fits. */
#define GAMECALC_ADD(a, b) \
  _Generic((b), int64_t : gamecalc_add((int64_t)(a), (int64_t)(b)), default : (a) + (b))
#define GAMECALC_MULTIPLY(a, b) \
  _Generic((b), int64_t : gamecalc_multiply((int64_t)(a), (int64_t)(b)), default : (a) * (b))

static inline int64_t gamecalc_range_count(gamecalc_range range) {
  return (range.max - range.min) / range.step + 1;
}

static inline int64_t gamecalc_range_at(gamecalc_range range, int64_t index) {
  return range.min + index * range.step;
}

#endif
