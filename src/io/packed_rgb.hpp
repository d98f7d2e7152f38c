// Any image as red, green and blue bytes, row after row.
#pragma once

#include "neuralengine/render/image.hpp"

namespace neuralengine::detail {

inline Bytes packed_rgb(const ImageView& image) {
  Bytes rgb(std::size_t{3} * static_cast<std::size_t>(image.width * image.height));
  const int step = bytes_per_pixel(image.format);
  const int red = image.format == PixelFormat::bgra ? 2 : 0;
  std::uint8_t* out = rgb.data();
  for (int row = 0; row < image.height; ++row) {
    const std::uint8_t* pixel = image.at(0, row);
    for (int column = 0; column < image.width; ++column, pixel += step) {
      *out++ = pixel[red];
      *out++ = pixel[1];
      *out++ = pixel[2 - red];
    }
  }
  return rgb;
}

}  // namespace neuralengine::detail
