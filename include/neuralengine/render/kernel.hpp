// The inner loops of frames and of worlds, as a value. All kernels give the same results.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "neuralengine/eval/cpu.hpp"
#include "neuralengine/eval/sweep.hpp"
#include "neuralengine/render/bounds.hpp"
#include "neuralengine/render/image.hpp"
#include "neuralengine/render/tile.hpp"

namespace neuralengine {
namespace detail {

static_assert(std::endian::native == std::endian::little, "pixels are packed as little-endian");

/// The most vectors of points that are evaluated at once. More than half of that are only for a
/// program whose values then take no more than first_cache_bytes.
inline constexpr int most_vectors = 16;
inline constexpr std::size_t first_cache_bytes = std::size_t{40} << 10U;

/// The scratch that the loops need for a program, on a cache line.
constexpr std::size_t scratch_bytes(std::size_t rows, std::size_t terms) {
  return larger((rows + 1) * most_vectors / 2 * 64, 4 * (2 * rows + terms)) + first_cache_bytes;
}

/// The most samples of one call to shade.
inline constexpr int most_shaded = 2048;

template <class Real>
struct ShadeJob {
  Program<Real> program;
  Tile tile;
  float left, top;        // where u and v are 0
  std::int32_t* colours;  // out: one for each sample, line after line, and then padding
  void* scratch;
};

/// Beside a row's Dependence: it is a channel, or a row that depends on both axes reads it.
inline constexpr std::uint8_t is_shown = 4;

template <class Real>
struct CompareJob {
  Program<Real> program;
  const std::uint8_t* dependences;  // one a row
  Tile tile;                        // An axis that is not to be compared has a count of 0.
  /// In and out, for x and for y: above 0 where a shown row of that axis alone differs between a
  /// sample and the next.
  std::array<Real*, 2> changes;
  void* scratch;
};

struct PutJob {
  const std::int32_t* colours;  // as shade leaves them
  Tile tile;
  const ImageView* image;
  std::int32_t* scratch;  // three lines of the image, each with padding
};

inline constexpr std::size_t put_line = limits::image_side + 4 * sample_padding;

template <class Real>
struct ProgramLoops {
  /// Fills in the bounds of their program over the children of a tile.
  void (*bound)(Bounds<Real>& bounds, const ChildBoxes<Real>& boxes, void* scratch);
  /// The program of a child that is not of one colour.
  Program<Real> (*specialise)(const Bounds<Real>& bounds, unsigned child, Arena& arena,
                              void* scratch);
  /// A shorter program in the same place, or the same one. Its time grows with the rows squared.
  Program<Real> (*flatten)(const Program<Real>& program, const Tile& tile, Arena& arena,
                           void* scratch);
  /// Evaluates a program at each sample of a tile.
  void (*shade)(const ShadeJob<Real>& job);
  /// Evaluates the rows that depend on one axis alone, along it.
  void (*compare)(const CompareJob<Real>& job);
};

struct Loops {
  int lanes;  // of float32
  ProgramLoops<float> in_float;
  ProgramLoops<double> in_double;
  /// Writes a tile's pixels.
  void (*put)(const PutJob& job);
  /// Runs one tick of a block of worlds.
  void (*sweep)(const SweepJob& job);

  template <class Real>
  [[nodiscard]] const ProgramLoops<Real>& in() const {
    if constexpr (sizeof(Real) == sizeof(float)) {
      return in_float;
    } else {
      return in_double;
    }
  }
};

}  // namespace detail

/// The loops for one instruction set. Get one from header_kernel() or best_kernel(), and pass it in
/// RendererOptions or WorldsOptions.
struct Kernel {
  const char* name;            ///< For people, such as "portable".
  const detail::Loops* loops;  ///< Internal.
};

}  // namespace neuralengine
