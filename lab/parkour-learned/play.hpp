// Parkour with a choice of physics.
#pragma once

#include "common/stage.hpp"

namespace learned_parkour {

inline const std::vector<std::string> physics_names = {"teacher", "trained", "exact"};
constexpr std::size_t usual_physics = 1;

neuralengine::Status play(const neuralengine::Cartridge& exact, const std::string& model_file,
                          const lab::Staging& staging);

}  // namespace learned_parkour
