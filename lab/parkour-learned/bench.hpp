// Sets ordinary, trained and compiled physics side by side.
#pragma once

#include "common/experiment.hpp"
#include "model.hpp"

namespace learned_parkour {

/// How a model plays on held-out maps of every style, with the targets.
std::vector<lab::Finding> judge(const Layers& layers);

/// Prints the size, the time of a step and the drift of each, and plots the drift.
lab::Figure bench(const neuralengine::Cartridge& exact,
                  const std::vector<std::string>& model_files);

}  // namespace learned_parkour
