// Cup Pong in any of its modes, and those modes side by side.
#pragma once

#include "common/stage.hpp"
#include "decoder.hpp"
#include "simulation.hpp"

namespace learned_pong {

constexpr auto usual_mode = static_cast<std::size_t>(Mode::arc);

struct Weights {
  /// From the three files in a directory.
  explicit Weights(const std::filesystem::path& directory);

  WorldModel world;
  Decoder decoder{Rng(0)};
};

neuralengine::Status play(const neuralengine::Cartridge& exact, const Weights& weights,
                          const lab::Staging& staging);

/// Prints the size, the time of a step and the drift of each mode, and plots the drift.
lab::Figure bench(const neuralengine::Cartridge& exact, const Weights& weights);

}  // namespace learned_pong
