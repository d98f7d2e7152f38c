// Pictures as data: bitmaps, sheets of them, animations and fonts. <neuralengine/assets.hpp> loads
// them from files. See docs/art.md.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/authoring/signal.hpp"

namespace neuralengine {

/// Rows of characters, each a pixel in the palette's colour. '.' and ' ' are clear.
using Sprite = std::vector<std::string>;

/// A rectangle of pixels, each of which is opaque or clear.
struct SpriteFrame {
  static constexpr std::uint32_t clear = 0xFF00'0000;  ///< A pixel that is not drawn.

  int width = 0;                           ///< In pixels.
  int height = 0;                          ///< Likewise.
  std::vector<std::uint32_t> pixels = {};  ///< Row by row, each 0xRRGGBB or `clear`.
};

/// Frames of a sheet, in the order in which they show.
struct SpriteAnimation {
  std::vector<int> frames;       ///< Their numbers in the sheet.
  std::vector<int> ticks = {8};  ///< How long each shows; or one number, for them all.
  bool loops = true;             ///< Otherwise the last frame stays.

  /// How many ticks it takes. A clock that wraps at a multiple of this shows no jump.
  [[nodiscard]] int length(const Where& where = Where::current()) const;
  /// The number of the frame that shows so many ticks from its start.
  [[nodiscard]] Signal frame_at(const Operand& clock) const;
};

/// Frames, which are numbered from 0, and any animations of them.
struct SpriteSheet {
  std::vector<SpriteFrame> frames;  ///< Only those that are drawn cost neurons.
  std::map<std::string, SpriteAnimation, std::less<>> animations = {};  ///< By name.

  /// An unknown name is refused, with a list of those that there are.
  [[nodiscard]] const SpriteAnimation& animation(std::string_view name,
                                                 const Where& where = Where::current()) const;
};

/// Glyphs of your own. Any character that it lacks comes from the built-in font.
class BitmapFont {
 public:
  /// It has no glyphs, and so is the built-in font.
  BitmapFont() = default;
  /// A glyph for each character of the UTF-8 text, in order. A glyph includes its spacing. All of
  /// it is ink, except '.' and ' '.
  BitmapFont(std::string_view characters, const std::vector<Sprite>& glyphs,
             const Where& where = Where::current());
  /// The same from the first frames of a sheet, which must be of one colour on a clear ground.
  static BitmapFont from_sheet(std::string_view characters, const SpriteSheet& sheet,
                               const Where& where = Where::current());

  /// Null if it has no glyph of its own for that code point.
  [[nodiscard]] const Sprite* find(char32_t character) const;

 private:
  std::shared_ptr<const std::map<char32_t, Sprite>> glyphs_;
};

}  // namespace neuralengine
