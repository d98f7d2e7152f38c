// What the inner loops ask of the compiler and of the CPU. The host needs no flag for any of it.
#pragma once

/// Internal: hints to the compiler, for the inner loops.
///@{
#ifdef __GNUC__
#define NEURALENGINE_INLINE [[gnu::always_inline]] inline
#define NEURALENGINE_NOINLINE [[gnu::noinline]]
#define NEURALENGINE_UNROLL _Pragma("GCC unroll 16")
#define NEURALENGINE_PREFETCH(address) __builtin_prefetch(address)
#else
#define NEURALENGINE_INLINE inline
#define NEURALENGINE_NOINLINE
#define NEURALENGINE_UNROLL
#define NEURALENGINE_PREFETCH(address) static_cast<void>(address)
#endif
///@}

/// Internal: keeps a product from being fused into the sum that follows, where that would round
/// otherwise than the reference. Clang fuses only within one expression.
///@{
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
#define NEURALENGINE_UNFUSED(product) asm("" : "+v"(product))
#else
#define NEURALENGINE_UNFUSED(product) static_cast<void>(product)
#endif
///@}

// On Windows, GCC may spill AVX registers to a stack that is not aligned for them (its bug 54412),
// so it has no AVX2.
#if defined(__x86_64__) && defined(__GNUC__) && defined(__clang__)
/// Internal: the functions after this may be called only if has_avx2(). They get fused
/// multiply-add and BMI2 too.
#define NEURALENGINE_BEGIN_AVX2 \
  _Pragma(                      \
      "clang attribute push(__attribute__((target(\"avx2,fma,bmi,bmi2\"))), apply_to = function)")
/// Internal: ends those functions.
#define NEURALENGINE_END_AVX2 _Pragma("clang attribute pop")
#elif defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define NEURALENGINE_BEGIN_AVX2 \
  _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,fma,bmi,bmi2\")")
#define NEURALENGINE_END_AVX2 _Pragma("GCC pop_options")
#endif

namespace neuralengine::detail {

inline bool has_avx2() {
#ifdef NEURALENGINE_BEGIN_AVX2
  __builtin_cpu_init();  // It may be called before main.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

}  // namespace neuralengine::detail
