// Halves the cell that would show the picture worst, again and again, and covers each with a
// Gaussian.
#include <cmath>

#include "layers.hpp"

namespace neuralengine::lucid {
namespace {

/// How much the picture changes from pixel to pixel, across and down, summed over any cell at once.
class Variation {
 public:
  Variation(const Relief& relief, const IsFine& is_fine)
      : sums_(relief.color.width + 1, relief.color.height + 1, Eigen::Vector2d::Zero()) {
    relief.color.for_each([&](int x, int y) {
      const float fineness = is_fine(Eigen::Vector2i(x, y).cast<float>()) ? fine_weight : 0;
      const auto change = [&](int dx, int dy) {
        const float here = relief.parallax(x, y);
        const float bend = relief.parallax.clamped(x + dx, y + dy) - 2 * here +
                           relief.parallax.clamped(x - dx, y - dy);
        return (relief.color.clamped(x + dx, y + dy) - relief.color(x, y)).squaredNorm() +
               edge_weight * std::min(bend * bend / (edge_parallax * edge_parallax), 1.0F) +
               fineness;
      };
      sums_(x + 1, y + 1) = Eigen::Vector2d(change(1, 0), change(0, 1)) + sums_(x, y + 1) +
                            sums_(x + 1, y) - sums_(x, y);
    });
  }

  /// What one colour for the cell gets wrong, across and down. A Gaussian spills over its cell, so
  /// the surroundings count too, and no large one lies beside fine detail.
  [[nodiscard]] Eigen::Vector2d error_of(const Cell& cell) const {
    Cell around = cell.grown(cell.width() * 3 / 4, cell.height() * 3 / 4);
    around.left -= 1;  // A change is kept at the first of its two pixels.
    around.top -= 1;
    around = around.within(sums_.width - 1, sums_.height - 1);
    const Eigen::Vector2d sum = sums_(around.right, around.bottom) -
                                sums_(around.left, around.bottom) -
                                sums_(around.right, around.top) + sums_(around.left, around.top);
    const Eigen::Array2d size(cell.width(), cell.height());
    return (sum.array() / around.area() + calm) * cell.area() * (size.square() - 1);
  }

 private:
  // What counts as a squared change of colour: an edge of depth; a pixel that is to be fine; and
  // any pixel, so that even a plain area's cells stay moderate.
  static constexpr float edge_weight = 0.02F;
  static constexpr float fine_weight = 2e-4F;
  static constexpr double calm = 1e-6;

  Grid<Eigen::Vector2d> sums_;
};

std::vector<Cell> cells_of(const Relief& relief, std::size_t count, const IsFine& is_fine) {
  constexpr double negligible = 0.02;
  constexpr double ranks_an_octave = 8;
  const Variation variation(relief, is_fine);
  // A cell waits with those of about its error, which takes less time than a heap's exact order.
  struct Waiting {
    std::uint32_t index;
    bool is_cut_across;
  };
  std::vector<std::vector<Waiting>> ranks(1'024);
  std::size_t worst = ranks.size() - 1;
  std::vector<Cell> cells = {{0, 0, relief.color.width, relief.color.height}};
  const auto enter = [&](std::size_t index) {
    const Eigen::Vector2d error = variation.error_of(cells[index]);
    if (!(error.maxCoeff() > negligible)) return;
    const auto rank =
        static_cast<std::size_t>(ranks_an_octave * std::log2(error.maxCoeff() / negligible));
    ranks[std::min(rank, worst)].push_back(
        {static_cast<std::uint32_t>(index), error.x() >= error.y()});
  };
  for (enter(0); cells.size() < count && (worst > 0 || !ranks[0].empty());) {
    if (ranks[worst].empty()) {
      --worst;
      continue;
    }
    const auto [index, is_cut_across] = ranks[worst].back();
    ranks[worst].pop_back();
    Cell& first = cells[index];
    Cell second = first;
    if (is_cut_across)
      first.right = second.left = first.left + first.width() / 2;
    else
      first.bottom = second.top = first.top + first.height() / 2;
    cells.push_back(second);
    enter(index);
    enter(cells.size() - 1);
  }
  std::ranges::sort(cells, {}, [](const Cell& cell) { return std::pair(cell.top, cell.left); });
  return cells;
}

/// The gentler of the steps to either side, so that an edge is never taken for a slope.
float slope_at(const Grid<float>& parallax, int x, int y, int dx, int dy) {
  const auto steps = static_cast<float>(dx + dy);
  const float before = (parallax(x, y) - parallax.clamped(x - dx, y - dy)) / steps;
  const float after = (parallax.clamped(x + dx, y + dy) - parallax(x, y)) / steps;
  const float gentler = std::abs(before) < std::abs(after) ? before : after;
  return before * after > 0 && std::abs(gentler) < edge_parallax ? gentler : 0;
}

}  // namespace

std::vector<Gaussian> visible_layer(const Relief& relief, std::size_t count,
                                    const IsFine& is_fine) {
  const std::vector<Cell> cells = cells_of(relief, count, is_fine);
  std::vector<Gaussian> layer(cells.size());
  std::ranges::transform(cells, layer.begin(), [&](const Cell& cell) {
    const int x = cell.left + cell.width() / 2;
    const int y = cell.top + cell.height() / 2;
    const Vector2f slope(slope_at(relief.parallax, x, y, (cell.width() + 1) / 2, 0),
                         slope_at(relief.parallax, x, y, 0, (cell.height() + 1) / 2));
    const Vector2f to_centre(cell.width() % 2 == 0 ? -0.5F : 0, cell.height() % 2 == 0 ? -0.5F : 0);
    const float parallax = relief.parallax(x, y);
    Vector3f sum = Vector3f::Zero();
    cell.for_each([&](int column, int row) { sum += relief.color(column, row); });
    return relief.cover(cell, std::max(parallax + slope.dot(to_centre), parallax / 2), slope,
                        relief.unmixed_color(x, y).value_or(sum / cell.area()));
  });
  return layer;
}

}  // namespace neuralengine::lucid
