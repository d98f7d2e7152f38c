// The trained physics, and its file. See README.md.
#pragma once

#include <filesystem>
#include <neuralengine/learning/int8.hpp>
#include <neuralengine/neuralengine.hpp>

#include "features.hpp"

namespace learned_parkour {

using Layers = std::vector<neuralengine::learning::Int8Layer>;

inline constexpr neuralengine::FileKind model_file_kind = {
    "a parkour model", [](std::string_view head) { return head.starts_with("PLM!"); }};

/// There are two layers or three.
neuralengine::Bytes encode_model(const Layers& layers);
neuralengine::Result<Layers> decode_model(neuralengine::ByteView file);
neuralengine::Result<Layers> load_model(const std::filesystem::path& path);

/// The model's outputs, as they are: nothing here knows of gravity or of collisions.
inline void step_trained(Player& player, const Keys& keys, const Map& map,
                         const neuralengine::learning::Predictor& model) {
  Outcome outcome;
  model.run(pack(observe(player, keys, map)), outcome);
  // A poor model may run away, and a cell's number must stay an int.
  const auto finite = [](float value) { return std::abs(value) < 1e6F ? value : -1e6F; };
  for (std::size_t axis = 0; axis < 3; ++axis) {
    player.at[axis] = finite(player.at[axis] + outcome[axis]);
    player.speed[axis] = finite(outcome[3 + axis]);
  }
  player.grounded = outcome[6] >= 0.5F;
}

}  // namespace learned_parkour
