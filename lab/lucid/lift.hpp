// Lifts a picture and its depth to a world.
#pragma once

#include <functional>

#include "shot.hpp"
#include "world.hpp"

namespace neuralengine::lucid {

inline constexpr std::size_t fewest_lifted = 1'000;

/// Whether Gaussians are to be small at a place in the picture, however plain it is.
using IsFine = std::function<bool(const Vector2f& pixel)>;

struct LiftOptions {
  std::size_t gaussians = 130'000;          // at most; from fewest_lifted to most_gaussians
  std::optional<Distances> distances = {};  // those of the world that it is to join
  IsFine is_fine = {};
};

/// The world's home view is the shot's camera, at the origin.
Result<World> lift(Shot shot, const LiftOptions& options = {});

}  // namespace neuralengine::lucid
