// A network as Z3 terms. A value on a lattice is a whole number of its steps; any other is real.
#pragma once

#include <z3++.h>

#include <span>
#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// Exactly.
z3::expr rational(z3::context& context, double value);

/// What holds of the rules in any tick.
struct RulesModel {
  /// The check's bounds are tighter than plain intervals, which spares Z3 much.
  RulesModel(const Network& of_rules, bool uses_check);

  const Network& rules;
  ClampNetwork units;
  std::vector<Interval> intervals;  // of the inputs, the neurons, then the outputs
  std::size_t states;
};

/// One tick.
class Encoding {
 public:
  /// Its first inputs keep to `given`. `name` tells its variables from those of other ticks.
  Encoding(z3::context& context, const RulesModel& model, std::string name,
           std::span<const Interval> given);

  /// Values are numbered: the inputs, the neurons, then the outputs.
  [[nodiscard]] std::size_t output(std::size_t index) const {
    return model_.rules.value_count() + index;
  }
  [[nodiscard]] const Interval& interval(std::size_t value) const { return intervals_[value]; }
  [[nodiscard]] bool is_constant(std::size_t value) const {
    return interval(value).low == interval(value).high;
  }
  /// Whether double holds its sum.
  [[nodiscard]] bool is_exact(std::size_t value) const { return is_exact_[value]; }
  /// Whether it is an output that the engine may round to float32.
  [[nodiscard]] bool is_rounded(std::size_t value) const;
  [[nodiscard]] z3::expr variable(std::size_t value) const;
  /// As a real number.
  [[nodiscard]] z3::expr real(std::size_t value) const;
  [[nodiscard]] z3::expr is_outside(std::size_t value, double low, double high) const;
  [[nodiscard]] z3::expr is_multiple(std::size_t value, double step) const;
  /// That it is in its interval, and if it is an input, on its lattice.
  [[nodiscard]] z3::expr is_allowed(std::size_t value) const;
  /// That a neuron or an output is what its sources make it.
  [[nodiscard]] z3::expr is_computed(std::size_t value) const;

 private:
  void find_interval(std::size_t value);
  [[nodiscard]] bool is_whole(std::size_t value) const { return intervals_[value].step > 0; }
  [[nodiscard]] double unit(std::size_t value) const;
  [[nodiscard]] const Unit& definition(std::size_t value) const {
    return model_.units.units[value - model_.units.inputs];
  }
  [[nodiscard]] z3::expr number(std::size_t value, double quantity) const;

  z3::context& context_;
  const RulesModel& model_;
  std::string name_;
  std::vector<Interval> intervals_;  // They hold in exact arithmetic, and in the engine's.
  std::vector<bool> is_exact_;
};

}  // namespace neuralengine::detail
