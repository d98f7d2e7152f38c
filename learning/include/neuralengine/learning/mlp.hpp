// Dense layers with ReLU between them: the kind of model that becomes a Network.
#pragma once

#include <vector>

#include "neuralengine/learning/dataset.hpp"
#include "neuralengine/learning/layers.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine::learning {

/// A multilayer perceptron, whose last layer has no ReLU. A copy shares its weights.
struct Mlp {
  /// The inputs, each hidden layer, then the outputs: {3, 16, 16, 3}.
  Mlp(const std::vector<int>& widths, Rng& rng);

  /// Makes the layers see scaled inputs and give scaled outputs. The model itself still takes and
  /// gives raw values. Do it before training.
  void normalise(const Dataset& training);

  /// From raw inputs to raw outputs, with a row for each sample.
  Tensor operator()(const Tensor& x) const;
  /// The same function with the scalings folded in. Gradients reach the parameters through it.
  [[nodiscard]] std::vector<Dense> folded() const;
  /// The same function again, for a cartridge or a JSON file. Its inputs are x0, x1 and so on, and
  /// its outputs y0, y1.
  [[nodiscard]] Network network() const;

  /// What an optimiser trains: each layer's weights, then its bias. The scalings are not among
  /// them.
  [[nodiscard]] Tensors parameters() const;
  /// All that a checkpoint needs: the parameters, then the scalings.
  [[nodiscard]] Tensors state() const;

  std::vector<Dense> layers;  ///< From first to last. They work on scaled values.
  Scaling input_scaling;      ///< Applied before the first layer; the identity until normalise().
  Scaling output_scaling;     ///< Undone after the last.
};

/// Runs dense layers, with ReLU between them.
Tensor run_layers(const std::vector<Dense>& layers, const Tensor& x);
/// The same, as a Network.
Network network_of(const std::vector<Dense>& layers);

}  // namespace neuralengine::learning
