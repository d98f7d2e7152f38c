// The samples that a model trains on. They start as recorded rows, and are replaced at random by
// rollouts on practice maps of every shape. Each sample's voxel types are drawn afresh.
#pragma once

#include <neuralengine/learning/dataset.hpp>

#include "labels.hpp"
#include "rollouts.hpp"

namespace learned_parkour {

class Practice {
 public:
  using Matrix = neuralengine::learning::Matrix;
  using Rng = neuralengine::learning::Rng;

  Practice(const neuralengine::learning::Dataset& recorded, int size, const Clearance& clearance,
           Rng& rng);

  /// Replaces at least so many samples with steps of this physics, under forgiving labels.
  void play(const Physics& physics, int samples, Rng& rng);

  struct Batch {
    Matrix inputs;
    Matrix targets;
  };
  [[nodiscard]] Batch batch(int count, Rng& rng) const;

 private:
  int play_episode(const Physics& physics, const Map& map, Rng& rng);
  void put(int row, const Features& features, const Outcome& outcome, Rng& rng);

  Clearance clearance_;
  Batch samples_;
};

}  // namespace learned_parkour
