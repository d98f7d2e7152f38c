// Simple shapes, for drawing and for physics alike, and whether they meet.
#pragma once

#include "neuralengine/authoring/vectors.hpp"

namespace neuralengine {

/// Includes its left and top edges, and not its right and bottom.
struct Rect {
  Signal x, y, width, height;  ///< Its top left corner and its size, in canvas units.

  /// The rectangle of that size whose top left corner is there.
  static Rect at(const Point& corner, const Vec2& size) {
    return {corner.x, corner.y, size.x, size.y};
  }
  /// Its top left.
  [[nodiscard]] Point corner() const { return {x, y}; }
  /// Its middle.
  [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
};

/// A disc, as `within_radius` tests it: to within 3%.
struct Circle {
  Point centre;   ///< In canvas units.
  Signal radius;  ///< At 0 or less, it is empty.
};

/// A cuboid with its faces square to the axes.
struct Box {
  Point3 min, max;  ///< The corners that are least and greatest on every axis.

  /// The box that reaches `half_size` to each side of `centre`.
  static Box around(const Point3& centre, const Point3& half_size) {
    return {centre - half_size, centre + half_size};
  }
  /// Scales it about the origin. k must be a power of two.
  friend Box operator/(const Box& box, double k) { return {box.min / k, box.max / k}; }
};

/// Whether two boxes share some volume; touching is not enough.
Bit overlaps(const Box& a, const Box& b, const Where& where = Where::current());
/// The same for rectangles, exactly: five neurons. One of no width or height counts as a line.
Bit overlaps(const Rect& a, const Rect& b, const Where& where = Where::current());
///@{
/// Whether the shapes meet or touch, to within 3% of the radii: about ten neurons.
Bit overlaps(const Circle& a, const Circle& b, const Where& where = Where::current());
Bit overlaps(const Circle& a, const Rect& b, const Where& where = Where::current());
Bit overlaps(const Rect& a, const Circle& b, const Where& where = Where::current());
///@}
///@{
/// Whether the point is in the shape.
Bit is_inside(const Point& point, const Rect& rect, const Where& where = Where::current());
Bit is_inside(const Point& point, const Circle& circle, const Where& where = Where::current());
///@}

/// What part of a world the canvas shows.
struct Camera2D {
  Point focus;  ///< It is in the middle, as far as `world` allows.
  Rect world;   ///< The view stays within this.
  /// Below 1, such as 0.25, what is drawn through it scrolls more slowly, as if far away.
  double parallax = 1;

  /// What a view of that size takes in.
  [[nodiscard]] Rect view(const Vec2& size, const Where& where = Where::current()) const;
};

}  // namespace neuralengine
