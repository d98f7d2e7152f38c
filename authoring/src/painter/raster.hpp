// Reads a grid of constant whole numbers at a point: the pixels of a sprite, or the cells of a map.
//
// Each line of the grid is one neuron. Across the line it adds up the changes of value, each times
// the bit "x has reached this column"; and it is shut unless y is on that line. So the cost does
// not grow with the noise in the picture, and x and y reach it only through bits, which the
// renderer can thin.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "circuits/logic.hpp"
#include "neuralengine/authoring/vectors.hpp"

namespace neuralengine::detail {

/// Whole numbers from 0, row by row.
struct Plane2D {
  int width = 0;
  std::vector<int> values;

  [[nodiscard]] int height() const {
    return width == 0 ? 0 : static_cast<int>(values.size()) / width;
  }
};

class Raster {
 public:
  /// Whether the point has reached that column, or that line: 1 or 0.
  using Reached = std::function<Signal(int cell)>;

  /// The point is measured from the grid's top left corner, and `pitch` is the size of a cell.
  Raster(const Point& point, const Vec2& pitch);
  /// For a grid that is not square to the canvas. It has no `offset`.
  Raster(Reached column, Reached line) : across_{std::move(column)}, down_{std::move(line)} {}

  /// The value at the point in the plane whose bit is 1; at most one may be. It is 0 outside the
  /// plane.
  Signal value(const std::vector<std::pair<Bit, Plane2D>>& planes);

  /// Where the point lies within its cell, in a grid of that size. Outside it, that is beyond the
  /// cell.
  Point offset(int columns, int rows);

 private:
  struct Axis {
    Reached test;
    Signal position = {};
    Signal pitch = {};
    std::map<int, Signal> bits = {};

    /// Whether the point has reached that cell.
    const Signal& reached(int cell);
    Signal offset(int cells);
  };

  Axis across_;
  Axis down_;
};

}  // namespace neuralengine::detail
