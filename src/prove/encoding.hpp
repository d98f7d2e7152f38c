// A network as Z3 terms. A value on a lattice is a whole number of its steps; any other is real.
#pragma once

#include <z3++.h>

#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// Exactly.
z3::expr rational(z3::context& context, double value);

struct Slice {
  bool is_whole = true;  // It reaches the inputs.
  bool is_exact = true;  // Double holds each sum that it meets.
};

class Encoding {
 public:
  Encoding(z3::context& context, const Network& network);

  /// Values are numbered: the inputs, the neurons, then the outputs.
  [[nodiscard]] std::size_t output(std::size_t index) const {
    return intervals_.size() - network_.outputs + index;
  }
  [[nodiscard]] const Interval& interval(std::size_t value) const { return intervals_[value]; }
  [[nodiscard]] const z3::expr& variable(std::size_t value) const { return variables_[value]; }
  /// As a real number.
  [[nodiscard]] z3::expr real(std::size_t value) const;
  [[nodiscard]] z3::expr is_outside(std::size_t value, double low, double high) const;
  [[nodiscard]] z3::expr is_multiple(std::size_t value, double step) const;

  /// Says how `roots` follow from the values up to `depth` behind them, and of those only their
  /// intervals: what holds then holds for the network. A sum that the engine may round is known
  /// only by its interval too, unless `ignore_rounding`.
  Slice describe(z3::solver& solver, std::vector<std::size_t> roots, std::size_t depth,
                 bool ignore_rounding) const;

 private:
  void widen_interval(std::size_t value);
  [[nodiscard]] double unit(std::size_t value) const;
  [[nodiscard]] const Unit& definition(std::size_t value) const {
    return network_.units[value - network_.inputs];
  }
  [[nodiscard]] z3::expr number(std::size_t value, double quantity) const;
  [[nodiscard]] z3::expr sum_of(std::size_t value) const;

  z3::context& context_;
  ClampNetwork network_;
  std::vector<Interval> intervals_;  // They hold in exact arithmetic, and in the engine's.
  std::vector<bool> is_exact_;
  std::vector<double> input_steps_;
  std::vector<z3::expr> variables_;
};

}  // namespace neuralengine::detail
