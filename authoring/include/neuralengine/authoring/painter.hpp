// Compiles drawing into the picture network. Later shapes cover earlier ones.
// A shape is a Bit of x and y, and anything in it may be a signal.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "neuralengine/authoring/art.hpp"
#include "neuralengine/authoring/builder.hpp"
#include "neuralengine/authoring/circuits.hpp"
#include "neuralengine/authoring/tile_map.hpp"
#include "neuralengine/authoring/trained.hpp"

namespace neuralengine {
namespace detail {
class Layers;
}

/// Red, green and blue, any of which may be a signal.
struct Color {
  /// From 0xRRGGBB. More than six hex digits are refused.
  Color(std::uint32_t hex = 0, const Where& where = Where::current());
  /// From channels in 0..255.
  Color(const Operand& red, const Operand& green, const Operand& blue)
      : r(red), g(green), b(blue) {}

  Signal r, g, b;  ///< Each in 0..255.
};

/// Between colours. One of them must be a Color, since select(c, 0xFF0000, 0) is between numbers.
template <std::convertible_to<Color> Yes, std::convertible_to<Color> No>
  requires std::same_as<Yes, Color> || std::same_as<No, Color>
Color select(const Condition& condition, const Yes& yes, const No& no) {
  const Color& a = yes;
  const Color& b = no;
  return {select(condition, a.r, b.r), select(condition, a.g, b.g), select(condition, a.b, b.b)};
}

/// The area that the picture covers, in units of its own: a host draws it at any resolution.
struct Canvas {
  int width = 480;   ///< From x = 0; at least 1.
  int height = 640;  ///< From y = 0; at least 1.
  /// How far the picture goes on to each side, for windows of another shape.
  int margin_x = 0;
  int margin_y = 0;        ///< The same, above and below.
  double step = 1.0 / 16;  ///< The lattice of x and y.
  /// 0xRRGGBB, for all that lies beyond the margins. If not given, it is the colour of the latest
  /// `clear`, or black.
  std::optional<std::uint32_t> outside = {};
  /// Each unit is one square pixel, whatever `step` says. The window and the page draw it at its
  /// own size, and enlarge it by a whole number. It has no margins.
  bool pixel_art = false;
};

/// A colour for each character of a sprite. A character may come only once, and '.' and ' ' not at
/// all.
using Palette = std::vector<std::pair<char, Color>>;

/// Which part of each line of text lies at the point given.
enum class Align : std::uint8_t {
  left,    ///< It starts there.
  center,  ///< Its middle is there.
  right    ///< It ends there.
};
/// The way that a gradient runs, from its first colour to its second.
enum class Direction : std::uint8_t {
  down,  ///< From the top edge to the bottom.
  right  ///< From the left edge to the right.
};

/// A character takes 6 x 9 font pixels, with its spacing; capitals and digits are 5 x 7.
struct TextStyle {
  Color color = 0xFFFFFF;            ///< Of the strokes; what lies between them stays clear.
  Signal scale = 2;                  ///< The side of a font pixel.
  Align align = Align::left;         ///< Applies to each line by itself.
  std::optional<Color> shadow = {};  ///< If given, a copy lies one font pixel right and down.
  BitmapFont font = {};              ///< Your own glyphs, which come before the built-in ones.
};

/// How a frame of a sheet is drawn.
struct SpriteStyle {
  Bit flip_x = false;  ///< Mirrors it left to right, in place.
  Bit flip_y = false;  ///< Mirrors it top to bottom.
  Signal scale = 1;    ///< The side of one of its pixels.
};

/// How a map is drawn.
struct TileMapStyle {
  /// By a tile's number, the frame to show in its place: for water that moves, or a door that
  /// opens.
  std::map<int, Signal> frames = {};
};

/// How a block is turned.
struct RotationOptions {
  double reach = 0;  ///< How far the block goes from its origin, up to 2048. It is cut off there.
  double turn = AngleOptions().turn;  ///< A whole turn: radians, unless you give 360 or 64.
  Signal scale = 1;  ///< How many times as large it is drawn. `reach` is measured after this.
};

/// Draws a game's picture, over black. A game has one at most, and its builder must outlive it.
class Painter {
 public:
  /// Ends the rules. From here on, reading a state gives the value being drawn.
  explicit Painter(ReLUBuilder& game, const Canvas& canvas = {}, Where where = Where::current());

  /// The builder that it draws for, as for making locals.
  [[nodiscard]] ReLUBuilder& game() const { return game_; }

  /// The point being drawn, rightward from the current block's origin.
  [[nodiscard]] Signal x() const;
  /// The same, downward.
  [[nodiscard]] Signal y() const;
  /// The host's switch for showing more, such as hit boxes.
  [[nodiscard]] Bit debug() const;
  /// The host's switch that says that play is stopped.
  [[nodiscard]] Bit paused() const;

  /// The same as the builder's: what the block draws shows only where the condition holds.
  When when(const Condition& condition, const Block& block);
  /// Neurons made inside the block carry this name, as with the builder's.
  void scope(const std::string& name, const Block& block);
  /// Draws the block with its origin at a point.
  void at(const Point& origin, const Block& block, Where where = Where::current());
  /// Draws the block with its origin at a point, turned clockwise by the angle. What it draws is
  /// within half a unit of its true place, if it is not scaled below 1. It costs about 40 neurons a
  /// pixel, which the renderer mostly folds away.
  void rotated(const Point& origin, const Operand& angle, const RotationOptions& options,
               const Block& block);
  /// Draws the block, which is in the world's units, as the camera sees it.
  void through(const Camera2D& camera, const Block& block, Where where = Where::current());
  /// Draws the block's stretch from x = 0 to `period` over and over, from `offset` both ways.
  void repeat(double period, const Operand& offset, const Block& block);

