// Compiles drawing into the picture network. Later shapes cover earlier ones.
// A shape is a Bit of x and y, and anything in it may be a signal.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "neuralengine/authoring/builder.hpp"
#include "neuralengine/authoring/circuits.hpp"
#include "neuralengine/authoring/trained.hpp"

namespace neuralengine {
namespace detail {
class Layers;
}

/// Channels in 0..255.
struct Color {
  /// 0xRRGGBB
  Color(std::uint32_t hex = 0, const Where& where = Where::current());
  Color(const Operand& red, const Operand& green, const Operand& blue)
      : r(red), g(green), b(blue) {}

  Signal r, g, b;
};

/// Between colours. One of them must be a Color, since select(c, 0xFF0000, 0) is between numbers.
template <std::convertible_to<Color> Yes, std::convertible_to<Color> No>
  requires std::same_as<Yes, Color> || std::same_as<No, Color>
Color select(const Condition& condition, const Yes& yes, const No& no) {
  const Color& a = yes;
  const Color& b = no;
  return {select(condition, a.r, b.r), select(condition, a.g, b.g), select(condition, a.b, b.b)};
}

struct Point {
  Signal x, y;
};

/// Includes its left and top edges, and not its right and bottom.
struct Rect {
  Signal x, y, width, height;
};

struct Canvas {
  int width = 480;
  int height = 640;
  /// How far the picture goes on to each side, for windows of another shape.
  int margin_x = 0;
  int margin_y = 0;
  double step = 1.0 / 16;  ///< The lattice of x and y.
  /// 0xRRGGBB, for all that lies beyond the margins. If not given, it is the colour of the latest
  /// `clear`, or black.
  std::optional<std::uint32_t> outside = {};
};

/// Rows of characters, each a pixel in the palette's colour. '.' and ' ' are clear.
using Sprite = std::vector<std::string>;
using Palette = std::vector<std::pair<char, Color>>;

enum class Align : std::uint8_t { left, center, right };
enum class Direction : std::uint8_t { down, right };

/// A character takes 6 x 9 font pixels, with its spacing; capitals and digits are 5 x 7.
struct TextStyle {
  Color color = 0xFFFFFF;
  Signal scale = 2;  ///< The side of a font pixel.
  Align align = Align::left;
  std::optional<Color> shadow = {};
};

class Painter {
 public:
  /// Ends the rules. From here on, reading a state gives the value being drawn.
  explicit Painter(ReLUBuilder& game, const Canvas& canvas = {}, Where where = Where::current());

  [[nodiscard]] ReLUBuilder& game() const { return game_; }

  /// The point being drawn; y grows downward.
  [[nodiscard]] Signal x() const;
  [[nodiscard]] Signal y() const;
  /// The host's switches.
  [[nodiscard]] Bit debug() const;
  [[nodiscard]] Bit paused() const;

  /// The same as the builder's: what the block draws shows only where the condition holds.
  When when(const Condition& condition, const Block& block);
  void scope(const std::string& name, const Block& block);
  /// Draws the block with its origin at a point.
  void at(const Point& origin, const Block& block, Where where = Where::current());
  /// Draws the block's stretch from x = 0 to `period` over and over, from `offset` both ways.
  void repeat(double period, const Operand& offset, const Block& block);

  // Shapes as conditions, to combine with && || ! and give to fill or when.
  [[nodiscard]] Bit in_rect(const Rect& rect, Where where = Where::current()) const;
  /// A rectangle with each corner cut off by `corner`.
  [[nodiscard]] Bit in_octagon(const Rect& rect, const Operand& corner) const;
  /// To within a third of a unit.
  [[nodiscard]] Bit in_circle(const Point& centre, const Operand& radius) const;
  /// With its corners in order either way round. If it is rigid, it must be convex.
  [[nodiscard]] Bit in_polygon(const std::vector<Point>& corners,
                               Where where = Where::current()) const;
  [[nodiscard]] Bit on_line(const Point& from, const Point& to, const Operand& thickness) const;

  void fill(const Condition& shape, const Color& color);
  /// Mixes a colour into what is behind. The opacity is rounded to 256ths.
  void blend(const Condition& shape, const Color& color, double opacity);
  void clear(const Color& color, Where where = Where::current());

  /// Passes all that is drawn so far through a trained network, as it stands. It takes red, green
  /// and blue in 0..1, then `more`, and gives the three in 0..1. Later shapes go over the result.
  /// The picture is then right to within a level, and the cartridge claims no proof.
  void color_head(const Network& head, const std::vector<NetworkInput>& more = {},
                  Where where = Where::current());

  void rect(const Rect& rect, const Color& color, Where where = Where::current());
  /// A frame just inside the rectangle.
  void outline(const Rect& rect, const Operand& thickness, const Color& color);
  void octagon(const Rect& rect, const Operand& corner, const Color& color);
  void circle(const Point& centre, const Operand& radius, const Color& color);
  void polygon(const std::vector<Point>& corners, const Color& color,
               Where where = Where::current());
  void line(const Point& from, const Point& to, const Operand& thickness, const Color& color);
  /// Fills all that lies below the spline through the knots.
  void spline(const std::vector<Knot>& knots, const Color& color, Where where = Where::current());
  void gradient(const Rect& rect, const Color& from, const Color& to,
                Direction direction = Direction::down, Where where = Where::current());

  void sprite(const Point& top_left, const Sprite& sprite, const Palette& palette,
              const Operand& scale = 1, Where where = Where::current());
  /// Draws sprites[choice]; nothing if there is no such sprite.
  void sprite_choice(const Point& top_left, const Operand& choice,
                     const std::vector<Sprite>& sprites, const Palette& palette,
                     const Operand& scale = 1);
  /// Draws tiles[cell] for each cell, row by row. A cell is as large as the largest tile.
  void grid(const Point& top_left, int columns, const std::vector<Signal>& cells,
            const std::vector<Sprite>& tiles, const Palette& palette, const Operand& scale = 1,
            Where where = Where::current());

  /// Printable ASCII and line breaks. The point is the top of the first line.
  void text(const Point& point, std::string_view text, const TextStyle& style = {},
            Where where = Where::current());
  /// floor(value), in decimal.
  void number(const Point& point, const Operand& value, const TextStyle& style = {});

 private:
  void draw_tiles(const Point& local, const Signal& choice, const std::vector<Sprite>& tiles,
                  const Palette& palette, const Signal& scale);
  void with_point(const Point& point, const Block& block);

  ReLUBuilder& game_;
  std::shared_ptr<detail::Layers> layers_;
  std::vector<Point> points_;  // The last is the point in the current block's coordinates.
};

}  // namespace neuralengine
