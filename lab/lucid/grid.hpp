// A value for each pixel of an image.
#pragma once

#include <algorithm>
#include <vector>

namespace neuralengine::lucid {

template <class Value>
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<Value> values;  // row by row

  Grid() = default;
  Grid(int columns, int rows, const Value& value)
      : width(columns), height(rows), values(index(0, rows), value) {}

  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * width + x;
  }
  [[nodiscard]] bool holds(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height;
  }
  Value& operator()(int x, int y) { return values[index(x, y)]; }
  const Value& operator()(int x, int y) const { return values[index(x, y)]; }
  /// The border goes on for ever.
  [[nodiscard]] const Value& clamped(int x, int y) const {
    return (*this)(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
  }

  /// Calls `visit(x, y)` for every pixel, row by row.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) visit(x, y);
    }
  }
};

/// The pixels from (left, top) up to, but not including, (right, bottom).
struct Cell {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
  [[nodiscard]] int area() const { return width() * height(); }
  [[nodiscard]] Cell grown(int across, int down) const {
    return {left - across, top - down, right + across, bottom + down};
  }
  /// Its part that is in an image of that size; if it has none, the nearest part of the border.
  [[nodiscard]] Cell within(int columns, int rows) const {
    return {std::clamp(left, 0, columns - 1), std::clamp(top, 0, rows - 1),
            std::clamp(right, 1, columns), std::clamp(bottom, 1, rows)};
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) visit(x, y);
    }
  }
};

}  // namespace neuralengine::lucid
