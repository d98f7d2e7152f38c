#include "neuralengine/png.hpp"

#include <cstdint>

// Static, so that a host may link its own copy of stb.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace neuralengine {
namespace {

// stb counts in int. Three bytes a pixel keep the largest image within that, where four would not.
Bytes packed_rgb(const ImageView& image) {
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

}  // namespace

Result<Bytes> encode_png(const ImageView& image) {
  if (const Status status = image.check(); !status) return status.error();
  const auto append = [](void* context, void* data, int size) {
    auto& png = *static_cast<Bytes*>(context);
    const auto* const bytes = static_cast<const std::uint8_t*>(data);
    png.insert(png.end(), bytes, bytes + size);
  };
  Bytes png;
  const Bytes rgb = packed_rgb(image);
  if (stbi_write_png_to_func(append, &png, image.width, image.height, 3, rgb.data(), 0) == 0) {
    return Error{"not enough memory to encode the PNG"};
  }
  return png;
}

Status save_png(const ImageView& image, const std::filesystem::path& path) {
  const Result<Bytes> png = encode_png(image);
  return png ? write_file(path, *png) : png.error().within(path.string());
}

}  // namespace neuralengine
