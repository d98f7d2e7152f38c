// The best linear fit, in one step.
#pragma once

#include "neuralengine/learning/dataset.hpp"
#include "neuralengine/learning/layers.hpp"

namespace neuralengine::learning {

/// Which linear model is fitted, and how it is penalised.
struct FitOptions {
  bool bias = true;  ///< Without it, the fit goes through the origin.
  double ridge = 0;  ///< Adds this times the sum of the squared weights to the squared error.
};

/// By pivoted QR, in double. Inputs that repeat one another share their weight.
Dense least_squares(const Dataset& data, const FitOptions& options = {});

}  // namespace neuralengine::learning
