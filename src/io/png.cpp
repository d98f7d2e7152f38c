#include "neuralengine/png.hpp"

#include <cstdint>
#include <cstdlib>
#include <new>

#include "io/packed_rgb.hpp"

// stb asserts that a growing buffer is allocated, which would abort when memory runs out.
#define STBIW_MALLOC(size) std::malloc(size)
#define STBIW_FREE(block) std::free(block)
#define STBIW_REALLOC(block, size) grown(block, size)
static void* grown(void* block, std::size_t size) {
  void* const larger = std::realloc(block, size);
  if (larger == nullptr) throw std::bad_alloc();
  return larger;
}

// Static, so that a host may link its own copy of stb.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace neuralengine {

Result<Bytes> encode_png(const ImageView& image) {
  if (const Status status = image.check(); !status) return status.error();
  const auto append = [](void* context, void* data, int size) {
    auto& png = *static_cast<Bytes*>(context);
    const auto* const bytes = static_cast<const std::uint8_t*>(data);
    png.insert(png.end(), bytes, bytes + size);
  };
  Bytes png;
  // stb counts in int. Three bytes a pixel keep the largest image within that; four would not.
  const Bytes rgb = detail::packed_rgb(image);
  if (stbi_write_png_to_func(append, &png, image.width, image.height, 3, rgb.data(), 0) == 0) {
    return Error{"not enough memory to encode the PNG", ErrorCode::out_of_memory};
  }
  return png;
}

Status save_png(const ImageView& image, const std::filesystem::path& path) {
  const Result<Bytes> png = encode_png(image);
  return png ? write_file(path, *png, png_file) : png.error().in_file(path.string());
}

}  // namespace neuralengine
