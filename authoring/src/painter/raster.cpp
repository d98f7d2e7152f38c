#include "painter/raster.hpp"

#include <algorithm>
#include <tuple>

namespace neuralengine::detail {

Raster::Raster(const Point& point, const Vec2& pitch)
    : across_{[=](int cell) { return point.x >= pitch.x * cell; }, point.x, pitch.x},
      down_{[=](int cell) { return point.y >= pitch.y * cell; }, point.y, pitch.y} {}

const Signal& Raster::Axis::reached(int cell) {
  const auto found = bits.find(cell);
  return found != bits.end() ? found->second : bits.emplace(cell, test(cell)).first->second;
}

Signal Raster::Axis::offset(int cells) {
  std::vector<Signal> parts = {position};
  for (int cell = 1; cell < cells; ++cell) parts.push_back(-(pitch * reached(cell)));
  return shared(sum(parts));
}

Point Raster::offset(int columns, int rows) {
  return {across_.offset(columns), down_.offset(rows)};
}

Signal Raster::value(const std::vector<std::pair<Bit, Plane2D>>& planes) {
  // Equal lines that follow one another share a neuron, and so do planes that have them in common.
  std::map<std::tuple<int, int, std::vector<int>>, std::vector<Signal>> users;
  for (const auto& [chosen, plane] : planes) {
    if (plane.values.empty() || chosen.range().max == 0) continue;
    const auto line_at = [&, width = std::ptrdiff_t{plane.width},
                          first = plane.values.begin()](int row) {
      return std::span(first + row * width, first + (row + 1) * width);
    };
    const int rows = plane.height();
    for (int top = 0, bottom = 1; top < rows; top = bottom++) {
      while (bottom < rows && std::ranges::equal(line_at(top), line_at(bottom))) ++bottom;
      users[{top, bottom, {line_at(top).begin(), line_at(top).end()}}].push_back(chosen);
    }
  }
  std::vector<Signal> lines;
  int most = 0;
  for (const auto& [stretch, chosen] : users) {
    const auto& [top, bottom, line] = stretch;
    std::vector<Scaled> parts;
    double rises = 0;  // Shutting by this much is plain to intervals.
    for (std::size_t x = 0; x <= line.size(); ++x) {
      const double change = (x < line.size() ? line[x] : 0) - (x > 0 ? line[x - 1] : 0);
      if (change != 0) parts.push_back({across_.reached(static_cast<int>(x)), change});
      rises += larger(change, 0.0);
    }
    if (parts.empty()) continue;
    parts.push_back(
        {combine({{down_.reached(top)}, {down_.reached(bottom), -1}, {sum(chosen)}, {-2}}), rises});
    const int highest = std::ranges::max(line);
    lines.push_back(neuron(combine(parts), highest));
    most = larger(most, highest);
  }
  return shared(known(sum(lines), {0, static_cast<double>(most)}));
}

}  // namespace neuralengine::detail
