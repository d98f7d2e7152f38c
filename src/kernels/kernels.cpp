// Compiles the SIMD loops once for each instruction set, and lists those that the CPU has.
#include "neuralengine/kernels.hpp"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

#include "kernels/bound-inl.hpp"
#include "kernels/shade-inl.hpp"
#include "kernels/sweep-inl.hpp"

#if HWY_ONCE

namespace neuralengine {

std::vector<Kernel> available_kernels() {
  const std::int64_t supported = hwy::SupportedTargets();
  std::vector<Kernel> kernels;
  [[maybe_unused]] const auto add = [&](std::int64_t target, const Kernel& kernel) {
    if ((supported & target) != 0) kernels.push_back(kernel);
  };
#define NEURALENGINE_ADD(NAME)                                                    \
  add(HWY_##NAME, {#NAME, detail::N_##NAME::leaf_pixels, detail::N_##NAME::bound, \
                   detail::N_##NAME::shade, detail::N_##NAME::fill, detail::N_##NAME::sweep})
#if HWY_TARGETS & HWY_AVX3
  NEURALENGINE_ADD(AVX3);
#endif
#if HWY_TARGETS & HWY_AVX2
  NEURALENGINE_ADD(AVX2);
#endif
#if HWY_TARGETS & HWY_SSE4
  NEURALENGINE_ADD(SSE4);
#endif
#if (HWY_TARGETS & HWY_NEON) && HWY_ARCH_ARM_A64
  NEURALENGINE_ADD(NEON);
#endif
  if (header_kernel().shade != portable_kernel.shade) kernels.push_back(header_kernel());
  kernels.push_back(portable_kernel);
  return kernels;
}

Kernel best_kernel() { return available_kernels().front(); }

}  // namespace neuralengine

#endif
