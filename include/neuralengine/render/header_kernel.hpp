// The kernels that need only the headers: the inner loops 16 bytes wide, and on x86-64 the same
// loops 32 bytes wide, for CPUs that have AVX2. The host needs no compiler flag for either.
#pragma once

#include <type_traits>

#include "neuralengine/render/kernel.hpp"

// NOLINTBEGIN(readability-duplicate-include)
namespace neuralengine::detail::narrow {
inline constexpr std::size_t vector_bytes = 16;
#include "neuralengine/render/loops/pack-inl.hpp"
// The loops are written in terms of that.
#include "neuralengine/render/loops/all-inl.hpp"
}  // namespace neuralengine::detail::narrow

#ifdef NEURALENGINE_BEGIN_AVX2
NEURALENGINE_BEGIN_AVX2
namespace neuralengine::detail::wide {
inline constexpr std::size_t vector_bytes = 32;
#include "neuralengine/render/loops/pack-inl.hpp"
// As above.
#include "neuralengine/render/loops/all-inl.hpp"
}  // namespace neuralengine::detail::wide
NEURALENGINE_END_AVX2
#endif
// NOLINTEND(readability-duplicate-include)

namespace neuralengine {

/// Runs on any CPU, 16 bytes at a time.
inline constexpr Kernel portable_kernel = {"portable", &detail::narrow::loops};

/// The default kernel: AVX2 if the CPU has it and the compiler allows, and else portable_kernel.
inline Kernel header_kernel() {
#ifdef NEURALENGINE_BEGIN_AVX2
  if (detail::has_avx2()) return {"header AVX2", &detail::wide::loops};
#endif
  return portable_kernel;
}

}  // namespace neuralengine
