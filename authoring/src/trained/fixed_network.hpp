// A network in fixed point, as plain numbers: what call_network builds as signals, in a form that
// can be run and bounded while building.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "neuralengine/authoring/range.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine::detail {

/// One digit of an earlier value, times a whole weight.
struct FixedTerm {
  std::uint32_t source = 0;
  double place = 1;
  double base = 0;  // 0 for the top digit, which holds all the rest
  double weight = 0;
  double miss = 0;  // how far the weight is from the network's, in the network's units

  [[nodiscard]] double digit_of(double whole) const {
    const double shifted = std::floor(whole / place);
    return base == 0 ? shifted : std::fmod(shifted, base);
  }
};

/// Its sum is a whole number of `unit`s. That is held within `limits`, and divided by `divisor` to
/// the nearest, which gives the value's whole number. An input's sum is its count of steps.
struct FixedValue {
  double bias = 0;
  double bias_miss = 0;
  std::vector<FixedTerm> terms = {};
  double unit = 1;
  double offset = 0;
  Range limits = {-huge, huge};
  double divisor = 1;

  /// `wholes` has the earlier values' whole numbers.
  [[nodiscard]] double sum(std::span<const double> wholes) const {
    double total = bias;
    for (const FixedTerm& term : terms) total += term.weight * term.digit_of(wholes[term.source]);
    return total;
  }
  [[nodiscard]] double whole_of(double sum) const {
    return std::floor(std::clamp(sum, limits.min, limits.max) / divisor + 0.5);
  }
  /// What one more in the whole number stands for.
  [[nodiscard]] double scale() const { return unit * divisor; }
};

/// The inputs, the neurons, then the outputs.
using FixedNetwork = std::vector<FixedValue>;

/// An input of the network is offset + unit * k, for each whole k from 0 to `steps`.
struct InputLattice {
  double offset = 0;
  double unit = 1;
  double steps = 0;
};

/// For each input, its k, or a range of them.
using InputPoint = std::vector<double>;
using InputBox = std::vector<Range>;

}  // namespace neuralengine::detail
