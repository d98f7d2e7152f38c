// Whether float32 may stand in for the reference's double. Every exporter asks float32_fit.
//
// A sum on a lattice must be exact: its parts add up to at most 2^24 steps. A sum on none, as in a
// trained network, may round, and the worst case of all such rounding is carried to the outputs.
#pragma once

#include <cmath>
#include <map>
#include <span>
#include <vector>

#include "neuralengine/check/check.hpp"
#include "neuralengine/eval/tight_intervals.hpp"

namespace neuralengine {

/// How near a network's outputs in float32 are sure to be to the reference's, from worst to best.
enum class Float32Fit : std::uint8_t {
  unknown,         ///< It may give anything.
  within_a_level,  ///< A colour is off by under 1, and any other output by 1/255 of its range.
  exact,           ///< The reference's result, in any order of summation.
};

/// As `info` writes them, in the order of Float32Fit.
inline constexpr std::array<std::string_view, 3> float32_fit_names = {"unknown", "within a level",
                                                                      "exact"};

namespace detail {

/// A picture's coordinates are clamped to their range, whose ends need not be on the lattice.
/// An unbounded input of a function is taken to be normalised, as trained networks' are.
inline std::vector<Interval> input_intervals(const Network& network) {
  std::vector<Interval> intervals;
  for (const Input& input : network.inputs()) {
    Interval& interval = intervals.emplace_back(interval_of(input));
    if (network.kind() == NetworkKind::picture) {
      interval.step = smaller(interval.step, smaller(step_of(input.min), step_of(input.max)));
    } else if (!input.is_bounded() && interval.step == 0) {
      interval.low = larger<double>(input.min, input.initial - 1.0);
      interval.high = smaller<double>(input.max, input.initial + 1.0);
    }
  }
  return intervals;
}

/// Bounds the rounding over the box of all inputs, and where that is too coarse, over its halves.
class RoundingBound {
 public:
  explicit RoundingBound(const Network& network)
      : network_(network),
        inputs_(network.inputs().size()),
        states_(network.kind() == NetworkKind::rules ? count_states(network.spec()) : 0),
        anywhere_(TightIntervals::of(network, input_intervals(network))),
        in_box_(anywhere_),
        errors_(anywhere_.size()),
        influences_(inputs_) {
    for (std::size_t value = inputs_; value < anywhere_.size(); ++value) {
      for (const auto [source, weight] : network.sum_of(value).weights) {
        if (source < inputs_) influences_[source] += std::abs(weight);
      }
    }
  }

  bool is_within_a_level(int halvings_left = 40) {
    if (fits_in_box()) return true;
    if (halvings_left == 0 || work_ > most_work || inputs_ == 0) return false;
    Interval& side = in_box_[widest_input()];
    const Interval both = side;
    side.high = (both.low + both.high) / 2;
    bool fits = is_within_a_level(halvings_left - 1);
    side = {side.high, both.high, both.step};
    fits = fits && is_within_a_level(halvings_left - 1);
    side = both;
    return fits;
  }

 private:
  static constexpr std::size_t most_work = 50'000'000;  // weights visited

  [[nodiscard]] std::size_t widest_input() const {
    const auto reach = [this](std::size_t input) {
      return influences_[input] * (in_box_[input].high - in_box_[input].low);
    };
    std::size_t widest = 0;
    for (std::size_t input = 1; input < inputs_; ++input) {
      if (reach(input) > reach(widest)) widest = input;
    }
    return widest;
  }

  void bound(std::size_t value) {
    const Sum sum = network_.sum_of(value);
    SumRange range = {sum.bias, sum.bias, std::abs(sum.bias)};
    double step = step_of(sum.bias);
    double error = 0;
    for (const auto [source, weight] : sum.weights) {
      range.add(weight * in_box_[source].low, weight * in_box_[source].high);
      step = smaller(step, step_of(weight) * in_box_[source].step);
      error += std::abs(weight) * errors_[source];
    }
    if (step < finest_step) {
      step = 0;
      const double roundoff = static_cast<double>(sum.weights.size() + 1) / float_exact_steps;
      error += roundoff * (1 + 2 * roundoff) * (range.size + error) + FLT_MIN;
    }
    if (range.size > FLT_MAX || (step > 0 && range.size > float_exact_steps * step)) error = huge;
    const bool stays_off = value < network_.value_count() && range.high + error <= 0;
    errors_[value] = stays_off ? 0 : smaller(error, huge);
    const Interval& known = anywhere_[value];
    in_box_[value] = {clamped(range.low, known.low, known.high),
                      clamped(range.high, known.low, known.high), smaller(step, huge)};
  }

  bool fits_in_box() {
    work_ += network_.weight_count() + anywhere_.size();
    for (std::size_t value = inputs_; value < in_box_.size(); ++value) bound(value);
    for (std::size_t i = 0; i < network_.outputs().size(); ++i) {
      const std::size_t value = network_.value_count() + i;
      if (errors_[value] == 0) continue;
      const double level = network_.kind() == NetworkKind::picture
                               ? 1
                               : larger(-anywhere_[value].low, anywhere_[value].high) / 255;
      const bool must_keep_to_steps = i < states_ && network_.inputs()[i].step > 0;
      if (must_keep_to_steps || errors_[value] >= level) return false;
    }
    return true;
  }

  const Network& network_;
  std::size_t inputs_;
  std::size_t states_;
  std::vector<Interval> anywhere_;  // of each value: the inputs, the neurons, then the outputs
  std::vector<Interval> in_box_;
  std::vector<double> errors_;
  std::vector<double> influences_;  // of each input, on the sums that read it
  std::size_t work_ = 0;
};

/// The rows from a picture's colour head on, as a picture of their own. Its inputs are the exact
/// values that those read, with the bounds that the check has shown for them.
inline Network head_of(const Network& picture) {
  Checker checker(picture);
  checker.run();
  const std::size_t first = smaller(checker.passed(), picture.value_count());
  const std::size_t end = picture.value_count() + picture.outputs().size();
  NetworkSpec spec;
  spec.kind = NetworkKind::picture;
  std::map<std::uint32_t, std::uint32_t> places;
  for (std::size_t row = first; row < end; ++row) {
    for (const Weight& weight : picture.sum_of(row).weights) {
      if (weight.source >= first || !places.try_emplace(weight.source, places.size()).second)
        continue;
      const auto [low, high, step] = checker.bounds({Quantity::Kind::value, weight.source});
      spec.inputs.push_back({"", static_cast<float>(low), static_cast<float>(high), step});
    }
  }
  for (std::size_t row = first; row < end; ++row) {
    std::vector<Weight> weights;
    for (const auto [source, weight] : picture.sum_of(row).weights) {
      const std::size_t place = source < first ? places[source] : source - first + places.size();
      weights.push_back({static_cast<std::uint32_t>(place), weight});
    }
    (row < picture.value_count() ? spec.neurons : spec.outputs)
        .add(picture.sum_of(row).bias, weights);
  }
  return unchecked_network(std::move(spec));
}

}  // namespace detail

/// For inputs that are as declared. It is exact if check_network shows that, and for no other
/// reason.
inline Float32Fit float32_fit(const Network& network) {
  const NetworkCheck check = check_network(network);
  if (check.is_exact) return Float32Fit::exact;
  const Network rounding = check.stops_at_head ? detail::head_of(network) : network;
  return detail::RoundingBound(rounding).is_within_a_level() ? Float32Fit::within_a_level
                                                             : Float32Fit::unknown;
}

}  // namespace neuralengine
