// Reads a grid of constant whole numbers at a point: the pixels of a sprite, or the cells of a map.
//
// Each line of the grid is one neuron. Across the line it adds up the changes of value, each times
// the bit "x has reached this column"; and it is shut unless y is on that line. So the cost does
// not grow with the noise in the picture, and x and y reach it only through bits, which the
// renderer can thin.
#pragma once

#include <map>
#include <vector>

#include "circuits/logic.hpp"
#include "neuralengine/authoring/vectors.hpp"

namespace neuralengine::detail {

/// Whole numbers from 0, row by row.
struct Plane2D {
  int width = 0;
  std::vector<int> values;
};

class Raster {
 public:
  /// The point is measured from the grid's top left corner, and `pitch` is the size of a cell.
  Raster(const Point& point, const Vec2& pitch)
      : across_{point.x, pitch.x}, down_{point.y, pitch.y} {}

  /// The value at the point in the plane whose bit is 1; at most one may be. It is 0 outside the
  /// plane.
  Signal value(const std::vector<std::pair<Bit, Plane2D>>& planes);

  /// Where the point lies within its cell, in a grid of that size. Outside it, that is beyond the
  /// cell.
  Point offset(int columns, int rows);

 private:
  struct Axis {
    Signal position;
    Signal pitch;
    std::map<int, Signal> bits = {};

    /// Whether the point has reached that cell.
    const Signal& reached(int cell);
    Signal offset(int cells);
  };

  Axis across_;
  Axis down_;
};

}  // namespace neuralengine::detail
