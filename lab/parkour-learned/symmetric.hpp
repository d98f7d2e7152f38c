// A model with random starting weights, which are shared so that it treats the eight mirror images
// of a scene alike: x flipped, z flipped, and the two swapped. What it learns of one wall it knows
// of all four. Its layers are ordinary dense ones.
#pragma once

#include <memory>
#include <neuralengine/learning/layers.hpp>
#include <vector>

namespace learned_parkour {

class SymmetricMlp {
 public:
  /// Each width is at least 16. A copy shares its weights with the original.
  SymmetricMlp(const std::vector<int>& hidden_widths, neuralengine::learning::Rng& rng);

  [[nodiscard]] std::vector<neuralengine::learning::Dense> layers() const;
  /// A matrix for each layer, whose last column is the biases.
  [[nodiscard]] const neuralengine::learning::Tensors& parameters() const { return parameters_; }
  /// With weights of its own.
  [[nodiscard]] SymmetricMlp clone() const;

 private:
  class Sharing;

  std::vector<std::shared_ptr<const Sharing>> sharings_;
  neuralengine::learning::Tensors parameters_;
};

}  // namespace learned_parkour
