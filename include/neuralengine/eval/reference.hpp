// The definition of what a network computes. Every faster path is tested against it.
// Sums are taken in double and outputs rounded to float32; for a proved network nothing rounds.
#pragma once

#include <span>
#include <vector>

#include "neuralengine/model/network.hpp"

namespace neuralengine {

/// The bias plus each weighted source, added in order in double, with no ReLU. `values` must hold
/// every source.
inline double evaluate_sum(Sum sum, std::span<const double> values) {
  double total = sum.bias;
  for (const Weight& weight : sum.weights) total += weight.coefficient * values[weight.source];
  return total;
}

/// `values` has value_count() entries and starts with the inputs; the neurons follow them.
inline void evaluate(const Network& network, std::span<double> values, std::span<float> outputs) {
  const Sums& neurons = network.neurons();
  const std::size_t first = network.inputs().size();
  for (std::size_t i = 0; i < neurons.size(); ++i) {
    values[first + i] = detail::larger(evaluate_sum(neurons[i], values), 0.0);
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    outputs[i] = static_cast<float>(evaluate_sum(network.outputs()[i], values));
  }
}

}  // namespace neuralengine
