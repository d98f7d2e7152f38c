// A body in a tile map, in ordinary code: it goes a quarter of a pixel at a time.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace neuralengine::testing {

/// In quarters of a pixel.
struct WorldBody {
  int width, height, top_speed_x, top_speed_y;
  int x = 0, y = 0, speed_x = 0, speed_y = 0, grounded = 0;

  std::vector<int*> state() { return {&x, &y, &speed_x, &speed_y, &grounded}; }
};

struct TileWorld {
  int columns;
  int side;  // in pixels
  std::vector<int> cells;
  std::vector<int> solid;
  std::vector<int> ledges;

  [[nodiscard]] int cell_of(int quarters) const {
    return static_cast<int>(std::floor(quarters / (4.0 * side)));
  }
  [[nodiscard]] int rows() const { return static_cast<int>(cells.size()) / columns; }

  [[nodiscard]] int tile_at(int x, int y) const {
    const bool is_within = x >= 0 && y >= 0 && cell_of(x) < columns && cell_of(y) < rows();
    return is_within ? cells[static_cast<std::size_t>(cell_of(y)) * columns + cell_of(x)] : -1;
  }

  [[nodiscard]] bool touches(int x, int y, int width, int height,
                             const std::vector<int>& tiles) const {
    for (int row = cell_of(y); row <= cell_of(y + height - 1); ++row) {
      for (int column = cell_of(x); column <= cell_of(x + width - 1); ++column) {
        if (std::ranges::count(tiles, tile_at(4 * side * column, 4 * side * row)) > 0) return true;
      }
    }
    return false;
  }

  /// Returns what it met: 1 on the left, 2 on the right, 4 above and 8 below.
  int move(WorldBody& body) const {
    int met = 0;
    body.speed_x = std::clamp(body.speed_x, -body.top_speed_x, body.top_speed_x);
    body.speed_y = std::clamp(body.speed_y, -body.top_speed_y, body.top_speed_y);
    for (int left = std::abs(body.speed_x), way = body.speed_x > 0 ? 1 : -1; left > 0;
         --left, body.x += way) {
      const int next = way > 0 ? body.x + body.width : body.x - 1;
      const bool enters = cell_of(next) != cell_of(next - way);
      if (next >= 0 && next < 4 * side * columns &&
          !(enters && touches(next, body.y, 1, body.height, solid)))
        continue;
      met |= way > 0 ? 2 : 1;
      body.speed_x = 0;
      break;
    }
    for (int left = std::abs(body.speed_y), way = body.speed_y > 0 ? 1 : -1; left > 0;
         --left, body.y += way) {
      const int next = way > 0 ? body.y + body.height : body.y - 1;
      const bool stops = cell_of(next) != cell_of(next - way) &&
                         (touches(body.x, next, body.width, 1, solid) ||
                          (way > 0 && touches(body.x, next, body.width, 1, ledges)));
      if (!stops && body.y + way >= -16 * side && body.y + way <= 4 * side * (rows() + 4)) continue;
      if (stops) met |= way > 0 ? 8 : 4;
      body.speed_y = 0;
      break;
    }
    body.grounded = met >= 8 ? 1 : 0;
    return met;
  }
};

}  // namespace neuralengine::testing
