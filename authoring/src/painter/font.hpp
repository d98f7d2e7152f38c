// The built-in font: Latin-1, 5 pixels wide and 7 high, with a row for descenders and two for
// accents.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "neuralengine/authoring/art.hpp"

namespace neuralengine::detail::font {

inline constexpr int advance = 6;
inline constexpr int line_height = 9;
inline constexpr int headroom = 2;  // rows above the top of a capital

/// With its spacing, and from the top of the headroom; '#' is ink.
std::optional<Sprite> glyph_of(char32_t character);

/// The code points of UTF-8. Anything else is refused.
std::u32string decoded(std::string_view text);

}  // namespace neuralengine::detail::font
