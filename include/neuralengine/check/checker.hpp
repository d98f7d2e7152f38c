// The checker: from a network's weights and declarations alone, bounds and a lattice for every
// row, and from those whether float32 can round in it. A row is a neuron or an output.
//
// One invariant carries the whole argument. For every input that is as declared and meets the open
// suppositions, each quantity lies within its bounds, and is a multiple of its step, in exact
// arithmetic. Every hint keeps that true whatever it says, so a hint can only help or not.
#pragma once

#include <cfloat>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "neuralengine/check/certificate.hpp"
#include "neuralengine/check/interval.hpp"

namespace neuralengine::detail {

/// What the bounds of its sources say of a row.
struct RowMeasure {
  SumRange range;
  double step;  // divides the bias and each product

  /// Then every partial sum is a multiple of the step, and at most 2^24 of it: a float32. It also
  /// follows that this measure's own arithmetic, in double, was exact.
  [[nodiscard]] bool is_exact() const {
    return step >= finest_step && range.size <= smaller<double>(float_exact_steps * step, FLT_MAX);
  }
};

class Checker {
 public:
  /// Whoever writes the hints may lift the limit on the work that they cause.
  explicit Checker(const Network& network, bool limits_work = true)
      : network_(network),
        inputs_(network.inputs().size()),
        rows_end_(network.value_count() + network.outputs().size()),
        passed_(inputs_),
        most_work_(limits_work ? work_for_each_weight * (network.weight_count() + rows_end_ + 1'024)
                               : UINT64_MAX),
        known_(rows_end_),
        left_over_(network.value_count()) {
    for (std::size_t i = 0; i < inputs_; ++i) {
      const Input& input = network.inputs()[i];
      known_[i] = {input.min, input.max, input.step == 0 ? 0 : step_of(input.step)};
      // A picture's inputs are clamped to their ends, which need not be on the lattice.
      if (network.kind() == NetworkKind::picture)
        known_[i].step = smaller(known_[i].step, smaller(step_of(input.min), step_of(input.max)));
      restrict({Quantity::Kind::value, static_cast<std::uint32_t>(i)}, input.min, input.max);
    }
  }

  /// Follows the network's certificate as far as it makes sense, and then passes the rows that are
  /// left. Returns whether all of it made sense.
  bool run() {
    HintReader reader(network_);
    bool is_sound = true;
    for (Hint hint; is_sound && reader.next(hint);) is_sound = follow(hint) && work_ <= most_work_;
    is_sound = (is_sound && !reader.failed() && cases_.empty()) || has_failed_;
    for (; !cases_.empty(); cases_.pop_back()) leave_case();
    pass_rows(rows_end_);
    return is_sound;
  }

  /// The rows below this number are exact, and have bounds. Once `run` is done, this one is not.
  [[nodiscard]] std::size_t passed() const { return passed_; }

  /// Of an input, a row that has passed, or a lemma.
  [[nodiscard]] Interval bounds(Quantity of) const {
    const auto [low, high, step] = known_[place_of(of)];
    if (of.kind == Quantity::Kind::gap) return {larger(-high, 0.0), larger(-low, 0.0), step};
    return is_neuron_value(of) ? Interval{larger(low, 0.0), larger(high, 0.0), step}
                               : Interval{low, high, step};
  }

  /// Of a row whose sources have passed.
  [[nodiscard]] RowMeasure measure(std::size_t row) const {
    const Sum sum = network_.sum_of(row);
    RowMeasure found = {{sum.bias, sum.bias, std::abs(sum.bias)}, step_of(sum.bias)};
    for (const auto [source, weight] : sum.weights) {
      if (weight == 0) continue;
      const Interval value = bounds({Quantity::Kind::value, source});
      found.range.add(weight * value.low, weight * value.high);
      found.step = smaller(found.step, step_of(weight) * value.step);
    }
    return found;
  }

  /// Goes on to `end`, unless float32 can round in a row before it. Returns whether it got there.
  bool pass_rows(std::size_t end) {
    for (; passed_ < end; ++passed_) {
      const RowMeasure row = measure(passed_);
      work_ += network_.sum_of(passed_).weights.size() + 1;
      has_failed_ = !row.is_exact();
      if (has_failed_) return false;
      known_[passed_] = {row.range.low, row.range.high, smaller(row.step, widest_factor)};
    }
    return true;
  }

  /// Takes a hint as HintReader gives them. False if it is out of place, or if a row that it needs
  /// fails.
  bool follow(const Hint& hint) {
    work_ += hint.terms.size();
    for (const Summand& term : hint.terms) {
      if (!reach(term.quantity)) return false;
    }
    switch (hint.kind) {
      case Hint::Kind::define:
        return cases_.empty() && define(hint.terms);
      case Hint::Kind::narrow:
        if (!reach(hint.target)) return false;
        narrow(hint.target, hint.terms);
        return true;
      case Hint::Kind::suppose:
        if (!reach(hint.target) || !reach(hint.subject)) return false;
        cases_.push_back({hint.target, hint.subject, hint.threshold, trail_.size(), passed_,
                          is_impossible_, std::nullopt});
        restrict(hint.subject, -huge, hint.threshold);
        return true;
      case Hint::Kind::otherwise:
        if (cases_.empty() || cases_.back().first) return false;
        cases_.back().first = leave_case();
        restrict(cases_.back().subject, above(cases_.back().threshold, cases_.back().subject),
                 huge);
        return true;
      case Hint::Kind::conclude:
        break;
    }
    return conclude();
  }

  /// Adds that the quantity is within these bounds, which must be true or supposed.
  void restrict(Quantity of, double low, double high) {
    if (of.kind == Quantity::Kind::gap || is_neuron_value(of)) {
      // max(0, z) in low..high puts z at most at high, and at least at any low above 0.
      if (high < 0) is_impossible_ = true;
      if (low <= 0) low = -huge;
      if (of.kind == Quantity::Kind::gap) low = -std::exchange(high, -low);
    }
    Interval& known = known_[place_of(of)];
    low = larger(low, known.low);
    high = smaller(high, known.high);
    if (known.step > 0) {
      low = std::ceil(low / known.step) * known.step;
      high = std::floor(high / known.step) * known.step;
    }
    if (low > high) {
      is_impossible_ = true;
      return;
    }
    if (!cases_.empty()) trail_.emplace_back(place_of(of), known);
    known = {low, high, known.step};
  }

 private:
  /// With this, time and memory are linear in the weights and the certificate, whatever it says.
  static constexpr std::uint64_t work_for_each_weight = 64;
  static constexpr std::size_t work_to_store_a_weight = 8;
  /// Keeps all products far from the ends of double, and every quantity below `huge`.
  static constexpr double widest_factor = 0x1p64;

  struct Case {
    Quantity target;
    Quantity subject;
    double threshold;
    std::size_t trail;  // These three are as they were before it.
    std::size_t passed;
    bool was_impossible;
    std::optional<Interval> first;  // the target's bounds in the first case, once that is left
  };

  [[nodiscard]] std::size_t place_of(Quantity of) const {
    return of.kind == Quantity::Kind::lemma ? rows_end_ + of.index : of.index;
  }

  [[nodiscard]] bool is_neuron_value(Quantity of) const {
    return of.kind == Quantity::Kind::value && of.index >= inputs_;
  }

  bool reach(Quantity of) { return of.kind == Quantity::Kind::lemma || pass_rows(of.index + 1U); }

  /// No value of the subject lies between the threshold and this.
  [[nodiscard]] double above(double threshold, Quantity subject) const {
    const double step = bounds(subject).step;
    return step == 0 ? threshold : (std::floor(threshold / step) + 1) * step;
  }

  /// Adds factor * quantity, written out in values, to what is left over.
  void add(Quantity quantity, double factor) {
    const auto add_value = [&](std::uint32_t value, double weight) {
      left_over_[value] += weight;
      touched_.push_back(value);
      total_.size += std::abs(weight) * bounds({Quantity::Kind::value, value}).size();
    };
    if (quantity.kind == Quantity::Kind::lemma) {
      for (const auto& [value, weight] : lemmas_[quantity.index]) add_value(value, factor * weight);
      return;
    }
    if (quantity.kind != Quantity::Kind::sum) add_value(quantity.index, factor);
    if (quantity.kind == Quantity::Kind::value) return;
    if (quantity.kind == Quantity::Kind::gap) factor = -factor;
    const Sum sum = network_.sum_of(quantity.index);
    total_.add(factor * sum.bias, factor * sum.bias);
    for (const auto [source, weight] : sum.weights) add_value(source, factor * weight);
  }

  /// The target is the sum of the terms and of what is left over, each of which has bounds.
  void narrow(Quantity target, std::span<const Summand> terms) {
    total_ = {};
    add(target, 1);
    for (const auto& [quantity, factor] : terms) {
      if (work_ + touched_.size() > most_work_) break;  // Any of the terms may be left out.
      add(quantity, -factor);
      total_.add(factor * bounds(quantity).low, factor * bounds(quantity).high);
    }
    for (const std::uint32_t value : touched_) {
      const double weight = std::exchange(left_over_[value], 0);
      const Interval known = bounds({Quantity::Kind::value, value});
      total_.add(weight * known.low, weight * known.high);
    }
    // Each of these operations, in any order, can be off by 2^-53 of the size.
    const std::size_t operations = 4 * (touched_.size() + terms.size() + 1);
    const double error = 0x1p-52 * static_cast<double>(operations) * total_.size;
    work_ += touched_.size() + 1;
    touched_.clear();
    restrict(target, total_.low - error, total_.high + error);
  }

  /// The lemma is whatever weights this arithmetic gives, so its rounding does no harm.
  bool define(std::span<const Summand> terms) {
    for (const auto& [quantity, factor] : terms) {
      if (work_ + touched_.size() <= most_work_) add(quantity, factor);
    }
    std::vector<std::pair<std::uint32_t, double>>& lemma = lemmas_.emplace_back();
    double step = widest_factor;
    bool is_moderate = true;
    for (const std::uint32_t value : touched_) {
      const double weight = std::exchange(left_over_[value], 0);
      if (weight == 0) continue;
      lemma.emplace_back(value, weight);
      step = smaller(step, step_of(weight) * known_[value].step);
      is_moderate &= std::abs(weight) <= widest_factor && std::abs(weight) >= 1 / widest_factor;
    }
    work_ += touched_.size() + work_to_store_a_weight * (lemma.size() + 1);
    touched_.clear();
    if (!is_moderate) return false;
    known_.push_back({-huge, huge, step});
    const Quantity defined = {Quantity::Kind::lemma,
                              static_cast<std::uint32_t>(lemmas_.size() - 1)};
    narrow(defined, {});
    narrow(defined, terms);
    return true;
  }

  /// Forgets all that the innermost case has shown. Returns its target's bounds there, which are
  /// empty if no input is in that case.
  Interval leave_case() {
    const Case& open = cases_.back();
    const Interval found = is_impossible_ ? Interval{huge, -huge, 0} : bounds(open.target);
    for (; trail_.size() > open.trail; trail_.pop_back())
      known_[trail_.back().first] = trail_.back().second;
    passed_ = open.passed;
    is_impossible_ = open.was_impossible;
    return found;
  }

  bool conclude() {
    const std::optional<Interval> first = cases_.empty() ? std::nullopt : cases_.back().first;
    if (!first) return false;
    const Interval second = leave_case();
    const Quantity target = cases_.back().target;
    cases_.pop_back();
    restrict(target, smaller(first->low, second.low), larger(first->high, second.high));
    return true;
  }

  const Network& network_;
  std::size_t inputs_;
  std::size_t rows_end_;
  std::size_t passed_;
  bool has_failed_ = false;
  std::uint64_t work_ = 0;
  std::uint64_t most_work_;
  std::vector<Interval> known_;  // of each input, then each row's sum, then each lemma
  std::vector<std::vector<std::pair<std::uint32_t, double>>> lemmas_;  // values and their weights

  std::vector<Case> cases_;                              // those that are open, the innermost last
  std::vector<std::pair<std::size_t, Interval>> trail_;  // what they have replaced in known_
  bool is_impossible_ = false;                           // No input meets the suppositions.

  // The sum in hand.
  std::vector<double> left_over_;  // a weight for each value; all 0 between hints
  std::vector<std::uint32_t> touched_;
  SumRange total_ = {};
};

}  // namespace neuralengine::detail
