// Pixels: a view of the host's buffer, and a buffer of our own for hosts without one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine {

/// The order of a pixel's bytes in memory. Alpha is always 255.
enum class PixelFormat : std::uint8_t { rgba, bgra, rgb };

constexpr int bytes_per_pixel(PixelFormat format) { return format == PixelFormat::rgb ? 3 : 4; }

inline Status check_image_size(std::int64_t width, std::int64_t height) {
  if (width >= 1 && height >= 1 && width <= limits::image_side && height <= limits::image_side) {
    return {};
  }
  return detail::fail("an image is 1 to ", limits::image_side, " pixels on a side, not ", width,
                      "x", height);
}

struct ImageView {
  void* pixels = nullptr;  ///< The top left pixel. It needs no alignment.
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride = 0;  ///< Bytes from a row to the next: 0 if packed, negative if bottom-up.
  PixelFormat format = PixelFormat::rgba;

  [[nodiscard]] std::ptrdiff_t row_bytes() const {
    return std::ptrdiff_t{width} * bytes_per_pixel(format);
  }
  [[nodiscard]] std::ptrdiff_t row_step() const { return stride == 0 ? row_bytes() : stride; }
  [[nodiscard]] std::uint8_t* at(int column, int row) const {
    return static_cast<std::uint8_t*>(pixels) + row * row_step() +
           std::ptrdiff_t{column} * bytes_per_pixel(format);
  }

  [[nodiscard]] Status check() const {
    if (Status status = check_image_size(width, height); !status) return status;
    if (pixels == nullptr) return Error{"the image has no pixels"};
    if (std::abs(row_step()) < row_bytes()) {
      return detail::fail("a stride of ", stride, " bytes is less than a row's ", row_bytes());
    }
    return {};
  }
};

class Image {
 public:
  /// A size past the limits takes no memory, and whatever is then given the image refuses it.
  Image(int width, int height, PixelFormat format = PixelFormat::rgba)
      : shape_{.width = width, .height = height, .format = format} {
    if (check_image_size(width, height)) {
      bytes_.resize(static_cast<std::size_t>(shape_.row_bytes() * height));
    }
  }

  [[nodiscard]] int width() const { return shape_.width; }
  [[nodiscard]] int height() const { return shape_.height; }
  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

  ImageView view() {
    ImageView view = shape_;
    view.pixels = bytes_.data();
    return view;
  }
  operator ImageView() & { return view(); }

 private:
  ImageView shape_;
  Bytes bytes_;
};

}  // namespace neuralengine
