// Pixels: a view of the host's buffer, and a buffer of our own for hosts without one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine {

/// The order of a pixel's bytes in memory. Alpha is always 255.
enum class PixelFormat : std::uint8_t {
  rgba,  ///< Four bytes, red first.
  bgra,  ///< Four bytes, blue first.
  rgb,   ///< Three bytes, with no alpha.
};

/// 3 for rgb, and otherwise 4.
constexpr int bytes_per_pixel(PixelFormat format) { return format == PixelFormat::rgb ? 3 : 4; }

/// Fails unless each side is 1 to limits::image_side pixels.
inline Status check_image_size(std::int64_t width, std::int64_t height) {
  if (width >= 1 && height >= 1 && width <= limits::image_side && height <= limits::image_side) {
    return {};
  }
  return make_error(width < 1 || height < 1 ? ErrorCode::bad_call : ErrorCode::over_limit,
                    "an image is 1 to ", limits::image_side, " pixels on a side, not ", width, "x",
                    height);
}

/// Pixels that somebody else owns. They can be written even through a const view.
struct ImageView {
  void* pixels = nullptr;     ///< The top left pixel. It needs no alignment.
  int width = 0;              ///< In pixels, from 1 to limits::image_side.
  int height = 0;             ///< Likewise.
  std::ptrdiff_t stride = 0;  ///< Bytes from a row to the next: 0 if packed, negative if bottom-up.
  PixelFormat format = PixelFormat::rgba;  ///< The order of each pixel's bytes.

  /// How many bytes a row's pixels take, without any padding.
  [[nodiscard]] std::ptrdiff_t row_bytes() const {
    return std::ptrdiff_t{width} * bytes_per_pixel(format);
  }
  /// Bytes from a row to the one below it: `stride`, or row_bytes() if that is 0.
  [[nodiscard]] std::ptrdiff_t row_step() const { return stride == 0 ? row_bytes() : stride; }
  /// A pixel's first byte, counting from the top left. The place is not checked.
  [[nodiscard]] std::uint8_t* at(int column, int row) const {
    return static_cast<std::uint8_t*>(pixels) + row * row_step() +
           std::ptrdiff_t{column} * bytes_per_pixel(format);
  }

  /// Fails for a size past the limits, null pixels, or rows that would overlap. It cannot tell
  /// whether the buffer is large enough.
  [[nodiscard]] Status check() const {
    if (Status status = check_image_size(width, height); !status) return status;
    if (pixels == nullptr) return Error{"the image has no pixels", ErrorCode::bad_call};
    if (row_step() < row_bytes() && row_step() > -row_bytes()) {
      return make_error(ErrorCode::bad_call, "a stride of ", stride, " bytes is less than a row's ",
                        row_bytes());
    }
    return {};
  }
};

/// A buffer that owns its pixels, which are packed and start with every byte 0.
class Image {
 public:
  /// A size past the limits takes no memory, and whatever is then given the image refuses it.
  Image(int width, int height, PixelFormat format = PixelFormat::rgba)
      : shape_{.width = width, .height = height, .format = format} {
    if (check_image_size(width, height)) {
      bytes_.resize(static_cast<std::size_t>(shape_.row_bytes() * height));
    }
  }

  ///@{
  /// In pixels, as given to the constructor.
  [[nodiscard]] int width() const { return shape_.width; }
  [[nodiscard]] int height() const { return shape_.height; }
  ///@}
  /// The rows from the top down, with no padding.
  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

  ///@{
  /// A view to draw into or to read, valid while the image keeps its buffer.
  ImageView view() {
    ImageView view = shape_;
    view.pixels = bytes_.data();
    return view;
  }
  operator ImageView() & { return view(); }
  ///@}

 private:
  ImageView shape_;
  Bytes bytes_;
};

}  // namespace neuralengine
