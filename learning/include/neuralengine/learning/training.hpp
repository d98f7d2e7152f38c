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

/// The plan of a run of train().
struct TrainingOptions {
  int steps = 1000;        ///< Of the optimiser; at least 1.
  std::uint64_t seed = 1;  ///< Of the `rng` that each Step carries.
  /// The optimiser's rate climbs over the first 2% of the steps, and then falls along a cosine to
  /// this share of itself.
  float final_rate_share = 0.01F;
  std::function<float()> held_out = {};   ///< Measured for each point of the curve.
  int points = 50;                        ///< On the curve, evenly spaced; at most one a step.
  std::string name = "training";          ///< In the progress on standard error.
  bool quiet = false;                     ///< Prints no progress.
  std::filesystem::path checkpoint = {};  ///< If given, it is written at each point.
  /// Carries on from that file, if it exists, to the same result. To tell whether the data is the
  /// same, the loss is also called once at each checkpoint.
  bool resume = false;
};

/// How training stood after some step.
struct CurvePoint {
  int step = 0;        ///< How many steps had been taken.
  float loss = 0;      ///< The mean since the point before.
  float held_out = 0;  ///< 0, if it is not measured.
};
/// The points of a run in order, with those from before it was resumed.
using Curve = std::vector<CurvePoint>;

/// What the loss is given. The numbers of `rng` depend only on the seed and the step.
struct Step {
  Rng rng;               ///< For drawing this step's batch.
  int index = 0;         ///< Counts from 0.
  float share_done = 0;  ///< index / steps, for schedules of your own.
};

/// Steps the optimiser down the loss, and leaves its rate as it was.
/// Throws a Refusal if a step is refused, or the checkpoint cannot be read or written.
Curve train(Optimizer& optimizer, const TrainingOptions& options,
            const std::function<Tensor(Step&)>& loss);

}  // namespace neuralengine::learning
