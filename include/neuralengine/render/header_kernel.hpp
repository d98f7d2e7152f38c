// The kernels that need only the headers: the portable loops, 16 bytes wide, and on x86-64 the same
// loops 32 bytes wide, for CPUs that have AVX2. The host needs no compiler flag for either.
#pragma once

#include "neuralengine/render/portable_kernel.hpp"

namespace neuralengine {
namespace detail::narrow {

inline void bound(const BoundJob& job) { portable::Bounder<16>::run(job); }
inline void shade(const ShadeJob& job) { portable::shade<16>(job); }
inline void fill(const PixelBlock& block, std::uint32_t pixel) { portable::fill(block, pixel); }
inline void sweep(const SweepJob& job) { sweep_in<16>(job); }

}  // namespace detail::narrow

/// Runs on any CPU, 16 bytes at a time.
inline constexpr Kernel portable_kernel = {
    "portable",           1024, detail::narrow::bound, detail::narrow::shade, detail::narrow::fill,
    detail::narrow::sweep};

#ifdef __x86_64__

namespace detail::wide {

NEURALENGINE_AVX2 inline void bound(const BoundJob& job) { portable::Bounder<32>::run(job); }
NEURALENGINE_AVX2 inline void shade(const ShadeJob& job) { portable::shade<32>(job); }
NEURALENGINE_AVX2 inline void fill(const PixelBlock& block, std::uint32_t pixel) {
  portable::fill(block, pixel);
}
NEURALENGINE_AVX2 inline void sweep(const SweepJob& job) { sweep_in<32>(job); }

}  // namespace detail::wide

/// The default kernel: AVX2 if the CPU has it and the compiler allows, and else portable_kernel.
inline Kernel header_kernel() {
  if (!detail::has_avx2()) return portable_kernel;
  return {"header AVX2",      2048, detail::wide::bound, detail::wide::shade, detail::wide::fill,
          detail::wide::sweep};
}

#else

/// The default kernel: AVX2 if the CPU has it and the compiler allows, and else portable_kernel.
inline Kernel header_kernel() { return portable_kernel; }

#endif

}  // namespace neuralengine
