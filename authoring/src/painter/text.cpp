// Text is a sprite made from the font; a number is a grid of digit tiles.
#include <cmath>

#include "circuits/logic.hpp"
#include "neuralengine/authoring/painter.hpp"
#include "painter/font.hpp"

namespace neuralengine {
namespace {

namespace font = detail::font;
using detail::Site;

constexpr char ink = '#';
constexpr char shade = '+';

Sprite sprite_of(std::string_view line, const TextStyle& style) {
  Sprite sprite(font::line_height);
  for (int row = 0; row < font::line_height; ++row) {
    for (const char character : line) {
      for (int column = 0; column < font::advance; ++column) {
        const bool shaded = style.shadow && font::is_inked(character, column - 1, row - 1);
        sprite[static_cast<std::size_t>(row)] +=
            font::is_inked(character, column, row) ? ink : (shaded ? shade : '.');
      }
    }
  }
  return sprite;
}

Palette palette_of(const TextStyle& style) {
  return {{shade, style.shadow.value_or(Color())}, {ink, style.color}};
}

/// Where a line of so many characters starts.
Signal left_edge(const Signal& anchor, const Signal& characters, const TextStyle& style) {
  if (style.align == Align::left) return anchor;
  const Signal width = (characters * font::advance - 1) * style.scale;
  return anchor - (style.align == Align::center ? width / 2 : width);
}

}  // namespace

void Painter::text(const Point& point, std::string_view text, const TextStyle& style, Where where) {
  const Site site(where);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (font::has(text[i]) || text[i] == '\n') continue;
    detail::refuse(strings::concat("byte ", i + 1, " of this text is not in the font."),
                   "Use printable ASCII, or draw the character as a sprite.");
  }
  for (int top = 0; !text.empty(); top += font::line_height) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(detail::smaller(text.size(), line.size() + 1));
    sprite({left_edge(point.x, line.size(), style), point.y + style.scale * top},
           sprite_of(line, style), palette_of(style), style.scale);
  }
}

// The cells are right-aligned, with blanks in front; the grid then moves to suit the alignment.
void Painter::number(const Point& point, const Operand& value, const TextStyle& style) {
  const Site site(value.where);
  constexpr std::string_view symbols = " 0123456789-";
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
    return (symbols.size() - 1) *
           (negative && detail::plain_bit(shown[i] - (i == 0 ? 0 : shown[i - 1])));
  };
  if (value.range().min < 0) cells.push_back(minus_before(0));
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Signal cell = figures[i] + shown[i] + (i + 1 < figures.size() ? minus_before(i + 1) : 0);
    cells.push_back(detail::known(cell, {0, value.range().min < 0 ? 11.0 : 10.0}));
  }
  std::vector<Sprite> tiles;
  for (const char& symbol : symbols) tiles.push_back(sprite_of({&symbol, 1}, style));
  const Signal blanks = cells.size() - characters;
  const Signal left = left_edge(point.x, characters, style) - blanks * font::advance * style.scale;
  grid({left, point.y}, static_cast<int>(cells.size()), cells, tiles, palette_of(style),
       style.scale);
}

}  // namespace neuralengine
