/* Every compiler-specific feature, each with a plain C11 fallback that -DGAMECALC_PLAIN forces. */
#ifndef GAMECALC_COMPILER_H
#define GAMECALC_COMPILER_H

#if defined(__GNUC__) && !defined(GAMECALC_PLAIN)
#define GAMECALC_EXPORT __attribute__((visibility("default")))
#define GAMECALC_INLINE static inline __attribute__((always_inline))
#define GAMECALC_PRINTF(text, rest) __attribute__((format(printf, text, rest)))
#else
#define GAMECALC_EXPORT
#define GAMECALC_INLINE static inline
#define GAMECALC_PRINTF(text, rest)
#endif

/* The widest vectors to use, in bits. Tests lower it to reach each instruction set. */
#ifndef GAMECALC_VECTOR_BITS
#define GAMECALC_VECTOR_BITS 512
#endif

/* Defines `void name(job)`, which runs the GAMECALC_INLINE `kernel` as compiled for the widest
 * vectors that the running processor has. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(GAMECALC_PLAIN)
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
