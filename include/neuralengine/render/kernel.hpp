// The inner loops of frames and of worlds, as a value. All kernels give the same results.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "neuralengine/eval/sweep.hpp"
#include "neuralengine/render/program.hpp"

namespace neuralengine {
namespace detail {

static_assert(std::endian::native == std::endian::little, "pixels are packed as little-endian");

using Lanes = std::array<double, tile_children>;

/// The rectangle of sample points in each child tile.
struct alignas(64) ChildBoxes {
  Lanes centre_x, centre_y, half_width, half_height;
};

/// In each child, a row's value lies in dx x + dy y + [low, high].
struct alignas(64) Planes {
  Lanes dx, dy, low, high;
};

/// What is known of a row, a bit for each child.
struct Verdict {
  std::uint16_t constant;  // always off, always at its cap, or otherwise unvarying
  std::uint16_t linear;    // never clamped
};

struct BoundJob {
  const Program& program;
  const ChildBoxes& boxes;
  Planes* planes;     // scratch, one a row
  Lanes* highest;     // out, one a row: its greatest value in each child
  Verdict* verdicts;  // out, one a row
};

/// Four-byte pixels.
struct PixelBlock {
  std::uint8_t* first;
  std::ptrdiff_t stride;
  int width;
  int height;
};

/// A kernel may read this many samples past the end of a row of them.
inline constexpr int sample_padding = 16;

enum class Layout : std::uint8_t {
  grid,        // `across` has x for each column of the block, and `down` has y for each row
  transposed,  // `across` has y, and `down` has x
  points,      // The block is one row; `across` has x and `down` has y for each of its pixels.
};

struct ShadeJob {
  const Program& program;
  const float* across;
  const float* down;
  Layout layout;
  PixelBlock block;
  void* scratch;  // sizeof(Planes) bytes a row, on a cache line
};

inline std::uint32_t pack_pixel(std::uint32_t first, std::uint32_t second, std::uint32_t third) {
  return first | second << 8U | third << 16U | 0xFF00'0000U;
}

}  // namespace detail

/// The loops for one instruction set. Get one from header_kernel() or best_kernel(), and pass it in
/// RendererOptions or WorldsOptions.
struct Kernel {
  const char* name;  ///< For people, such as "portable".
  int leaf_pixels;   ///< Up to this many, evaluating a program is cheaper than shortening it.
  /// Internal: bounds each row of a program over the children of a tile.
  void (*bound)(const detail::BoundJob& job);
  /// Internal: evaluates a program at each pixel of a block.
  void (*shade)(const detail::ShadeJob& job);
  /// Internal: sets a block of pixels to one colour.
  void (*fill)(const detail::PixelBlock& block, std::uint32_t pixel);
  /// Internal: runs one tick of a block of worlds.
  void (*sweep)(const detail::SweepJob& job);
};

}  // namespace neuralengine
