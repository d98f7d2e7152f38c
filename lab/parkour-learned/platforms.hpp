// The cells of a platform. Each has the cell `middle`, with nothing of its own above that.
#pragma once

#include <vector>

#include "world.hpp"

namespace learned_parkour {

std::vector<Cell> square_platform(const Cell& middle, int size);
std::vector<Cell> random_platform(const Cell& middle, Shape shape,
                                  neuralengine::learning::Rng& rng);

}  // namespace learned_parkour
