/* Every compiler-specific feature, each with a plain C11 fallback that -DGAMECALC_PLAIN forces. */
#ifndef GAMECALC_COMPILER_H
#define GAMECALC_COMPILER_H

#if defined(_WIN32)
#define GAMECALC_EXPORT __declspec(dllexport)
#define GAMECALC_PRINTF(text, rest)
#elif defined(__GNUC__) && !defined(GAMECALC_PLAIN)
#define GAMECALC_EXPORT __attribute__((visibility("default")))
#define GAMECALC_PRINTF(text, rest) __attribute__((format(printf, text, rest)))
#else
#define GAMECALC_EXPORT
#define GAMECALC_PRINTF(text, rest)
#endif

#if defined(__GNUC__) && !defined(GAMECALC_PLAIN)
#define GAMECALC_INLINE static inline __attribute__((always_inline))
#else
#define GAMECALC_INLINE static inline
#endif

/* Sets 8 numbers to those that `places` picks from a table of 8. GCC makes it one shuffle. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && !defined(_WIN32) && \
    !defined(GAMECALC_PLAIN)
typedef int gamecalc_eight __attribute__((vector_size(32), aligned(4), may_alias));
#define GAMECALC_LOOK_UP_8(found, table, places) \
  (*(gamecalc_eight *)(found) =                  \
       __builtin_shuffle(*(const gamecalc_eight *)(table), *(const gamecalc_eight *)(places)))
#else
#define GAMECALC_LOOK_UP_8(found, table, places) \
  for (int lane = 0; lane < 8; lane++)           \
  (found)[lane] = (table)[(places)[lane]]
#endif

/* The widest vectors to use, in bits. Tests lower it to reach each instruction set. */
#ifndef GAMECALC_VECTOR_BITS
#define GAMECALC_VECTOR_BITS 512
#endif

/* Defines `void name(job)`, which runs the GAMECALC_INLINE `kernel` as compiled for the widest
 * vectors that the running processor has. Not on Windows, where GCC can misalign the vectors that
 * it spills to the stack (its bug 54412). */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(GAMECALC_PLAIN)
#define GAMECALC_VECTORISE(name, kernel, pointer)                                               \
  __attribute__((target("avx512f,avx512bw,avx512dq"))) static void name##_avx512(pointer job) { \
    kernel(job);                                                                                \
  }                                                                                             \
  __attribute__((target("avx2"))) static void name##_avx2(pointer job) {                        \
    kernel(job);                                                                                \
  }                                                                                             \
  static void name(pointer job) {                                                               \
    if (GAMECALC_VECTOR_BITS >= 512 && __builtin_cpu_supports("avx512bw") &&                    \
        __builtin_cpu_supports("avx512dq"))                                                     \
      name##_avx512(job);                                                                       \
    else if (GAMECALC_VECTOR_BITS >= 256 && __builtin_cpu_supports("avx2"))                     \
      name##_avx2(job);                                                                         \
    else                                                                                        \
      kernel(job);                                                                              \
  }
#else
#define GAMECALC_VECTORISE(name, kernel, pointer) \
  static void name(pointer job) {                 \
    kernel(job);                                  \
  }
#endif

#endif
