// PNGs and zlib streams, by stb_image. It checks no checksum, and takes an animation for its first
// frame, so the chunks are looked over first.
#include <memory>

#include "readers.hpp"

// Static, so that a game may link its own copy of stb.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace neuralengine::assets {
namespace {

std::uint32_t big_endian(ByteView bytes) {
  std::uint32_t value = 0;
  for (const std::uint8_t byte : bytes.first(4)) value = value << 8U | byte;
  return value;
}

void check_chunks(ByteView bytes) {
  constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
  constexpr std::size_t framing = 12;
  if (!as_text(bytes).starts_with(signature)) throw Error{"it is not a PNG; export it as one"};
  for (std::size_t at = signature.size();;) {
    if (bytes.size() - at < framing || bytes.size() - at - framing < big_endian(bytes.subspan(at)))
      throw make_error(ErrorCode::corrupt, "at byte ", at, ": it is cut short");
    const ByteView chunk = bytes.subspan(at + 4, 4 + std::size_t{big_endian(bytes.subspan(at))});
    if (detail::crc32(chunk) != big_endian(bytes.subspan(at + 4 + chunk.size())))
      throw make_error(ErrorCode::corrupt, "at byte ", at,
                       ": it is damaged, and does not match its checksum");
    if (as_text(chunk).starts_with("acTL"))
      throw Error{"it is an animated PNG; export its frames as a sheet"};
    if (as_text(chunk).starts_with("IHDR") && chunk.size() >= framing) {
      const double width = big_endian(chunk.subspan(4));
      const double height = big_endian(chunk.subspan(8));
      if (width * height > most_pixels || std::max(width, height) > limits::image_side)
        throw make_error(ErrorCode::over_limit, "it is ", width, " x ", height,
                         ", over the limit of ", most_pixels, " pixels, or ", limits::image_side,
                         " on a side");
    }
    if (as_text(chunk).starts_with("IEND")) return;
    at += chunk.size() + 8;
  }
}

std::uint32_t pixel_of(const std::uint16_t* channels, std::optional<std::uint32_t> clear_color) {
  constexpr std::uint32_t widening = 257;  // from 8 bits to 16
  if (channels[3] == 0) return SpriteFrame::clear;
  if (channels[3] != UINT16_MAX)
    throw make_error("partial transparency (alpha ", channels[3] / widening,
                     " of 255) cannot be kept; make each pixel opaque or clear");
  std::uint32_t pixel = 0;
  for (const std::uint32_t channel : std::span(channels, 3)) {
    if (channel % widening != 0)
      throw Error{"16-bit colour cannot be kept; export it with 8 bits a channel"};
    pixel = pixel << 8U | channel / widening;
  }
  return pixel == clear_color ? SpriteFrame::clear : pixel;
}

}  // namespace

SpriteFrame read_png(ByteView bytes, std::optional<std::uint32_t> clear_color) {
  check_chunks(bytes);
  SpriteFrame image;
  const std::unique_ptr<stbi_us, void (*)(void*)> channels(
      stbi_load_16_from_memory(bytes.data(), static_cast<int>(bytes.size()), &image.width,
                               &image.height, nullptr, 4),
      stbi_image_free);
  if (!channels)
    throw make_error("it cannot be read as a PNG: ",
                     stbi_failure_reason() != nullptr ? stbi_failure_reason() : "it is damaged");
  for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{image.width} * image.height; ++i) {
    try {
      image.pixels.push_back(pixel_of(channels.get() + 4 * i, clear_color));
    } catch (const Error& error) {
      throw error.within(
          strings::concat("the pixel at x = ", i % image.width, ", y = ", i / image.width));
    }
  }
  return image;
}

Bytes inflated(ByteView bytes, bool is_gzip, std::size_t size) {
  constexpr std::size_t gzip_header = 10;  // Tiled's has no name or comment.
  if (is_gzip) bytes = bytes.subspan(std::min(gzip_header, bytes.size()));
  Bytes plain(size);
  const auto inflate = is_gzip ? stbi_zlib_decode_noheader_buffer : stbi_zlib_decode_buffer;
  const int got =
      inflate(reinterpret_cast<char*>(plain.data()), static_cast<int>(size),
              reinterpret_cast<const char*>(bytes.data()), static_cast<int>(bytes.size()));
  if (std::cmp_not_equal(got, size)) throw make_error("it does not unpack to ", size / 4, " cells");
  return plain;
}

}  // namespace neuralengine::assets
