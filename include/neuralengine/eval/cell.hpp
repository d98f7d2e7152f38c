// A network with the scratch to evaluate it. It allocates only when constructed.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "neuralengine/eval/reference.hpp"

namespace neuralengine {

/// Evaluates any network at one point, as evaluate() does. It is for one thread at a time.
class Cell {
 public:
  /// Shares the network's weights, and allocates a double for each of its values.
  explicit Cell(Network network)
      : network_(std::move(network)),
        values_(network_.value_count()),
        outputs_(network_.outputs().size()) {}

  /// The inputs are `first`, then `rest`. Returns the outputs, valid until the next run;
  /// or nothing, if the number of inputs is wrong.
  std::span<const float> run(std::span<const float> first, std::span<const float> rest = {}) {
    return run_joined(first, rest);
  }
  /// As run(), for inputs that are not to be rounded to float32.
  std::span<const float> run_doubles(std::span<const double> inputs) {
    return run_joined(inputs, {});
  }

  /// Every neuron's value in the latest run.
  [[nodiscard]] std::span<const double> activations() const {
    return std::span(values_).subspan(network_.inputs().size());
  }

  /// The one that it evaluates.
  [[nodiscard]] const Network& network() const { return network_; }

 private:
  template <class Real>
  std::span<const float> run_joined(std::span<const Real> first, std::span<const Real> rest) {
    if (first.size() + rest.size() != network_.inputs().size()) return {};
    std::ranges::copy(rest, std::ranges::copy(first, values_.begin()).out);
    evaluate(network_, values_, outputs_);
    return outputs_;
  }

  Network network_;
  std::vector<double> values_;
  std::vector<float> outputs_;
};

}  // namespace neuralengine
