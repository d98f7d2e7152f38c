#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "painter/raster.hpp"
#include "scene3d/level_columns.hpp"
#include "scene3d/span.hpp"

namespace neuralengine {
namespace detail {
namespace {

std::string quoted_character(char character) { return quote({&character, 1}); }

void check_height(char character, double height) {
  if (is_finite(height) && std::abs(height) <= 256 && step_of(height) >= 1.0 / 256) return;
  refuse(concat("the cell ", quoted_character(character), " has a height of ", height, "."),
         "Use multiples of 1/256, from -256 to 256.");
}

/// For each character, the solids of its cells.
std::map<char, std::vector<Span>> spans_by_character(const Level& level) {
  std::map<char, std::vector<Span>> spans;
  for (int row = 0; row < level.rows(); ++row) {
    for (int column = 0; column < level.columns(); ++column) {
      const auto add = [&](double low, double high) {
        spans[level.character(column, row)].push_back(
            {{in_grains(column), in_grains(low), in_grains(row)},
             {in_grains(column + 1), in_grains(high), in_grains(row + 1)}});
      };
      const LevelCell& cell = level.cell(column, row);
      add(level.heights().min, cell.floor);
      if (cell.ceiling) add(*cell.ceiling, level.heights().max);
    }
  }
  return spans;
}

Box box_from(const Span& span) {
  const auto corner = [](const std::array<std::int64_t, 3>& at) {
    return Point3{from_grains(at[0]), from_grains(at[1]), from_grains(at[2])};
  };
  return {corner(span.low), corner(span.high)};
}

}  // namespace

std::vector<LevelColumn> columns_of(const Level& level) {
  std::map<char, std::vector<Span>> spans = spans_by_character(level);
  std::vector<LevelColumn> columns;
  for (const auto& [character, cell] : level.key()) {
    for (const Span& span : merged(spans[character])) columns.push_back({box_from(span), &cell});
  }
  return columns;
}

std::vector<Box> solids_of(const Level& level) {
  std::vector<Span> all;
  for (const auto& [character, spans] : spans_by_character(level))
    all.insert(all.end(), spans.begin(), spans.end());
  std::vector<Box> boxes;
  for (const Span& span : merged(all)) boxes.push_back(box_from(span));
  return boxes;
}

std::vector<std::pair<Box, Bit>> columns_near(const Level& level, const Box& box, double reach_x,
                                              double reach_z) {
  const auto cells_across = [](const Signal& size, double reach) {
    return static_cast<int>(std::ceil(smaller(size.range().max + 2 * reach, 1e3))) + 1;
  };
  const int across = cells_across(box.max.x - box.min.x, reach_x);
  const int down = cells_across(box.max.z - box.min.z, reach_z);
  if (across * down > 256) {
    refuse(concat("in a tick, this body can reach ", across, " x ", down, " cells of the level."),
           "A cell is 1 wide. Make the body smaller, or clamp its stride.");
  }
  // Cells of equal heights are one kind. Kind 0 is all that lies outside.
  const auto [bottom, top] = level.heights();
  std::vector<std::pair<double, double>> kinds = {{bottom, top}};
  Plane2D plan = {level.columns(), {}};
  for (int i = 0; i < level.columns() * level.rows(); ++i) {
    const LevelCell& cell = level.cell(i % level.columns(), i / level.columns());
    const std::pair<double, double> heights = {cell.floor, cell.ceiling.value_or(top)};
    plan.values.push_back(static_cast<int>(std::ranges::find(kinds, heights) - kinds.begin()));
    if (plan.values.back() == std::ssize(kinds)) kinds.push_back(heights);
  }
  const Signal left = shared(floor(box.min.x - reach_x));
  const Signal back = shared(floor(box.min.z - reach_z));
  std::vector<std::pair<Box, Bit>> columns;
  for (int i = 0; i < across * down; ++i) {
    const Point cell = {left + i % across, back + i / across};
    const Signal kind = Raster(cell, {1, 1}).value({{true, plan}});
    const Signal floor = shared(lookup(kinds | std::views::keys, kind));
    const Signal ceiling = shared(lookup(kinds | std::views::values, kind));
    const auto column = [&](const Signal& low, const Signal& high) {
      columns.emplace_back(Box{{cell.x, low, cell.y}, {cell.x + 1, high, cell.y + 1}}, low < high);
    };
    column(bottom, floor);
    column(ceiling, top);
  }
  return columns;
}

}  // namespace detail

using detail::refuse;
using strings::concat;

Level::Level(std::vector<std::string> rows, LevelKey key, const Where& where)
    : rows_(std::move(rows)), key_(std::move(key)) {
  const detail::Site site(where);
  std::string known;
  for (const auto& [character, cell] : key_) {
    if (known.find(character) != std::string::npos) {
      refuse(concat("the key gives ", detail::quoted_character(character), " a second meaning."),
             "Give each character one cell.");
    }
    known += character;
    const double top = cell.ceiling.value_or(cell.floor);
    detail::check_height(character, cell.floor);
    detail::check_height(character, top);
    if (top < cell.floor) {
      refuse(concat("the cell ", detail::quoted_character(character),
                    " has its ceiling below its floor."),
             "Both are heights in the world, and not distances from one another.");
    }
    heights_ = hull(heights_, {cell.floor - 1.0, top + 1});
  }
  const std::size_t width = rows_.empty() ? 0 : rows_[0].size();
  if (width == 0 || detail::larger(width, rows_.size()) > longest_side) {
    refuse(concat("this level is ", width, " x ", rows_.size(), " cells."),
           concat("Make each side from 1 to ", longest_side, "."));
  }
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (const std::size_t column = rows_[row].find_first_not_of(known);
        column != std::string::npos) {
      refuse(concat("row ", row, ", column ", column, " of this level is ",
                    detail::quoted_character(rows_[row][column]), ", which is not in the key."),
             "Add a cell for it. Rows and columns count from 0.");
    }
    if (rows_[row].size() != width) {
      refuse(concat("row ", row, " of this level has ", rows_[row].size(),
                    " characters, and row 0 has ", width, "."),
             "Make the rows equally long.");
    }
  }
}

char Level::character(int column, int row, const Where& where) const {
  if (column < 0 || column >= columns() || row < 0 || row >= rows()) {
    refuse(concat("column ", column, ", row ", row, " is outside this level of ", columns(), " x ",
                  rows(), "."),
           "Rows and columns count from 0.", where);
  }
  return rows_[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
}

const LevelCell& Level::cell(int column, int row, const Where& where) const {
  return std::ranges::find(key_, character(column, row, where), &LevelKey::value_type::first)
      ->second;
}

std::array<Constant, 3> Level::place(int column, int row, double raised, const Where& where) const {
  return {column + 0.5, cell(column, row, where).floor + raised, row + 0.5};
}

std::vector<Point3> Level::find(char wanted) const {
  std::vector<Point3> found;
  for (int row = 0; row < rows(); ++row) {
    for (int column = 0; column < columns(); ++column) {
      if (character(column, row) != wanted) continue;
      const auto [x, y, z] = place(column, row, 0);
      found.push_back({x, y, z});
    }
  }
  return found;
}

}  // namespace neuralengine
