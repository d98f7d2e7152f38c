// Compiles the inner loops once for each instruction set, and lists those that the CPU has.
#include "neuralengine/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

#if HWY_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4) || (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64)

HWY_BEFORE_NAMESPACE();
namespace neuralengine::detail::HWY_NAMESPACE {
#include "kernels/pack-inl.hpp"
#include "neuralengine/render/loops/all-inl.hpp"
}  // namespace neuralengine::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#if HWY_ONCE

namespace neuralengine {

std::vector<Kernel> available_kernels() {
  const std::int64_t supported = hwy::SupportedTargets();
  std::vector<Kernel> kernels;
  [[maybe_unused]] const auto add = [&](std::int64_t target, const Kernel& kernel) {
    if ((supported & target) != 0) kernels.push_back(kernel);
  };
#if HWY_TARGETS & HWY_AVX3
  add(HWY_AVX3, {"AVX3", &detail::N_AVX3::loops});
#endif
#if HWY_TARGETS & HWY_AVX2
  add(HWY_AVX2, {"AVX2", &detail::N_AVX2::loops});
#endif
#if HWY_TARGETS & HWY_SSE4
  add(HWY_SSE4, {"SSE4", &detail::N_SSE4::loops});
#endif
#if (HWY_TARGETS & HWY_NEON) && HWY_ARCH_ARM_A64
  add(HWY_NEON, {"NEON", &detail::N_NEON::loops});
#endif
  if (header_kernel().loops != portable_kernel.loops) kernels.push_back(header_kernel());
  kernels.push_back(portable_kernel);
  return kernels;
}

Kernel best_kernel() { return available_kernels().front(); }

}  // namespace neuralengine

#endif
