// Shows an image of a fixed size, such as a trained decoder's, in an image of any size.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "neuralengine/render/image.hpp"

namespace neuralengine {

/// Fills `to` with `from`, centred and as large as fits, with black around it. Each pixel takes the
/// colour of the nearest one. The two may have different formats, and must not overlap.
inline Status draw_fitted(const ImageView& from, const ImageView& to) {
  if (Status status = from.check() ? to.check() : from.check(); !status) return status;
  // The scale, in pixels of `from` for each of `to`, stays a fraction so that nothing rounds early.
  const bool is_wider =
      std::int64_t{from.width} * to.height >= std::int64_t{from.height} * to.width;
  const std::int64_t above = is_wider ? from.width : from.height;
  const std::int64_t below = is_wider ? to.width : to.height;
  const auto source_of = [&](int index, int to_side, int from_side) {
    const std::int64_t twice = from_side * below + (2 * index + 1 - to_side) * above;
    return twice < 0 || twice >= 2 * below * from_side ? -1 : static_cast<int>(twice / (2 * below));
  };
  const bool swaps = (from.format == PixelFormat::bgra) != (to.format == PixelFormat::bgra);
  for (int row = 0; row < to.height; ++row) {
    const int source_row = source_of(row, to.height, from.height);
    if (row > 0 && source_row == source_of(row - 1, to.height, from.height)) {
      std::memcpy(to.at(0, row), to.at(0, row - 1), static_cast<std::size_t>(to.row_bytes()));
      continue;
    }
    for (int column = 0; column < to.width; ++column) {
      const int source_column = source_of(column, to.width, from.width);
      std::array<std::uint8_t, 4> pixel = {0, 0, 0, 255};
      if (source_row >= 0 && source_column >= 0)
        std::copy_n(from.at(source_column, source_row), 3, pixel.begin());
      if (swaps) std::swap(pixel[0], pixel[2]);
      std::copy_n(pixel.begin(), bytes_per_pixel(to.format), to.at(column, row));
    }
  }
  return {};
}

}  // namespace neuralengine
