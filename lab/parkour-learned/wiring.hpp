// The 39-24-7, which has too few neurons to find a good use for each from a random start. They
// start from a designed wiring, in which the three types of voxel act alike. Its numbers are rough
// guesses, which training corrects; its zeros and its weights on voxels are not trained.
#pragma once

#include "labels.hpp"
#include "model.hpp"
#include "tied.hpp"

namespace learned_parkour {

class WiredMlp {
 public:
  static constexpr int width = 24;
  static constexpr Clearance clearance = {.wall = 0.05F, .floor = 0.007F, .ceiling = 0.01F};

  WiredMlp();

  [[nodiscard]] std::vector<neuralengine::learning::Dense> layers() const;
  [[nodiscard]] neuralengine::learning::Tensors parameters() const;
  [[nodiscard]] Layers rounded() const;

 private:
  std::vector<Tied> weights_;
  std::vector<Tied> biases_;
};

}  // namespace learned_parkour
