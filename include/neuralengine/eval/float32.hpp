// Whether float32 may stand in for the reference's double. Every exporter asks float32_fit.
//
// A sum on a lattice must be exact: its parts add up to at most 2^24 steps. A sum on none, as in a
// trained network, may round, and the worst case of all such rounding is carried to the outputs.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "neuralengine/eval/tight_intervals.hpp"
#include "neuralengine/model/cartridge.hpp"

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

  Float32Fit fit(int halvings_left = 40) {
    const Float32Fit whole = fit_in_box();
    work_ += network_.weight_count() + anywhere_.size();
    if (whole != Float32Fit::unknown || halvings_left == 0 || work_ > most_work || inputs_ == 0)
      return whole;
    Interval& side = in_box_[widest_input()];
    const Interval both = side;
    side.high = (both.low + both.high) / 2;
    Float32Fit least = fit(halvings_left - 1);
    side = {side.high, both.high, both.step};
    if (least != Float32Fit::unknown) least = smaller(least, fit(halvings_left - 1));
    side = both;
    return least;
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

  Float32Fit fit_in_box() {
    for (std::size_t value = inputs_; value < in_box_.size(); ++value) bound(value);
    Float32Fit found = Float32Fit::exact;
    for (std::size_t i = 0; i < network_.outputs().size(); ++i) {
      const std::size_t value = network_.value_count() + i;
      if (errors_[value] == 0) continue;
      const double level = network_.kind() == NetworkKind::picture
                               ? 1
                               : larger(-anywhere_[value].low, anywhere_[value].high) / 255;
      const bool must_keep_to_steps = i < states_ && network_.inputs()[i].step > 0;
      if (must_keep_to_steps || errors_[value] >= level) return Float32Fit::unknown;
      found = Float32Fit::within_a_level;
    }
    return found;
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

}  // namespace detail

/// For inputs that are as declared: what the builder claimed of these very weights, or else what
/// the weights show.
inline Float32Fit float32_fit(const Network& network) {
  if (network.claim() == Claim::exact) return Float32Fit::exact;
  if (network.claim() == Claim::within_a_level) return Float32Fit::within_a_level;
  return detail::RoundingBound(network).fit();
}

/// The cartridge's picture, declared for all that the game can give it. That is the picture itself,
/// unless somebody has widened a state in the rules alone. There must be a picture.
inline Network picture_as_played(const Cartridge& cartridge) {
  const Network& picture = *cartridge.picture();
  std::vector<Input> inputs = picture.spec().inputs;
  bool is_narrow = false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Binding binding = cartridge.bindings()[i];
    if (binding.source == Binding::Source::coordinate) continue;
    const Input given = binding.source == Binding::Source::state ? cartridge.states()[binding.state]
                                                                 : Input{inputs[i].name, 0, 1, 1};
    if (given.min >= inputs[i].min && given.max <= inputs[i].max &&
        detail::interval_of(given).step >= detail::interval_of(inputs[i]).step)
      continue;
    inputs[i] = given;
    is_narrow = true;
  }
  if (!is_narrow) return picture;
  NetworkSpec spec = picture.spec();
  spec.inputs = std::move(inputs);
  return *Network::make(std::move(spec));
}

}  // namespace neuralengine
