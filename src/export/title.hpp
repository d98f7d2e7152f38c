// What a page calls a game.
#pragma once

#include "neuralengine/model/cartridge.hpp"

namespace neuralengine::detail {

/// The game's id, if it has no title.
inline const std::string& title_of(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  return manifest.title.empty() ? manifest.id : manifest.title;
}

}  // namespace neuralengine::detail
