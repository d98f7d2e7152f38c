// Any Network as a layer: its wiring stays, and every weight and bias can be trained.
// Training a proved network this way spoils its exactness.
#pragma once

#include "neuralengine/learning/tensor.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine::learning {

/// A layer with a Network's sparse wiring. A copy shares its weights.
class TrainableNetwork {
 public:
  /// Starts from the network's own weights and biases.
  explicit TrainableNetwork(Network network);

  /// The outputs for each row of inputs. Refuses the wrong number of columns.
  Tensor operator()(const Tensor& x) const;
  /// One tensor of one row, with every bias and weight.
  [[nodiscard]] Tensors parameters() const { return {coefficients_}; }
  /// With the weights as they now are.
  [[nodiscard]] Network network() const;

 private:
  Network wiring_;
  Tensor coefficients_;  // For each neuron and then each output: its bias, then its weights.
};

}  // namespace neuralengine::learning
