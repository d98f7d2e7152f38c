// Text is a sprite made from the font; a number is a grid of digit tiles.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>

#include "circuits/logic.hpp"
#include "neuralengine/authoring/painter.hpp"
#include "painter/font.hpp"

namespace neuralengine {
namespace {

namespace font = detail::font;
using detail::Site;

constexpr char ink = '#';
constexpr char shade = '+';

std::size_t advance_of(const Sprite& glyph) {
  return glyph.empty() ? 0 : std::ranges::max(glyph, {}, &std::string::size).size();
}

/// A line of text, from the top of the built-in font's headroom.
struct Lettering {
  Lettering(std::u32string_view line, const TextStyle& style) {
    for (const char32_t character : line) add(character, style);
    if (!style.shadow) return;
    sprite.emplace_back();
    for (std::size_t row = sprite.size(); row-- > 1;) {
      for (std::size_t column = 0; column < sprite[row - 1].size(); ++column) {
        if (sprite[row - 1][column] != ink) continue;
        if (sprite[row].size() <= column + 1) sprite[row].resize(column + 2, '.');
        if (sprite[row][column + 1] != ink) sprite[row][column + 1] = shade;
      }
    }
  }

  void add(char32_t character, const TextStyle& style) {
    const Sprite* const own = style.font.find(character);
    std::optional<Sprite> glyph = own != nullptr ? *own : font::glyph_of(character);
    if (!glyph) return;
    height =
        detail::larger(height, own != nullptr ? static_cast<int>(own->size()) : font::line_height);
    if (own != nullptr) glyph->insert(glyph->begin(), font::headroom, "");
    sprite.resize(detail::larger(sprite.size(), glyph->size()));
    for (std::size_t row = 0; row < glyph->size(); ++row) {
      sprite[row].resize(width, '.');
      for (const char pixel : (*glyph)[row])
        sprite[row] += pixel == '.' || pixel == ' ' ? '.' : ink;
    }
    width += advance_of(*glyph);
  }