  // Shapes as conditions, to combine with && || ! and give to fill or when.
  /// Whether the point being drawn is inside. Like the other shapes, it combines with && || and !,
  /// and goes to `fill` or `when`.
  [[nodiscard]] Bit in_rect(const Rect& rect, Where where = Where::current()) const;
  /// A rectangle with each corner cut off by `corner`.
  [[nodiscard]] Bit in_octagon(const Rect& rect, const Operand& corner) const;
  /// A disc, to within a third of a unit.
  [[nodiscard]] Bit in_circle(const Point& centre, const Operand& radius) const;
  /// With its corners in order either way round. If it is rigid, it must be convex.
  [[nodiscard]] Bit in_polygon(const std::vector<Point>& corners,
                               Where where = Where::current()) const;
  /// A stroke `thickness` wide, centred on the line. If the ends move independently, the width is
  /// right to within 7%.
  [[nodiscard]] Bit on_line(const Point& from, const Point& to, const Operand& thickness) const;

  /// Paints an opaque colour wherever the shape holds: any Bit of x() and y().
  void fill(const Condition& shape, const Color& color);
  /// Mixes a colour into what is behind. The opacity is rounded to 256ths.
  void blend(const Condition& shape, const Color& color, double opacity);
  /// Fills the whole canvas. A colour that is the same at every pixel also shows beyond the
  /// margins, unless the canvas gives `outside`.
  void clear(const Color& color, Where where = Where::current());

  /// Passes all that is drawn so far through a trained network, as it stands. It takes red, green
  /// and blue in 0..1, then `more`, and gives the three in 0..1. Later shapes go over the result.
  /// The picture is then right to within a level, and the cartridge claims no proof.
  void color_head(const Network& head, const std::vector<NetworkInput>& more = {},
                  Where where = Where::current());

  /// Fills a rectangle, without its right and bottom edges.
  void rect(const Rect& rect, const Color& color, Where where = Where::current());
  /// A frame just inside the rectangle.
  void outline(const Rect& rect, const Operand& thickness, const Color& color);
  /// Fills a rectangle with each corner cut off by `corner`.
  void octagon(const Rect& rect, const Operand& corner, const Color& color);
  /// Fills a disc, to within a third of a unit.
  void circle(const Point& centre, const Operand& radius, const Color& color);
  /// Fills what `in_polygon` covers. It needs three corners or more.
  void polygon(const std::vector<Point>& corners, const Color& color,
               Where where = Where::current());
  /// Fills the stroke that `on_line` covers.
  void line(const Point& from, const Point& to, const Operand& thickness, const Color& color);
  /// Fills all that lies below the spline through the knots.
  void spline(const std::vector<Knot>& knots, const Color& color, Where where = Where::current());
  /// Fills a rectangle with a ramp, to within two levels of 255. Its length along the ramp must be
  /// a constant above 0.
  void gradient(const Rect& rect, const Color& from, const Color& to,
                Direction direction = Direction::down, Where where = Where::current());

  /// Draws each character as a square of side `scale`, which cannot be negative. A character that
  /// the palette lacks is refused.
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
  /// The same, for cells that are plain numbers.
  template <std::ranges::range Numbers>
    requires detail::Numeric<std::ranges::range_value_t<Numbers>>
  void grid(const Point& top_left, int columns, const Numbers& cells,
            const std::vector<Sprite>& tiles, const Palette& palette, const Operand& scale = 1,
            Where where = Where::current()) {
    grid(top_left, columns, std::vector<Signal>(std::ranges::begin(cells), std::ranges::end(cells)),
         tiles, palette, scale, where);
  }
  /// Draws a frame of a sheet; nothing if there is no such frame. It costs a neuron for each line
  /// of each frame that it can be.
  void sprite(const Point& top_left, const SpriteSheet& sheet, const Operand& frame = 0,
              const SpriteStyle& style = {});
  /// Draws a map's visible layers, with its top left corner at the origin. Its tiles are the
  /// sheet's frames.
  void tile_map(const TileMap& map, const SpriteSheet& sheet, const TileMapStyle& style = {},
                Where where = Where::current());

  /// UTF-8 and line breaks. The built-in font has Latin-1, whose accents rise up to two font pixels
  /// above the point, which is the top of the first line.
  void text(const Point& point, std::string_view text, const TextStyle& style = {},
            Where where = Where::current());
  /// floor(value), in decimal.
  void number(const Point& point, const Operand& value, const TextStyle& style = {});

 private:
  void draw_tiles(const Point& local, const std::vector<Bit>& chosen,
                  const std::vector<Sprite>& tiles, const Palette& palette, const Signal& scale,
                  bool fill_their_cells);
  void with_point(const Point& point, const Block& block);

  ReLUBuilder& game_;
  std::shared_ptr<detail::Layers> layers_;
  std::vector<Point> points_;  // The last is the point in the current block's coordinates.
};

}  // namespace neuralengine
