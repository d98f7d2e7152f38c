#include "platforms.hpp"

namespace learned_parkour {
namespace {

using neuralengine::learning::Rng;

/// A rectangle, one thick, about the origin.
std::vector<Cell> slab(int width, int depth) {
  std::vector<Cell> cells(width * depth);
  for (int i = 0; i < width * depth; ++i)
    cells[i] = {i / depth - width / 2, 0, i % depth - depth / 2};
  return cells;
}

std::vector<Cell> random_slab(int shortest, int longest, Rng& rng) {
  const int width = rng.between(shortest, longest);
  return slab(width, rng.between(shortest, longest));
}

/// About the origin, and facing one way.
std::vector<Cell> outline(Shape shape, Rng& rng) {
  if (shape == Shape::single) return slab(1, 1);
  if (shape == Shape::oblong) return random_slab(1, 7, rng);
  std::vector<Cell> cells = random_slab(shape == Shape::thick ? 1 : 3, 6, rng);
  if (shape == Shape::thick) {
    const std::size_t below = cells.size() * rng.between(1, 2);
    for (std::size_t i = 0, area = cells.size(); i < below; ++i)
      cells.push_back({cells[i][0], -1 - static_cast<int>(i / area), cells[i][2]});
  } else if (shape == Shape::ell) {
    std::erase_if(cells, [](const Cell& cell) { return cell[0] > 0 && cell[2] > 0; });
  } else if (shape == Shape::steps) {
    const int tread = rng.between(1, 2);
    const bool is_filled = rng.chance(0.5);
    for (Cell& cell : cells) cell[1] = (cell[0] + 4) / tread - 4 / tread;
    for (std::size_t i = 0, area = cells.size(); is_filled && i < area; ++i) {
      for (int y = cells[0][1]; y < cells[i][1]; ++y)
        cells.push_back({cells[i][0], y, cells[i][2]});
    }
  } else if (shape == Shape::ring) {
    const int hole = rng.between(1, 2);
    cells = slab(hole + 2, hole + 2);
    for (Cell& cell : cells) cell[0] += (hole + 2) / 2;
    std::erase_if(cells, [&](const Cell& cell) {
      return cell[0] > 0 && cell[0] <= hole && cell[2] <= 0 && cell[2] > -hole;
    });
  } else {
    std::erase_if(cells, [&](const Cell& cell) { return cell != Cell{} && rng.chance(0.25); });
  }
  return cells;
}

std::vector<Cell> moved_to(const Cell& middle, std::vector<Cell> cells) {
  for (Cell& cell : cells) cell = {middle[0] + cell[0], middle[1] + cell[1], middle[2] + cell[2]};
  return cells;
}

}  // namespace

std::vector<Cell> square_platform(const Cell& middle, int size) {
  return moved_to(middle, slab(size, size));
}

std::vector<Cell> random_platform(const Cell& middle, Shape shape, Rng& rng) {
  if (shape == Shape::mixed) shape = static_cast<Shape>(rng.below(static_cast<int>(Shape::mixed)));
  if (shape == Shape::square) return square_platform(middle, rng.between(3, 5));
  std::vector<Cell> cells = outline(shape, rng);
  for (int quarter_turns = rng.below(4); quarter_turns > 0; --quarter_turns) {
    for (Cell& cell : cells) cell = {-cell[2], cell[1], cell[0]};
  }
  return moved_to(middle, cells);
}

}  // namespace learned_parkour