  Sprite sprite;
  std::size_t width = 0;  // with the last character's spacing
  int height = 0;
};

void check_glyphs(std::u32string_view characters, const TextStyle& style) {
  std::set<char32_t> seen;
  std::string missing;
  bool has_loose_accent = false;
  for (const char32_t character : characters) {
    if (character == '\n' || style.font.find(character) != nullptr || font::glyph_of(character) ||
        !seen.insert(character).second)
      continue;
    std::array<char, 16> code = {};
    std::snprintf(code.data(), code.size(), "U+%04X", static_cast<unsigned>(character));
    missing += strings::concat(missing.empty() ? "" : ", ", code.data());
    has_loose_accent = has_loose_accent || (character >= 0x300 && character <= 0x36F);
  }
  if (missing.empty()) return;
  detail::complain(
      strings::concat("this text has characters that are not in the font: ", missing, "."),
      has_loose_accent
          ? "Type an accented letter as one character, not as a letter and then an accent."
          : "The built-in font has Latin-1. Give the style a .font that has the rest.");
}

Palette palette_of(const TextStyle& style) {
  return {{shade, style.shadow.value_or(Color())}, {ink, style.color}};
}

/// Where a line starts that is so many font pixels wide.
Signal left_edge(const Signal& anchor, const Signal& pixels, const TextStyle& style) {
  if (style.align == Align::left) return anchor;
  const Signal width = (pixels - 1) * style.scale;
  return anchor - (style.align == Align::center ? width / 2 : width);
}

}  // namespace

BitmapFont::BitmapFont(std::string_view characters, const std::vector<Sprite>& glyphs,
                       const Where& where) {
  const Site site(where);
  const std::u32string codes = font::decoded(characters);
  if (codes.size() != glyphs.size())
    detail::refuse(strings::concat("this font has ", codes.size(), " characters and ",
                                   glyphs.size(), " glyphs."),
                   "Give it a glyph for each.");
  std::map<char32_t, Sprite> by_code;
  for (std::size_t i = 0; i < codes.size(); ++i) by_code.try_emplace(codes[i], glyphs[i]);
  glyphs_ = std::make_shared<const std::map<char32_t, Sprite>>(std::move(by_code));
}

BitmapFont BitmapFont::from_sheet(std::string_view characters, const SpriteSheet& sheet,
                                  const Where& where) {
  const Site site(where);
  std::vector<Sprite> glyphs;
  std::set<std::uint32_t> colours;
  for (const SpriteFrame& frame :
       std::span(sheet.frames)
           .first(detail::smaller(font::decoded(characters).size(), sheet.frames.size()))) {
    Sprite& glyph = glyphs.emplace_back();
    for (const std::uint32_t pixel : frame.pixels) {
      if (glyph.empty() || std::ssize(glyph.back()) == frame.width) glyph.emplace_back();
      glyph.back() += pixel == SpriteFrame::clear ? '.' : ink;
      if (pixel != SpriteFrame::clear) colours.insert(pixel);
    }
  }
  if (colours.size() > 1) {
    detail::complain(strings::concat("the glyphs of this font have ", colours.size(),
                                     " colours, but text has one."),
                     "Draw them in one colour on a clear ground, or load the sheet with the ground "
                     "as its .clear_color.");
  }
  return {characters, glyphs};
}

const Sprite* BitmapFont::find(char32_t character) const {
  return glyphs_ && glyphs_->contains(character) ? &glyphs_->at(character) : nullptr;
}

void Painter::text(const Point& point, std::string_view text, const TextStyle& style, Where where) {
  const Site site(where);
  const std::u32string characters = font::decoded(text);
  std::vector<Lettering> lines;
  int line_height = 0;
  check_glyphs(characters, style);
  for (std::u32string_view rest = characters; !rest.empty();) {
    const std::u32string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(detail::smaller(rest.size(), line.size() + 1));
    line_height = detail::larger(line_height, lines.emplace_back(line, style).height);
  }
  int top = -font::headroom;
  for (const Lettering& line : lines) {
    sprite({left_edge(point.x, line.width, style), point.y + style.scale * top}, line.sprite,
           palette_of(style), style.scale);
    top += line_height;
  }
}

// The cells are right-aligned, with blanks in front; the grid then moves to suit the alignment.
void Painter::number(const Point& point, const Operand& value, const TextStyle& style) {
  const Site site(value.where);
  constexpr std::u32string_view symbols = U"0123456789-";
  const Bit negative = value < 0;
  const Signal size = abs(floor(value));
  const auto places = static_cast<int>(strings::number_text(size.range().max).size());
  double place = std::pow(10.0, places);
  std::vector<Signal> cells;
  Signal characters = negative;
  std::vector<Signal> shown;
  const std::vector<Signal> figures = digits(size, places);
  for (int i = 0; i < places; ++i) {
    place = std::round(place / 10);
    shown.push_back(place == 1 ? Bit(true) : size >= place);
    characters += shown.back();
  }
  // The minus sign stands in the cell before the first digit shown.
  const auto minus_before = [&](std::size_t i) {
    return symbols.size() * (negative && detail::plain_bit(shown[i] - (i == 0 ? 0 : shown[i - 1])));
  };
  if (value.range().min < 0) cells.push_back(minus_before(0));
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Signal cell = figures[i] + shown[i] + (i + 1 < figures.size() ? minus_before(i + 1) : 0);
    cells.push_back(detail::known(cell, {0, value.range().min < 0 ? 11.0 : 10.0}));
  }
  std::vector<Sprite> tiles = {{}};
  std::size_t advance = 0;
  for (const char32_t& symbol : symbols.substr(0, value.range().min < 0 ? 11 : 10))
    advance = detail::larger(advance,
                             advance_of(tiles.emplace_back(Lettering({&symbol, 1}, style).sprite)));
  const Signal blanks = cells.size() - characters;
  const Signal left =
      left_edge(point.x, characters * advance, style) - blanks * advance * style.scale;
  grid({left, point.y - font::headroom * style.scale}, static_cast<int>(cells.size()), cells, tiles,
       palette_of(style), style.scale);
}

}  // namespace neuralengine
