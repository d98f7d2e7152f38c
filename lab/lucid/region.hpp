// The region of a local edit: a disc of the home view, and all that lies behind it.
#pragma once

#include "shot.hpp"
#include "world.hpp"

namespace neuralengine::lucid {

/// A circle on the screen, as a user marks it.
struct Spot {
  int width = 0;  // of the view that it is marked in, in pixels like the rest
  int height = 0;
  Vector2f centre = Vector2f::Zero();
  float radius = 0;
};

/// As a share of the view's shorter side.
inline constexpr float usual_radius = 0.3F;

/// In the home view's pixels.
struct Region {
  Vector2f centre;
  float radius = 0;
  float rim = 0;  // Over this much of the radius, an edit blends into what was there.

  /// The radius within which an edit shows whole.
  [[nodiscard]] float inner_radius() const { return radius - rim; }
};

/// What a spot means, if it is marked from that pose.
Result<Region> region_of(const World& world, const Pose& pose, const Spot& spot);

/// The world with its region taken from a shot of the home view, which may be of another size.
/// Every Gaussian that reaches outside the region is kept as it is, and no new one does.
Result<World> patched(const World& world, const Region& region, Shot shot);

}  // namespace neuralengine::lucid
