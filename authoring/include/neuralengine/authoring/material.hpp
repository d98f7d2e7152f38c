// What the faces of a solid look like: a colour, and perhaps a pattern. See docs/first-person.md.
#pragma once

#include <concepts>
#include <optional>
#include <utility>
#include <vector>

#include "neuralengine/authoring/painter.hpp"

namespace neuralengine {

/// A grid of rectangles that repeats over a face, from the world's origin. On a wall its columns
/// run along x or z, and its rows upward. On a floor its columns run along x, and its rows along z.
/// Every length is in the world's units, and is a multiple of 1/256.
struct Pattern {
  std::vector<double> columns;  ///< The width of each.
  std::vector<double> rows;     ///< The height of each.
  /// For each rectangle, row by row, how many eighths of its colour come from `color`.
  std::vector<int> eighths;
  Color color;  ///< It is mixed into the material's own.

  /// Each course is set off by half a brick, and the bricks differ a little. The sizes include the
  /// joint, which is of the colour.
  static Pattern bricks(double width, double height, double joint, const Color& color,
                        const Where& where = Where::current());
  /// Squares, which differ a little. The size includes the joint, which is of the colour.
  static Pattern tiles(double size, double joint, const Color& color,
                       const Where& where = Where::current());
  /// Every other column has the colour.
  static Pattern stripes(double width, const Color& color, const Where& where = Where::current());
  /// Every other square has the colour.
  static Pattern checks(double size, const Color& color, const Where& where = Where::current());
};

/// A colour serves wherever one of these is asked for.
struct Material {
  /// Plain, from 0xRRGGBB.
  Material(std::uint32_t hex = 0, const Where& where = Where::current()) : color(hex, where) {}
  /// Plain, from channels in 0..255.
  Material(const Operand& red, const Operand& green, const Operand& blue)
      : color(red, green, blue) {}
  /// Plain, from a Color.
  template <std::convertible_to<Color> Plain>
    requires std::is_class_v<Plain>
  Material(Plain plain) : color(std::move(plain)) {}
  /// With a pattern over the colour.
  Material(Color base, Pattern over) : color(std::move(base)), pattern(std::move(over)) {}

  /// The same material, as a lamp has it: neither shading nor fog dims it.
  [[nodiscard]] Material glowing() const {
    Material lit = *this;
    lit.glows = true;
    return lit;
  }

  Color color;                          ///< In full light.
  std::optional<Pattern> pattern = {};  ///< It lies in true perspective.
  bool glows = false;                   ///< As `glowing` sets it.
};

}  // namespace neuralengine
