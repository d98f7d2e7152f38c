// stb_image_write lays out the file, and libdeflate compresses it where that is installed.
#include "neuralengine/png.hpp"

// stb's own headers come first, since it is included inside a namespace.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
// NOLINTEND(modernize-deprecated-headers)

#include <memory>
#include <new>

#include "io/deflate.hpp"
#include "io/packed_rgb.hpp"

#ifdef NEURALENGINE_HAS_LIBDEFLATE
#include <libdeflate.h>
#endif

namespace neuralengine {
namespace {

#ifdef NEURALENGINE_HAS_LIBDEFLATE

unsigned char* deflated(unsigned char* bytes, int count, int* deflated_count, int /*quality*/) {
  constexpr int level = 4;  // No lower level is quicker on a frame, which is mostly runs.
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const auto size = static_cast<std::size_t>(count);
  // The less room is asked for, the likelier the allocator is to keep it for the next frame.
  for (const std::size_t room :
       {size / 4 + 1024, libdeflate_zlib_compress_bound(compressor.get(), size)}) {
    auto* const out = static_cast<unsigned char*>(std::malloc(room));
    if (out == nullptr) break;
    *deflated_count =
        static_cast<int>(libdeflate_zlib_compress(compressor.get(), bytes, size, out, room));
    if (*deflated_count > 0) return out;
    std::free(out);
  }
  return nullptr;
}

#define STBIW_ZLIB_COMPRESS deflated
#define STBIW_CRC32(bytes, count) libdeflate_crc32(0, bytes, static_cast<std::size_t>(count))

#endif

// stb asserts that a growing buffer is allocated, which would abort when memory runs out.
[[maybe_unused]] void* grown(void* block, std::size_t size) {
  void* const larger = std::realloc(block, size);
  if (larger == nullptr) throw std::bad_alloc();
  return larger;
}
#define STBIW_MALLOC(size) std::malloc(size)
#define STBIW_FREE(block) std::free(block)
#define STBIW_REALLOC(block, size) grown(block, size)

// Static, so that a host may link its own copy of stb. Its choice of filter is a variable, which
// threads could not share, so there is a copy for each choice.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
namespace best_filter {
#include <stb_image_write.h>
}  // namespace best_filter

#ifdef NEURALENGINE_HAS_LIBDEFLATE

#undef INCLUDE_STB_IMAGE_WRITE_H
namespace up_filter {
#include <stb_image_write.h>  // NOLINT(readability-duplicate-include)
}  // namespace up_filter

// Trying every filter on every line doubles the time, and makes only small frames any smaller.
auto writer_for(const ImageView& image) {
  constexpr int most_pixels_tried = 256 * 256;
  [[maybe_unused]] static const int up = up_filter::stbi_write_force_png_filter = 2;
  return image.width * image.height <= most_pixels_tried ? best_filter::stbi_write_png_to_func
                                                         : up_filter::stbi_write_png_to_func;
}

#else

auto writer_for(const ImageView& /*image*/) { return best_filter::stbi_write_png_to_func; }

#endif

}  // namespace

Bytes detail::zlib_compressed(Bytes bytes) {
  int size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> packed(
      best_filter::stbi_zlib_compress(bytes.data(), static_cast<int>(bytes.size()), &size, 8),
      std::free);
  if (!packed) throw std::bad_alloc();
  return {packed.get(), packed.get() + size};
}

Result<Bytes> encode_png(const ImageView& image) {
  if (const Status status = image.check(); !status) return status.error();
  const auto append = [](void* context, void* data, int size) {
    auto& png = *static_cast<Bytes*>(context);
    const auto* const bytes = static_cast<const std::uint8_t*>(data);
    png.insert(png.end(), bytes, bytes + size);
  };
  // stb counts in int. Three bytes a pixel keep the largest image within that; four would not.
  const bool is_packed = image.format == PixelFormat::rgb && image.row_step() == image.row_bytes();
  Bytes copy;
  Bytes png;
  bool is_written = false;
  try {
    if (!is_packed) detail::pack_rgb(image, copy);
    is_written = writer_for(image)(append, &png, image.width, image.height, 3,
                                   is_packed ? image.pixels : copy.data(), 0) != 0;
  } catch (const std::bad_alloc&) {
    png = {};
  }
  if (!is_written) return Error{"not enough memory to encode the PNG", ErrorCode::out_of_memory};
  return png;
}

Status save_png(const ImageView& image, const std::filesystem::path& path) {
  const Result<Bytes> png = encode_png(image);
  return png ? write_file(path, *png, png_file) : png.error().in_file(path.string());
}

}  // namespace neuralengine
