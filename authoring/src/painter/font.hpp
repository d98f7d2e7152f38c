// The built-in font: printable ASCII, 5 pixels wide and 7 high, with one more row for descenders.
#pragma once

namespace neuralengine::detail::font {

inline constexpr int width = 5;
inline constexpr int advance = 6;
inline constexpr int line_height = 9;

inline bool has(char character) { return character >= ' ' && character <= '~'; }

/// False outside the glyph.
bool is_inked(char character, int column, int row);

}  // namespace neuralengine::detail::font
