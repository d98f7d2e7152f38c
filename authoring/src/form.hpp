// What a Signal holds, and the few operations from which every circuit is made.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "graph.hpp"
#include "mistakes.hpp"
#include "neuralengine/authoring/circuits.hpp"

namespace neuralengine::detail {

struct Form {
  std::shared_ptr<Graph> graph;  // null for a constant
  Affine sum;
  Range range;  // may be tighter than `parts` knows, from what the operations mean
  double step = 0;
  Measure parts;
  Basis basis = {};  // With the ranges of the nodes, these lemmas give `range`.
};

struct Scaled {
  Signal signal;
  double factor = 1;
};

Signal node_signal(const std::shared_ptr<Graph>& graph, std::uint32_t node);

/// A sum of any length, with no neuron.
Signal combine(std::span<const Scaled> parts);
inline Signal combine(std::initializer_list<Scaled> parts) {
  return combine({parts.begin(), parts.size()});
}

/// The same signal, with the range that a circuit's meaning gives it. What the circuits mean rests
/// on our word here, so each use is tested against direct evaluation. Exactness does not.
Signal known(const Signal& x, Range range);
/// The same, for a range that follows from the two cases of a bit. The certificate takes that way.
Signal known(const Signal& x, Range range, const Signal& bit);

/// The same, for a range that follows from another way to write x, up to a constant.
Signal known(const Signal& x, Range range, std::initializer_list<Scaled> other_way);

/// A neuron of x's sum, whatever its sign, that is known to keep to `range`.
Signal add_neuron(const Signal& x, Range range);

/// max(0, x), for a circuit whose result is known to be at most `highest`.
Signal neuron(const Signal& x, double highest = huge);

/// The same value, held in one neuron.
Signal shared(const Signal& x);

/// The signal worked out again, with `replacement(node)` for each input that it depends on. Each
/// must keep within the range and the step of the input that it replaces.
Signal with_inputs_replaced(const Signal& x,
                            const std::function<Signal(std::uint32_t)>& replacement);

/// Refuses signals of two different networks. Null if both are null.
std::shared_ptr<Graph> common_graph(const std::shared_ptr<Graph>& a,
                                    const std::shared_ptr<Graph>& b);

/// Such as: a signal made from "x" (0..9).
std::string describe(const Signal& x);

inline bool same(const Signal& a, const Signal& b) {
  return a.form()->graph == b.form()->graph && a.form()->sum == b.form()->sum;
}

inline double rounded(double value, double step) { return std::round(value / step) * step; }

inline bool is_power_of_two(double value) {
  return is_finite(value) && value > 0 && step_of(value) == value;
}

/// The least power of two that is not below a positive value.
inline double power_of_two_from(double value) {
  const double below = std::ldexp(1.0, std::ilogb(value));
  return below < value ? 2 * below : below;
}

/// Refuses a step of a result that is not a power of two from `finest`.
void check_step(double step, double finest = finest_step);

}  // namespace neuralengine::detail
