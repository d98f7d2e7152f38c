// Sums that are too large for float32, and the exact questions that can still be asked of them.
//
// Write a sum as unit * H + rest, where H is as much of it as one neuron holds. Once H is further
// from 0 than the rest can make up for, more of it changes no sign. So H is clamped, at two
// neurons, and the sum is narrower. That is repeated until it fits.
#pragma once

#include <optional>
#include <utility>

#include "circuits/logic.hpp"

namespace neuralengine::detail {

class Wide {
 public:
  Wide() = default;
  explicit Wide(double constant) : sum_{{}, constant}, range_{constant, constant} {}
  Wide(const Signal& x) : graph_(x.form()->graph), sum_(x.form()->sum), range_(x.range()) {}

  friend Wide operator+(Wide a, const Wide& b) { return a.add(b, 1); }
  friend Wide operator-(Wide a, const Wide& b) { return a.add(b, -1); }
  friend Wide operator-(const Wide& a) { return a * -1; }
  friend Wide operator*(const Wide& a, double factor) { return Wide().add(a, factor); }
  /// Exactly, at a neuron for each bit of the factor and each part of the sum.
  [[nodiscard]] Wide times(const Signal& factor) const;

  [[nodiscard]] Range range() const { return range_; }
  [[nodiscard]] double step() const { return parts().step; }
  /// For a sum that is known to fit.
  [[nodiscard]] Signal signal() const;

  /// The same value in one neuron, if that holds it with room to spare.
  [[nodiscard]] Wide compacted() const { return is_small() ? shared(signal()) : *this; }

  /// As a bit, which is cheaper to join with && if the sum is small.
  [[nodiscard]] Bit is_positive() const {
    return is_small() ? signal() > 0 : plain_bit(above_zero());
  }
  /// 1 or 0.
  [[nodiscard]] Signal at_least_zero() const;
  [[nodiscard]] Signal above_zero() const { return 1 - (-*this).at_least_zero(); }
  /// Where the sum is 0, it is `tie`.
  [[nodiscard]] Signal above_zero_or(const Signal& tie) const;
  /// A narrower sum, which is equal within -bound..bound, and is beyond the same end elsewhere.
  [[nodiscard]] Wide saturated(double bound) const;

  /// A multiple of `unit`, which is a power of two, and what is left, from -unit / 2 to under
  /// unit / 2. Both step with every part, so the renderer cannot follow them across the pixels.
  [[nodiscard]] std::pair<Wide, Signal> divided(double unit) const;
  /// To the nearest multiple of `unit`; halves round up.
  [[nodiscard]] Signal rounded(double unit) const;
  /// Down to a multiple of `unit`.
  [[nodiscard]] Wide floored(double unit) const {
    return (*this - Wide(unit / 2)).divided(unit).first;
  }

 private:
  Wide& add(const Wide& other, double factor);
  [[nodiscard]] Measure parts() const;
  [[nodiscard]] bool is_small() const {
    return step() >= finest_step && parts().size <= float_exact_steps / 4 * step();
  }
  /// The terms, each rounded to a multiple of `unit`; and the rest.
  [[nodiscard]] std::pair<Wide, Wide> parted(double unit) const;
  /// With its top clamped; nothing if that gains too little.
  [[nodiscard]] std::optional<Wide> narrowed(double bound) const;
  [[nodiscard]] Wide with_largest_parts_halved() const;

  std::shared_ptr<Graph> graph_;
  Affine sum_;
  Range range_;  // It may be tighter than its parts show, from what the operations mean.
};

/// The total of parts of which any few add up to within `range`, however many there are.
Signal long_total(std::span<const Scaled> parts, Range range);

}  // namespace neuralengine::detail
