// Points and boxes in the world, for drawing and for physics alike. y is up.
#pragma once

#include "neuralengine/authoring/signal.hpp"

namespace neuralengine {

struct Point3 {
  Signal x, y, z;

  friend Point3 operator+(const Point3& a, const Point3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend Point3 operator-(const Point3& a, const Point3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend Point3 operator/(const Point3& a, double k) { return {a.x / k, a.y / k, a.z / k}; }
};

struct Box {
  Point3 min, max;

  static Box around(const Point3& centre, const Point3& half_size) {
    return {centre - half_size, centre + half_size};
  }
  friend Box operator/(const Box& box, double k) { return {box.min / k, box.max / k}; }
};

/// Whether two boxes share some volume; touching is not enough.
Bit overlaps(const Box& a, const Box& b, const Where& where = Where::current());

}  // namespace neuralengine
