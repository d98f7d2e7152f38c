// Pieces for writing web pages.
#pragma once

#include <string>
#include <string_view>

#include "neuralengine/model/cartridge.hpp"

namespace neuralengine::detail {

/// Safe both between tags and in a quoted attribute.
std::string html_text(std::string_view text);

/// Nothing in its alphabet can end a script element, a style element or a URL.
std::string base64(ByteView bytes);

/// The game's id, if it has no title.
const std::string& title_of(const Cartridge& cartridge);

}  // namespace neuralengine::detail
