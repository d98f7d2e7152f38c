// The readers of each format. They work on bytes, and throw an Error with the place and the cause.
#pragma once

#include <functional>
#include <string_view>

#include "neuralengine/assets.hpp"

namespace neuralengine::assets {

inline constexpr std::int64_t most_pixels = std::int64_t{1} << 24U;
inline constexpr std::int64_t most_cells = std::int64_t{1} << 22U;

/// Every pixel is opaque or clear.
SpriteFrame read_png(ByteView bytes, std::optional<std::uint32_t> clear_color);

/// Exactly `size` bytes, from zlib's format or gzip's.
Bytes inflated(ByteView bytes, bool is_gzip, std::size_t size);

/// A rectangle of pixels, which may lie partly outside an image.
struct Area {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// A clear frame of the size of `placed`, with that part of the image at the corner of `placed`.
SpriteFrame cut_out(const SpriteFrame& image, const Area& part, const Area& placed);
SpriteSheet cut_up(const SpriteFrame& image, const SheetOptions& options);

SpriteSheet read_aseprite(std::string_view text,
                          const std::function<SpriteFrame(const std::string& name)>& read_image);

/// From a number whose top bits are Tiled's flips, and whose other bits count from `first`.
MapTile tile_of(std::uint32_t code, int first);
TileMap read_csv(std::string_view text, int tile_size);
TileMap read_tiled(std::string_view text);

}  // namespace neuralengine::assets
