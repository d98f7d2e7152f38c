// Intervals that see through a maximum or a remainder, at some cost in time.
//
// Plain intervals take x and clamp(x - 9, 0, 1) for strangers, so x - 10 clamp(x - 9, 0, 1) seems
// to span -10..19 where x is 0..19. But it is a function of one number, the clamp's own sum, and
// its ends and two corners show that it spans 0..9.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "neuralengine/eval/intervals.hpp"

namespace neuralengine::detail {

class TightIntervals {
 public:
  /// For each of the network's values: the inputs, the neurons, then the outputs.
  static std::vector<Interval> of(const Network& network, std::span<const Interval> inputs) {
    const ClampNetwork units = ClampRewriter::rewrite(network, huge);
    TightIntervals finder(units, inputs);
    for (const Unit& unit : units.units) finder.add(unit);
    std::vector<Interval> found;
    found.reserve(units.places.size() + units.outputs);
    for (const std::uint32_t place : units.places) found.push_back(finder.values_[place]);
    found.insert(found.end(), finder.sums_.end() - units.outputs, finder.sums_.end());
    return found;
  }

  /// For the inputs, and then each unit's sum before it is clamped.
  static std::vector<Interval> of_sums(const ClampNetwork& units,
                                       std::span<const Interval> inputs) {
    TightIntervals finder(units, inputs);
    for (const Unit& unit : units.units) finder.add(unit);
    return std::move(finder.sums_);
  }

 private:
  static constexpr double vast = 1e40;              // Past float32; bounds stop growing here.
  static constexpr std::size_t longest_inner = 64;  // which keeps the time linear in the weights

  TightIntervals(const ClampNetwork& network, std::span<const Interval> inputs)
      : network_(network),
        values_(inputs.begin(), inputs.end()),
        sums_(values_),
        weights_(network.inputs + network.units.size()) {}

  [[nodiscard]] double width(std::uint32_t value) const {
    return values_[value].high - values_[value].low;
  }

  void add(const Unit& unit) {
    const SumRange plain = sum_range(network_, unit, values_);
    double step = step_of(unit.bias);
    for (const auto [source, weight] : network_.links_of(unit)) {
      step = smaller(step, step_of(weight) * values_[source].step);
      weights_[source] = weight;
      read_.push_back(source);
    }
    sum_ = {unit.bias, unit.bias, plain.size};
    std::ranges::sort(read_, std::greater());
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (std::size_t i = 0, count = read_.size(); i < count; ++i) take_with_its_sum(read_[i]);
    for (const std::uint32_t source : read_) {
      const double weight = std::exchange(weights_[source], 0);
      sum_.add(weight * values_[source].low, weight * values_[source].high);
    }
    read_.clear();

    const double slack = 1e-12 * sum_.size;  // for the rounding of these very bounds
    Interval sum = {clamped(larger(plain.low, sum_.low - slack), -vast, vast),
                    clamped(smaller(plain.high, sum_.high + slack), -vast, vast),
                    step < finest_step ? 0 : smaller(step, vast)};
    if (sum.step > 0) {
      sum.low = std::ceil(sum.low / sum.step) * sum.step;
      sum.high = std::floor(sum.high / sum.step) * sum.step;
    }
    sums_.push_back(sum);
    values_.push_back({clamped(sum.low, 0.0, unit.cap), clamped(sum.high, 0.0, unit.cap),
                       unit.cap < huge ? smaller(sum.step, step_of(unit.cap)) : sum.step});
  }

  /// Takes weight * clamp(z) + k z out of the sum as one term, if that narrows the whole.
  void take_with_its_sum(std::uint32_t value) {
    const double weight = weights_[value];
    if (value < network_.inputs || weight == 0) return;
    const Unit& unit = network_.units[value - network_.inputs];
    const std::span<const Link> inner = network_.links_of(unit);
    if (inner.empty() || inner.size() > longest_inner) return;
    const Link& main = *std::ranges::max_element(inner, {}, [this](const Link& link) {
      return weights_[link.source] == 0 ? 0 : std::abs(link.weight) * width(link.source);
    });
    const double k = weights_[main.source] / main.weight;
    const Interval& z = sums_[value];
    if (k == 0 || std::abs(k) > vast || z.high - z.low >= vast) return;
    double low = huge;
    double high = -huge;
    for (const double corner : {z.low, 0.0, unit.cap, z.high}) {
      const double at = clamped(corner, z.low, z.high);
      const double term = weight * clamped(at, 0.0, unit.cap) + k * (at - unit.bias);
      low = smaller(low, term);
      high = larger(high, term);
    }
    double gain = std::abs(weight) * width(value) - (high - low);
    for (const auto [source, inner_weight] : inner) {
      gain += (std::abs(weights_[source]) - std::abs(weights_[source] - k * inner_weight)) *
              width(source);
    }
    if (gain <= 0) return;
    sum_.add(low, high);
    sum_.size += std::abs(k) * sum_range(network_, unit, values_).size;
    weights_[value] = 0;
    for (const auto [source, inner_weight] : inner) {
      weights_[source] -= k * inner_weight;
      read_.push_back(source);
    }
  }

  const ClampNetwork& network_;
  std::vector<Interval> values_;
  std::vector<Interval> sums_;  // before they are clamped

  // The sum in hand: what is bounded so far, and the weights that are left.
  SumRange sum_ = {};
  std::vector<double> weights_;
  std::vector<std::uint32_t> read_;
};

}  // namespace neuralengine::detail
