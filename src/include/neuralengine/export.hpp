// A game as files that need nothing of this library. See docs/shipping.md.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// One C99 header, whose names all start with `name`, made an identifier.
Result<std::string> to_c_header(const Cartridge& cartridge, std::string_view name);

/// One web page that plays the game, from disk and offline.
Result<std::string> to_html(const Cartridge& cartridge);

struct GalleryEntry {
  Cartridge cartridge;
  std::string page;       ///< A relative URL.
  std::string thumbnail;  ///< A relative URL, or empty.
};

/// A page of links to the games' pages.
std::string gallery_html(std::span<const GalleryEntry> entries);

}  // namespace neuralengine
