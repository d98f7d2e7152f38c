// A neuron's error is s (its sources' errors, weighted, plus what its own weights miss by) plus its
// own rounding and saturation, where the slope s is 0 or 1 if the box decides it and else between.
// Going back from an output gives each such part a range of gains, and their total is the bound.
#include "trained/error_bound.hpp"

#include "neuralengine/eval/reference.hpp"

namespace neuralengine::detail {
namespace {

Range product_of(Range a, Range b) { return hull(a * b.min, a * b.max); }

class ErrorSearch {
 public:
  ErrorSearch(BoxBounds& bounds, const FixedNetwork& fixed, const FixedPoint& precision)
      : bounds_(bounds),
        network_(bounds.network()),
        fixed_(fixed),
        precision_(precision),
        inputs_(network_.inputs().size()),
        first_output_(network_.value_count()),
        spans_(network_.outputs().size(), {1, 0}),
        worst_(spans_.size()),
        truths_(fixed.size()),
        wholes_(fixed.size()),
        parts_(fixed.size()),
        gains_(fixed.size()) {}

  std::optional<Excess> run(std::span<const InputPoint> samples) {
    const InputBox whole = bounds_.whole_box();
    for (const InputPoint& point : samples) try_point(point);
    bounds_.bound(whole);
    for (std::size_t value = first_output_; value < fixed_.size(); ++value) {
      for (const bool rising : {false, true}) try_point(bounds_.corner(whole, value, rising));
    }
    return search(whole, 1);
  }

 private:
  /// Of one value's error, within a box.
  struct Parts {
    Range slope;
    Range before;  // its ReLU: what its weights miss by
    Range after;   // rounding and saturation
    Range whole;
    double size = 0;  // a coarse bound on all of the error, which decides the slopes
  };

  [[nodiscard]] double allowed(std::size_t output) const {
    return precision_.tolerance * spans_[output].width() + precision_.output_step;
  }

  void try_point(const InputPoint& point) {
    for (std::size_t i = 0; i < inputs_; ++i) {
      truths_[i] = fixed_[i].offset + fixed_[i].unit * point[i];
      wholes_[i] = fixed_[i].whole_of(point[i]);
    }
    for (std::size_t value = inputs_; value < fixed_.size(); ++value) {
      const double truth = evaluate_sum(network_.sum_of(value), truths_);
      truths_[value] = larger(truth, 0.0);
      wholes_[value] = fixed_[value].whole_of(fixed_[value].sum(wholes_));
      if (value < first_output_) continue;
      const std::size_t output = value - first_output_;
      const double error = std::abs(wholes_[value] * fixed_[value].scale() - truth);
      spans_[output] = hull(spans_[output], {truth, truth});
      if (error > worst_[output].error) worst_[output] = {output, point, error, true, {}, 0};
    }
  }

  void bound_parts(const InputBox& box) {
    const std::vector<Range>& sums = bounds_.bound(box);
    for (std::size_t value = 0; value < fixed_.size(); ++value) {
      const FixedValue& fixed = fixed_[value];
      const double rounding = fixed.divisor > 1 ? std::abs(fixed.scale()) / 2 : 0;
      Parts& parts = parts_[value];
      parts = {{1, 1}, {fixed.bias_miss, fixed.bias_miss}, {-rounding, rounding}, {}, rounding};
      if (value < inputs_) {
        parts.whole = {fixed.whole_of(box[value].min), fixed.whole_of(box[value].max)};
        continue;
      }
      for (const FixedTerm& term : fixed.terms) {
        const Range whole = parts_[term.source].whole;
        const Range digit = term.base == 0
                                ? Range{term.digit_of(whole.min), term.digit_of(whole.max)}
                                : Range{0, smaller(term.base - 1, whole.max)};
        parts.before = parts.before + digit * term.miss;
      }
      if (value >= first_output_) continue;
      double size = parts.before.size();
      for (const auto [source, weight] : network_.sum_of(value).weights)
        size += std::abs(weight) * parts_[source].size;
      const Range sum = sums[value] + Range{-size, size};
      const double cap = fixed.limits.max * fixed.unit;
      if (sum.max <= 0) {
        parts = {};
        continue;
      }
      parts.slope.min = sum.min >= 0 && sum.max <= cap ? 1 : 0;
      parts.after.min -= larger(sums[value].max - cap, 0.0);
      parts.whole = {fixed.whole_of(sum.min / fixed.unit), fixed.whole_of(sum.max / fixed.unit)};
      parts.size = smaller(size + parts.after.size(), huge);
    }
  }

  double error_bound(std::size_t output) {
    std::ranges::fill(gains_, Range{});
    gains_[first_output_ + output] = {1, 1};
    Range error;
    for (std::size_t value = first_output_ + output + 1; value-- > 0;) {
      if (gains_[value].size() == 0) continue;
      if (gains_[value].size() > huge) return huge;
      const Range gain = product_of(gains_[value], parts_[value].slope);
      error = error + product_of(gains_[value], parts_[value].after) +
              product_of(gain, parts_[value].before);
      if (value < inputs_) continue;
      for (const auto [source, weight] : network_.sum_of(value).weights)
        gains_[source] = gains_[source] + gain * weight;
    }
    return error.size() * (1 + 1e-6);
  }

  [[nodiscard]] Excess completed(Excess excess) const {
    excess.span = spans_[excess.output];
    excess.allowed = allowed(excess.output);
    return excess;
  }

  /// `share` is the box's part of all inputs.
  std::optional<Excess> search(const InputBox& box, double share) {
    InputPoint middle;
    for (const Range& side : box) middle.push_back(std::floor((side.min + side.max) / 2));
    try_point(middle);
    bound_parts(box);
    std::optional<Excess> doubt;
    for (std::size_t output = 0; output < spans_.size(); ++output) {
      if (worst_[output].error > allowed(output)) return completed(worst_[output]);
      if (doubt) continue;
      const double bound = error_bound(output);
      if (!(bound <= allowed(output))) doubt = {output, middle, bound, false, {}, 0};
    }
    const auto halves = doubt ? bounds_.halves(box) : std::nullopt;
    if (!halves) {  // The bound holds, or the one point has been tried.
      settled_ += share;
      return std::nullopt;
    }
    // With many inputs halving gains little, which shows early.
    constexpr double most_work = 2e9;
    work_ += bounds_.cost() + static_cast<double>(8 * network_.weight_count() * spans_.size());
    if (work_ > most_work * smaller(1.0, 0.01 + 4 * settled_) || share < 0x1p-200)
      return completed(*doubt);
    const std::optional<Excess> found = search((*halves)[0], share / 2);
    return found ? found : search((*halves)[1], share / 2);
  }

  BoxBounds& bounds_;
  const Network& network_;
  const FixedNetwork& fixed_;
  const FixedPoint& precision_;
  std::size_t inputs_;
  std::size_t first_output_;
  std::vector<Range> spans_;
  std::vector<Excess> worst_;  // of the points tried, for each output
  double work_ = 0;
  double settled_ = 0;

  // One for each value.
  std::vector<double> truths_;
  std::vector<double> wholes_;
  std::vector<Parts> parts_;
  std::vector<Range> gains_;
};

}  // namespace

std::optional<Excess> find_excess(BoxBounds& bounds, const FixedNetwork& fixed,
                                  const FixedPoint& precision,
                                  std::span<const InputPoint> samples) {
  return ErrorSearch(bounds, fixed, precision).run(samples);
}

}  // namespace neuralengine::detail
