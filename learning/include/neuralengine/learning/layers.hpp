// Layers with weights. A copy shares its weights with the original.
#pragma once

#include <span>

#include "neuralengine/learning/rng.hpp"
#include "neuralengine/learning/tensor.hpp"

namespace neuralengine::learning {

/// A fully connected layer, with no activation.
struct Dense {
  /// Weights start uniform within gain / sqrt(inputs), and biases within 1 / sqrt(inputs).
  Dense(int inputs, int outputs, Rng& rng, float gain = 1);
  /// Shares these tensors. Refuses a bias that is not one row, with a column for each output.
  Dense(Tensor given_weights, Tensor given_bias);

  /// x weights^T + bias, with a row for each sample.
  Tensor operator()(const Tensor& x) const;
  /// The weights, then the bias.
  [[nodiscard]] Tensors parameters() const { return {weights, bias}; }

  Tensor weights;  ///< A row for each output.
  Tensor bias;     ///< One row.
};

/// A trainable vector for each token.
struct Embedding {
  /// For the tokens 0..tokens - 1. Values start uniform within 0.5 of 0.
  Embedding(int tokens, int width, Rng& rng);

  /// A row for each token.
  Tensor operator()(std::span<const int> tokens) const;
  /// The table alone.
  [[nodiscard]] Tensors parameters() const { return {table}; }

  Tensor table;  ///< A row of `width` values for each token.
};

/// A gated recurrent unit, in PyTorch's convention: gates in the order reset, update, new, and the
/// reset gate applied after the hidden product. With s the sigmoid,
/// `r = s(Wir x + bir + Whr h + bhr)`, `z = s(Wiz x + biz + Whz h + bhz)`,
/// `n = tanh(Win x + bin + r (Whn h + bhn))`, and the next h is `(1 - z) n + z h`.
struct Gru {
  /// With random weights, and a hidden state of `units` columns.
  Gru(int inputs, int units, Rng& rng);

  /// The next hidden state.
  Tensor operator()(const Tensor& x, const Tensor& hidden) const;
  /// The hidden state of sequences that have not begun.
  [[nodiscard]] Tensor start(int sequences) const;
  /// weight_ih, bias_ih, weight_hh, bias_hh.
  [[nodiscard]] Tensors parameters() const;

  Dense from_input;   ///< Wi and bi: the three gates' rows, one gate after another.
  Dense from_hidden;  ///< Wh and bh, in the same order.
};

/// The parameters of several layers, in order.
template <class... Layers>
Tensors parameters_of(const Layers&... layers) {
  Tensors all;
  for (const Tensors& some : {layers.parameters()...})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

}  // namespace neuralengine::learning
