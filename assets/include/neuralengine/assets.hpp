// Loads art and levels while a game is being built. Link neuralengine::assets, as ASSETS does for a
// cartridge. A file that cannot be kept exactly throws an AuthorError with its name, the place and
// the cause. See docs/art.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "neuralengine/authoring.hpp"

namespace neuralengine {

/// How a PNG is cut into frames, which are numbered row by row. Aseprite's JSON says that itself.
struct SheetOptions {
  int width = 0;                                  ///< Of a frame; 0 for the whole image's.
  int height = 0;                                 ///< Likewise.
  int margin = 0;                                 ///< The pixels around the edge of the image.
  int spacing = 0;                                ///< The pixels between frames.
  std::optional<std::uint32_t> clear_color = {};  ///< 0xRRGGBB that stands for a clear pixel.
};

/// From a PNG, or from the JSON that Aseprite exports beside one, whose tags become animations.
/// An image has up to 16 million pixels.
SpriteSheet load_sprite_sheet(const std::filesystem::path& path, const SheetOptions& options = {},
                              const Where& where = Where::current());

/// From Tiled's JSON, or from CSV, for which `tile_size` must be given. A map has up to 4 million
/// cells in all its layers.
TileMap load_tile_map(const std::filesystem::path& path, int tile_size = 0,
                      const Where& where = Where::current());

}  // namespace neuralengine
