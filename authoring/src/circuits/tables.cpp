// Functions given point by point: tables, lists of signals, and splines.
#include <algorithm>
#include <cmath>

#include "circuits/logic.hpp"

namespace neuralengine {
namespace {

using detail::Scaled;
using detail::Site;

using detail::rounded;

void check_knots(const std::vector<Knot>& knots) {
  if (knots.empty()) detail::refuse("this spline has no knots.", "Give it at least one.");
  for (const Knot& knot : knots) {
    if (!detail::is_finite(double{knot.x}) || !detail::is_finite(double{knot.y}))
      detail::refuse("a knot of this spline is not finite.", "Check how it is worked out.");
  }
  for (std::size_t i = 1; i < knots.size(); ++i) {
    if (knots[i].x > knots[i - 1].x) continue;
    detail::refuse(strings::concat("knot ", i, " of this spline has x = ", double{knots[i].x},
                                   ", after ", double{knots[i - 1].x}, "."),
                   "List the knots from left to right.");
  }
}

double height_at(const std::vector<Knot>& knots, double x) {
  const auto after =
      std::ranges::upper_bound(knots, x, {}, [](const Knot& knot) { return double{knot.x}; });
  if (after == knots.begin() || after == knots.end())
    return (after == knots.end() ? knots.back() : knots[0]).y;
  const Knot& before = after[-1];
  return before.y + (after->y - before.y) * ((x - before.x) / (after->x - before.x));
}

/// The same curve at every multiple of `step`: a knot between two of them becomes a knot at each.
std::vector<Knot> on_lattice(const std::vector<Knot>& knots, double step) {
  std::vector<Knot> moved;
  for (const Knot& knot : knots) {
    const double steps = double{knot.x} / step;
    for (const double x : {std::floor(steps) * step, std::ceil(steps) * step}) {
      if (moved.empty() || x > moved.back().x) moved.push_back({x, height_at(knots, x)});
    }
  }
  return moved;
}

/// The range of a long sum of pieces takes a certificate far more to show than it takes a clamp.
Signal checkable(const Signal& x) {
  constexpr std::size_t most_unclamped = 4;
  const detail::Measure& parts = x.form()->parts;
  const bool is_plain = x.range().contains(parts.range) || detail::length_of(x) <= most_unclamped;
  return is_plain || parts.reads_pixel ? x : detail::in_a_clamp(x);
}

}  // namespace

// Straight lines between the entries take one neuron for each change of slope. Their parts grow
// with the square of the length, so a long or rough table takes a step for each change of value.
Signal lookup(const Table& table, const Operand& index) {
  const Site site(index.where);
  const auto size = static_cast<double>(table.values.size());
  const Signal at = detail::shared(clamp(floor(index), -1, size));
  const auto entry = [&](int i) {
    return i < 0 || i >= size ? 0 : table.values[static_cast<std::size_t>(i)];
  };
  const int first = static_cast<int>(at.range().min);
  const int last = static_cast<int>(at.range().max);
  Range range = {entry(first), entry(first)};
  double step = Signal(entry(first)).step();
  std::vector<Scaled> bends = {{entry(first)}};
  std::vector<Scaled> steps = bends;
  for (int i = first; i < last; ++i) {
    const double rise = entry(i + 1) - entry(i);
    const double bend = rise - (i == first ? 0 : entry(i) - entry(i - 1));
    range = hull(range, {entry(i + 1), entry(i + 1)});
    step = detail::smaller(step, Signal(entry(i + 1)).step());
    if (bend != 0) bends.push_back({relu(at - i), bend});
    if (rise != 0) steps.push_back({at > i, rise});
  }
  const Signal by_bends = detail::combine(bends);
  const bool use_bends = bends.size() <= 2 * steps.size() && !at.form()->parts.reads_pixel &&
                         by_bends.form()->parts.size <= detail::float_exact_steps / 4 * step;
  return checkable(detail::known(use_bends ? by_bends : detail::combine(steps), range));
}

Signal tabulate(const Operand& x, const std::function<double(double)>& function, double step) {
  const Site site(x.where);
  detail::check_step(step);
  constexpr double most_entries = 65'536;
  const double last = x.range().width() / x.step();
  if (last >= most_entries) {
    detail::refuse(
        strings::concat("a table over ", detail::describe(x), " would have over 65,536 entries."),
        "Narrow it, or round it to a coarser step.");
  }
  std::vector<double> table;
  for (int i = 0; i <= last; ++i) {
    const double at = x.range().min + i * x.step();
    if (detail::is_finite(table.emplace_back(step * std::floor(function(at) / step + 0.5))))
      continue;
    detail::refuse(strings::concat("this function has no finite value at ", at, "."),
                   "Clamp the signal to where it has one.");
  }
  return lookup(table, x.is_constant() ? 0 : (x - x.range().min) / x.step());
}

Signal tabulate(const Operand& x, const std::function<double(double)>& function) {
  Range values = {1, 0};
  double worst = 0;
  const auto noting = [&](double at) {
    const double value = function(at);
    values = hull(values, {value, value});
    worst = detail::larger(worst, std::abs(value - std::round(value)));
    return value;
  };
  const Signal result = tabulate(x, noting, 1);
  if (!x.is_constant() && worst > values.width() / 8) {
    x.form()->graph->remarks[detail::line_of(x.where)] = detail::at_line(
        x.where, "note: this function is rounded to whole numbers, which leaves little of it.",
        "Give tabulate a step, such as 1.0 / 256; or 1, if that is meant.");
  }
  return result;
}

// [i == k] is R(i - k + 1) - 2 R(i - k) + R(i - k - 1), and neighbours share those: one neuron
// each. But the three are large and must cancel, which float32 and the renderer's bounds allow only
// so far.
std::vector<std::pair<std::size_t, Bit>> detail::positions(const Signal& index, std::size_t count,
                                                           double stake) {
  const Range range = overlap(index.range(), {0, static_cast<double>(count) - 1});
  const bool by_ramps = !index.form()->parts.reads_pixel && range.width() > 4 &&
                        4 * index.range().width() * stake <= float_exact_steps / 16;
  const Signal i = by_ramps ? shared(index) : index;
  std::vector<std::pair<std::size_t, Bit>> found;
  for (auto k = static_cast<std::int64_t>(range.min); k <= static_cast<std::int64_t>(range.max);
       ++k) {
    if (!by_ramps) {
      found.emplace_back(k, i == k);
      continue;
    }
    const Signal past = relu(i - k);
    found.emplace_back(
        k, plain_bit(known(relu(i - k + 1) - 2 * past + relu(i - k - 1), {0, 1}, past)));
  }
  return found;
}

Signal pick(const std::vector<Signal>& items, const Operand& index) {
  const Site site(index.where);
  const Signal at = floor(index);
  Range all;
  double step = detail::huge;
  double lows = 0;  // A gate adds its operand's low end, times the bit, to the result.
  for (const Signal& item : items) {
    all = hull(all, item.range());
    step = detail::smaller(step, item.step());
    if (item.is_constant() || item.range().min < 0) lows += std::abs(item.range().min);
  }
  const auto last = static_cast<double>(items.size()) - 1;
  Range range = Range{0, last}.contains(at.range()) ? Range{1, 0} : Range{0, 0};
  std::vector<Scaled> parts;
  for (const auto& [i, chosen] : detail::positions(at, items.size(), (all.width() + lows) / step)) {
    parts.push_back({detail::gate(chosen, items[i])});
    range = hull(range, items[i].range());
  }
  return checkable(detail::known(detail::combine(parts), range));
}

// The sum of slope * clamp(x - start, 0, length) over the pieces: every part stays small.
Signal spline(const std::vector<Knot>& given, const Operand& x) {
  const Site site(x.where);
  check_knots(given);
  constexpr double position_step = 1.0 / 16;
  const std::vector<Knot> knots = on_lattice(given, detail::smaller(x.step(), position_step));
  constexpr double tolerance = 0.25;
  // A finer slope would leave too little of float32 for a hillside's worth of pieces.
  const double slope_step = 1.0 / 1024 / detail::clamped(x.step(), position_step, 1.0);
  Knot reached = {knots[0].x, rounded(knots[0].y, position_step)};
  Range range = {reached.y, reached.y};
  std::vector<Scaled> parts = {{reached.y}};
  for (std::size_t i = 1; i < knots.size(); ++i) {
    const double end = knots[i].x;
    const double true_slope = (knots[i].y - knots[i - 1].y) / (knots[i].x - knots[i - 1].x);
    while (reached.x < end) {
      // Where a rounded slope would drift too far, go part of the way and aim again.
      double length = end - reached.x;
      const auto miss = [&](double slope) {
        return knots[i].y - true_slope * (end - reached.x - length) - reached.y - slope * length;
      };
      if (std::abs(miss(rounded(miss(0) / length, slope_step))) > tolerance)
        length = 2 * tolerance / slope_step;
      const double slope = rounded(miss(0) / length, slope_step);
      parts.push_back({clamp(x - reached.x, 0, length), slope});
      reached = {reached.x + length, reached.y + slope * length};
      range = hull(range, {reached.y, reached.y});
    }
  }
  return detail::known(detail::combine(parts), range);
}

std::vector<Knot> smooth(const std::vector<Knot>& knots, int pieces_each) {
  check_knots(knots);
  const auto slope_at = [&](std::size_t i) {
    if (i == 0 || i + 1 == knots.size()) return 0.0;
    return (knots[i + 1].y - knots[i - 1].y) / (knots[i + 1].x - knots[i - 1].x);
  };
  std::vector<Knot> curve = {knots[0]};
  for (std::size_t i = 0; i + 1 < knots.size(); ++i) {
    const double length = knots[i + 1].x - knots[i].x;
    for (int piece = 1; piece < pieces_each; ++piece) {
      const double t = static_cast<double>(piece) / pieces_each;
      const double y = knots[i].y + (knots[i + 1].y - knots[i].y) * t * t * (3 - 2 * t) +
                       length * t * (1 - t) * (slope_at(i) * (1 - t) - slope_at(i + 1) * t);
      curve.push_back({knots[i].x + length * t, y});
    }
    curve.push_back(knots[i + 1]);
  }
  return curve;
}

}  // namespace neuralengine
