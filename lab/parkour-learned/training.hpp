// Trains parkour's physics to int8.
#pragma once

#include "common/experiment.hpp"

namespace learned_parkour {

/// Each size is "24", or "48x24" for two hidden layers.
void train_models(lab::Experiment& experiment, const neuralengine::learning::Dataset& recorded,
                  const std::vector<std::string>& sizes);

inline const std::vector<std::string> swept_sizes = {"24", "48", "64", "48x24"};

inline std::string file_of(const std::string& size) { return "model_q8_h" + size + "_p3.bin"; }

}  // namespace learned_parkour
