// Dense layers with int8 weights, a scale for each row, and float biases and activations.
#pragma once

#include <cstdint>
#include <vector>

#include "neuralengine/learning/layers.hpp"
#include "neuralengine/learning/predictor.hpp"

namespace neuralengine::learning {

/// A dense layer in which each weight is a whole number in -127..127, times its row's scale.
struct Int8Layer {
  std::vector<std::int8_t> weights;  ///< A row for each output.
  std::vector<float> scales;         ///< For each output, the worth of one step of its weights.
  std::vector<float> biases;         ///< For each output; they are not scaled.

  /// How many rows of weights there are.
  [[nodiscard]] std::size_t outputs() const { return scales.size(); }
  /// The length of a row; 0 for an empty layer.
  [[nodiscard]] std::size_t inputs() const {
    return scales.empty() ? 0 : weights.size() / outputs();
  }
};

/// All at once, with each row's largest weight as 127. A small network may not survive that.
std::vector<Int8Layer> quantise(const std::vector<Dense>& layers);
/// The same function, in floats.
std::vector<Dense> dense_of(const std::vector<Int8Layer>& layers);

/// Moves each weight at random, over a span of so many of its row's int8 steps. A model that is
/// trained through this comes to survive rounding, and to keep its largest weights small.
std::vector<Dense> with_rounding_noise(std::vector<Dense> layers, float steps, Rng& rng);

/// Rounding in the training loop. Weights are fixed at int8 values a few at a time, layer by layer,
/// while those still free, the biases and the scales learn to make up for it. Every call is given
/// one model's layers as they now are, such as Mlp::folded(), with ReLU between them.
class GradualRounding {
 public:
  /// Chooses the scales. Nothing is fixed yet.
  explicit GradualRounding(const std::vector<Dense>& layers);

  /// Fixes more weights, until this share of the work is done.
  void fix(const std::vector<Dense>& layers, float share);
  /// The layers with the fixed weights in place.
  std::vector<Dense> operator()(std::vector<Dense> layers) const;
  /// To be trained beside the model's own.
  [[nodiscard]] Tensors parameters() const;
  /// Fixes what is left.
  std::vector<Int8Layer> finish(const std::vector<Dense>& layers);

 private:
  /// A weight is a whole number of its row's step times its column's.
  struct Grid {
    std::vector<float> row_steps;
    std::vector<float> column_steps;
    Tensor free;   // 1 for a weight that is not fixed yet
    Tensor fixed;  // the values of the others
    Tensor gains;  // of the rows, trained

    void fix(const Matrix& weights, int row, int column) const;
    void fix_neurons(const Matrix& weights, float share, const Grid& next);
    void fix_in_each_row(const Matrix& weights, float share) const;
  };

  void check(const std::vector<Dense>& layers) const;

  std::vector<Grid> grids_;
};

}  // namespace neuralengine::learning
