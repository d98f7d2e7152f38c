// The fast renderer's inner loops, compiled for each instruction set. They know nothing of Eigen.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "neuralengine/render/image.hpp"

namespace neuralengine::lucid {

inline constexpr int tile_width = 64;
inline constexpr int tile_height = 32;
inline constexpr std::size_t bundle_size = 16;

/// Some Gaussians side by side. An unused place has an opacity far too low to show.
struct alignas(64) Bundle {
  using Numbers = std::array<float, bundle_size>;
  std::array<Numbers, 3> position;
  std::array<std::array<Numbers, 3>, 3> axes;
  Numbers log_opacity;  // to base 2
};

/// What projecting takes from a Camera.
struct Lens {
  std::array<std::array<float, 3>, 3> rotation;
  std::array<float, 3> eye;
  std::array<float, 2> size;
  std::array<float, 2> widest_slope;
  float focal;
  float nearest;
  float pixel_variance;
  float log_least_alpha;
  float log_most_alpha;
};

/// The pixels that a splat may touch, as in a Cell. All are 0 if there are none.
struct Span {
  std::int16_t left;
  std::int16_t top;
  std::int16_t right;
  std::int16_t bottom;
};

/// A Gaussian on the screen. At (dx, dy) from its centre, its alpha is 2 to the power of
/// log_opacity - (across dx + shear dy)^2 - (down dy)^2: a form in which thin ones keep their
/// digits.
struct Splat {
  float x;
  float y;
  float across;
  float shear;
  float down;
  float log_opacity;
  std::array<float, 3> color;
  Span span;
};

/// Sets all but the colour of a splat for each Gaussian, and a copy of its span.
void project(std::span<const Bundle> bundles, const Lens& lens, Splat* splats, Span* spans);

/// Draws some splats, from the front, into the tile whose top left pixel is (left, top).
void draw_tile(const Splat* splats, std::span<const std::uint32_t> order, const Lens& lens,
               int left, int top, const ImageView& image);

}  // namespace neuralengine::lucid
