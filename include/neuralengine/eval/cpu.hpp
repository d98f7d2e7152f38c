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

namespace neuralengine::detail {

#if defined(__GNUC__) && defined(__x86_64__)

/// Internal: marks a function that may be called only if has_avx2(). It gets fused multiply-add
/// too.
#define NEURALENGINE_AVX2 [[gnu::target("avx2,fma")]]

inline bool has_avx2() {
#if defined(_WIN32) && !defined(__clang__)
  return false;  // GCC may spill AVX registers to a stack not aligned for them: its bug 54412.
#else
  __builtin_cpu_init();  // It may be called before main.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
}

#else

#define NEURALENGINE_AVX2

inline bool has_avx2() { return false; }

#endif

}  // namespace neuralengine::detail
