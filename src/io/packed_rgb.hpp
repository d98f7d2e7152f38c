// Any image as red, green and blue bytes, row after row.
#pragma once

#include <cstring>

#include "neuralengine/render/image.hpp"

namespace neuralengine::detail {

/// Resizes `packed` and fills it, so that one buffer serves every frame.
inline void pack_rgb(const ImageView& image, Bytes& packed) {
  const std::size_t row_bytes = std::size_t{3} * static_cast<std::size_t>(image.width);
  packed.resize(row_bytes * static_cast<std::size_t>(image.height));
  const int red = image.format == PixelFormat::bgra ? 2 : 0;
  for (int row = 0; row < image.height; ++row) {
    const std::uint8_t* pixel = image.at(0, row);
    std::uint8_t* rgb = &packed[static_cast<std::size_t>(row) * row_bytes];
    if (image.format == PixelFormat::rgb) {
      std::memcpy(rgb, pixel, row_bytes);
      continue;
    }
    for (const std::uint8_t* const end = pixel + image.row_bytes(); pixel != end; pixel += 4) {
      *rgb++ = pixel[red];
      *rgb++ = pixel[1];
      *rgb++ = pixel[2 - red];
    }
  }
}

}  // namespace neuralengine::detail
