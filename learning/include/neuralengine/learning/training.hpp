// The training loop: a schedule, curves, progress, and checkpoints to carry on from.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "neuralengine/learning/optimizers.hpp"
#include "neuralengine/learning/rng.hpp"

namespace neuralengine::learning {

struct TrainingOptions {
  int steps = 1000;
  std::uint64_t seed = 1;
  /// The optimiser's rate climbs over the first 2% of the steps, and then falls along a cosine to
  /// this share of itself.
  float final_rate_share = 0.01F;
  std::function<float()> held_out = {};  ///< Measured for each point of the curve.
  int points = 50;
  std::string name = "training";  ///< In the progress on standard error.
  bool quiet = false;
  std::filesystem::path checkpoint = {};  ///< If given, it is written at each point.
  /// Carries on from that file, if it exists, to the same result. To tell whether the data is the
  /// same, the loss is also called once at each checkpoint.
  bool resume = false;
};

struct CurvePoint {
  int step = 0;
  float loss = 0;      ///< The mean since the point before.
  float held_out = 0;  ///< 0, if it is not measured.
};
using Curve = std::vector<CurvePoint>;

/// What the loss is given. The numbers of `rng` depend only on the seed and the step.
struct Step {
  Rng rng;
  int index = 0;
  float share_done = 0;
};

/// Throws a Refusal if a step is refused, or the checkpoint cannot be read or written.
Curve train(Optimizer& optimizer, const TrainingOptions& options,
            const std::function<Tensor(Step&)>& loss);

}  // namespace neuralengine::learning
