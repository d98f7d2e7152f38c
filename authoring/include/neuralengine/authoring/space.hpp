// Points and boxes in the world, for drawing and for physics alike. y is up.
#pragma once

#include "neuralengine/authoring/signal.hpp"

namespace neuralengine {

/// A position or a displacement, any part of which may be a signal.
struct Point3 {
  Signal x, y, z;  ///< In the world's axes; y is up.

  ///@{
  /// Axis by axis.
  friend Point3 operator+(const Point3& a, const Point3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend Point3 operator-(const Point3& a, const Point3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  ///@}
  /// Exact, and so only by a power of two.
  friend Point3 operator/(const Point3& a, double k) { return {a.x / k, a.y / k, a.z / k}; }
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

}  // namespace neuralengine
