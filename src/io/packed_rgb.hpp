// Any image as red, green and blue bytes, row after row.
#pragma once

#include <cstring>

#include "neuralengine/render/image.hpp"

namespace neuralengine::detail {

inline void pack_row(const ImageView& image, int row, std::uint8_t* rgb) {
  const std::uint8_t* pixel = image.at(0, row);
  if (image.format == PixelFormat::rgb) {
    std::memcpy(rgb, pixel, static_cast<std::size_t>(image.row_bytes()));
    return;
  }
  const int red = image.format == PixelFormat::bgra ? 2 : 0;
  for (const std::uint8_t* const end = pixel + image.row_bytes(); pixel != end; pixel += 4) {
    *rgb++ = pixel[red];
    *rgb++ = pixel[1];
    *rgb++ = pixel[2 - red];
  }
}

inline Bytes packed_rgb(const ImageView& image) {
  const std::size_t row_bytes = std::size_t{3} * static_cast<std::size_t>(image.width);
  Bytes rgb(row_bytes * static_cast<std::size_t>(image.height));
  for (int row = 0; row < image.height; ++row)
    pack_row(image, row, &rgb[static_cast<std::size_t>(row) * row_bytes]);
  return rgb;
}

}  // namespace neuralengine::detail
