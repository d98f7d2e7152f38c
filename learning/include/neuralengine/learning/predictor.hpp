// Runs small dense layers, with ReLU between them, on one sample at a time: for a game's loop.
// It copies the weights. A run allocates nothing, and many threads may run one Predictor.
#pragma once

#include <span>
#include <vector>

#include "neuralengine/learning/layers.hpp"

namespace neuralengine::learning {

/// A frozen copy of a model, laid out for fast single samples.
class Predictor {
 public:
  static constexpr int widest = 1024;  ///< The most neurons in a layer.

  /// From layers such as Mlp::folded(). Refuses none at all, one too wide, or any that do not fit
  /// together.
  explicit Predictor(const std::vector<Dense>& layers);

  /// Refuses the wrong number of inputs or outputs.
  void run(std::span<const float> inputs, std::span<float> outputs) const;

 private:
  /// For each layer: its biases, then a row for each input. Rows are padded to whole vectors.
  std::vector<Matrix> layers_;
  std::size_t outputs_ = 0;
  bool has_avx2_;
};

}  // namespace neuralengine::learning
