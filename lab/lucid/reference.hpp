// The plain renderer, which defines the right picture: one Gaussian and one pixel at a time.
#pragma once

#include <optional>

#include "camera.hpp"
#include "grid.hpp"
#include "neuralengine/render/image.hpp"

namespace neuralengine::lucid {

/// A Gaussian as a camera sees it.
struct Footprint {
  Eigen::Vector2d centre;
  Eigen::Matrix2d inverse;  // of the covariance
  Eigen::Vector2d extent;   // how far it shows from its centre, across and down
  double opacity = 0;

  /// The pixels of the camera's image that it may touch.
  [[nodiscard]] Cell pixels(const Camera& camera) const;

  [[nodiscard]] double alpha_at(int x, int y) const {
    const Eigen::Vector2d offset = Eigen::Vector2d(x + 0.5, y + 0.5) - centre;
    const double alpha = opacity * std::exp(-0.5 * offset.dot(inverse * offset));
    return alpha < least_alpha ? 0 : std::min<double>(alpha, most_alpha);
  }
};

/// Nothing if it is too near, or too faint to show.
std::optional<Footprint> footprint_of(const Gaussian& gaussian, const Camera& camera);

/// The indices of the Gaussians, from the nearest to the furthest.
std::vector<std::size_t> depth_order(const Field& field, const Camera& camera);

/// Calls `take(index, x, y, share)` for each Gaussian from the front, and each pixel whose colour
/// it has a share in. Returns the share of each pixel that none of them took.
template <class Take>
Grid<float> share_pixels(const Field& field, const Camera& camera, const Take& take) {
  Grid<float> left(camera.width, camera.height, 1);
  for (const std::size_t index : depth_order(field, camera)) {
    const std::optional<Footprint> footprint = footprint_of(field.gaussians[index], camera);
    if (!footprint) continue;
    footprint->pixels(camera).for_each([&](int x, int y) {
      const float share = left(x, y) * static_cast<float>(footprint->alpha_at(x, y));
      if (share == 0) return;
      left(x, y) -= share;
      take(index, x, y, share);
    });
  }
  return left;
}

/// In RGB, over black.
Image draw_reference(const Field& field, const Camera& camera);

/// The depth of the Gaussian at which half of a pixel's light is taken; or 0, if there is none.
float depth_at(const Field& field, const Camera& camera, int x, int y);

/// The same for every pixel.
Grid<float> draw_depth(const Field& field, const Camera& camera);

}  // namespace neuralengine::lucid
