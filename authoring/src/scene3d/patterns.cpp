// Each line of a pattern is one test, as the edge of a face is, so the renderer keeps only the
// lines that cross a tile. A long face is first divided into blocks, which share their lines.
#include "scene3d/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "circuits/arithmetic.hpp"
#include "painter/layers.hpp"

namespace neuralengine {
namespace detail {
namespace {

constexpr std::size_t most_bands = 64;
constexpr double most_lines = 32;
constexpr double lines_in_a_block = 16;

/// From here on, the point is in that column, or that row.
struct Band {
  Signal reached;
  std::size_t number;
};

/// Takes away whole blocks, by long division.
Coordinate within_block(Coordinate at, double block) {
  Range all = {1, 0};
  for (const Range stretch : at.stretches) all = hull(all, stretch);
  const double first = std::floor(all.min / block);
  at.over = at.over - at.under * (first * block);
  for (int bit = bits_for(std::ceil(all.max / block) - first - 1); bit-- > 0;) {
    const Wide part = at.under * std::ldexp(block, bit);
    at.over = at.over - part.times((at.over - part).above_zero_or(at.tie));
  }
  at.stretches = {{0, block}};
  return at;
}

/// Where each band starts that a stretch meets.
std::map<double, std::size_t> starts_of(const std::vector<double>& sizes, double period,
                                        const std::vector<Range>& stretches) {
  std::map<double, std::size_t> starts;
  for (const Range stretch : stretches) {
    double start = period * std::floor(stretch.min / period);
    for (std::size_t i = 0; start < stretch.max; i = (i + 1) % sizes.size()) {
      if (start + sizes[i] > stretch.min) starts[start] = i;
      start += sizes[i];
    }
  }
  return starts;
}

std::vector<Band> bands_of(const std::vector<double>& sizes, Coordinate at) {
  if (sizes.size() == 1) return {{1, 0}};
  const double period = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  const auto count = static_cast<double>(sizes.size());
  std::ranges::sort(at.stretches, {}, &Range::min);
  double length = 0;
  double end = -huge;
  for (const Range stretch : at.stretches) {
    length += larger(stretch.max - larger(stretch.min, end), 0.0);
    end = larger(end, stretch.max);
  }
  if (length / period * count > most_lines)
    at = within_block(at, period * std::ceil(lines_in_a_block / count));

  // The two sides of a joint are so close that they share all but their last neurons.
  const double joint = std::ranges::min(sizes);
  const double near = joint * (at.under.range().size() + at.under.step());
  std::vector<Band> bands;
  std::optional<std::pair<double, Wide>> latest;
  for (const auto& [start, number] : starts_of(sizes, period, at.stretches)) {
    if (!latest || start - latest->first > joint) {
      const Wide past = at.over - at.under * start;
      latest.emplace(start, sizes[number] == joint && 4 * joint <= period / count
                                ? past.saturated(near)
                                : past);
    }
    const Wide past = latest->second - at.under * (start - latest->first);
    bands.push_back({bands.empty() ? 1 : past.above_zero_or(at.tie), number});
  }
  return bands;
}

/// The value of the band that the point is in; and the most that intervals allow it.
std::pair<Signal, double> value_in(const std::vector<Band>& bands, std::span<const int> values) {
  std::vector<Scaled> changes;
  double rises = 0;
  int before = 0;
  for (const auto& [reached, number] : bands) {
    const int change = values[number] - std::exchange(before, values[number]);
    changes.push_back({reached, 1.0 * change});
    rises += larger(change, 0);
  }
  return {combine(changes), rises};
}

}  // namespace

Signal eighths_of(const Pattern& pattern, const Signal& shows, const Coordinate& across,
                  const Coordinate& up) {
  const std::vector<Band> columns = bands_of(pattern.columns, across);
  const std::vector<Band> rows = bands_of(pattern.rows, up);
  // Equal rows share a neuron: it has the row's value, and is shut unless the point is in one.
  std::map<std::vector<int>, std::vector<int>> rows_by_values;
  for (std::size_t row = 0; row < pattern.rows.size(); ++row) {
    const auto values =
        std::span(pattern.eighths).subspan(row * pattern.columns.size(), pattern.columns.size());
    std::vector<int>& is_one = rows_by_values[{values.begin(), values.end()}];
    is_one.resize(pattern.rows.size());
    is_one[row] = 1;
  }
  std::vector<Scaled> kinds;
  for (const auto& [values, is_one] : rows_by_values) {
    const auto [value, most] = value_in(columns, values);
    const auto [is_in_row, most_in_row] = value_in(rows, is_one);
    kinds.push_back({neuron(
        combine(
            {{value}, {is_in_row, most}, {shows, most * most_in_row}, {-most, most_in_row + 1}}),
        std::ranges::max(values))});
  }
  return known(combine(kinds), {0, 8});
}

void check_material(const Material& material) {
  check_color(material.color);
  if (!material.pattern) return;
  const auto& [columns, rows, eighths, color] = *material.pattern;
  check_color(color);
  for (const std::vector<double>* sizes : {&columns, &rows}) {
    if (sizes->empty() || sizes->size() > most_bands) {
      refuse(concat("this pattern has ", columns.size(), " columns and ", rows.size(), " rows."),
             concat("Give it from 1 to ", most_bands, " of each."));
    }
    for (const double size : *sizes) {
      if (is_finite(size) && size > 0 && size <= 65'536 && step_of(size) >= 1.0 / 256) continue;
      refuse(concat("a column or a row of this pattern is ", size, " wide."),
             "Use multiples of 1/256 that are above 0. A joint must be narrower than a tile, or "
             "than half a brick.");
    }
  }
  if (eighths.size() != columns.size() * rows.size() || std::ranges::min(eighths) < 0 ||
      std::ranges::max(eighths) > 8) {
    refuse(concat("this pattern has ", columns.size() * rows.size(), " rectangles, and ",
                  eighths.size(), " eighths for them."),
           "Give each rectangle a number in 0..8.");
  }
}

namespace {

Pattern checked(const Pattern& pattern, const Where& where) {
  const Site site(where);
  check_material({0, pattern});
  return pattern;
}

}  // namespace
}  // namespace detail

Pattern Pattern::bricks(double width, double height, double joint, const Color& color,
                        const Where& where) {
  const double half = width / 2 - joint;
  return detail::checked({{joint, half, joint, half, joint, half, joint, half},
                          {joint, height - joint, joint, height - joint},
                          {8, 8, 8, 8, 8, 8, 8, 8,  //
                           8, 0, 0, 0, 8, 2, 2, 2,  //
                           8, 8, 8, 8, 8, 8, 8, 8,  //
                           1, 1, 8, 0, 0, 0, 8, 1},
                          color},
                         where);
}

Pattern Pattern::tiles(double size, double joint, const Color& color, const Where& where) {
  const std::vector<double> sizes = {joint, size - joint, joint, size - joint};
  return detail::checked({sizes, sizes, {8, 8, 8, 8, 8, 0, 8, 1, 8, 8, 8, 8, 8, 2, 8, 0}, color},
                         where);
}

Pattern Pattern::stripes(double width, const Color& color, const Where& where) {
  return detail::checked({{width, width}, {1}, {0, 8}, color}, where);
}

Pattern Pattern::checks(double size, const Color& color, const Where& where) {
  return detail::checked({{size, size}, {size, size}, {0, 8, 8, 0}, color}, where);
}

}  // namespace neuralengine
