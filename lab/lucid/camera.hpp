// A pinhole camera, and the rules by which it sees a Gaussian.
#pragma once

#include "field.hpp"

namespace neuralengine::lucid {

// These four are those of the original 3D Gaussian splatting, which other viewers follow.
inline constexpr float pixel_variance = 0.3F;      // added to each Gaussian on the screen
inline constexpr float least_alpha = 1.0F / 255;   // a fainter pixel of a Gaussian is left out
inline constexpr float most_alpha = 0.99F;         // a stronger one is held to this
inline constexpr float widest_perspective = 1.3F;  // half-screens: further out, shapes skew no more

/// The centre of pixel (i, j) is at (i + 1/2, j + 1/2), and the axis meets the image in its middle.
struct Camera {
  int width = 1280;
  int height = 720;
  float focal = 1000;  // in pixels
  Vector3f eye = Vector3f::Zero();
  Matrix3f rotation = Matrix3f::Identity();  // its rows point right, down and ahead
  float nearest = 0.2F;                      // A Gaussian whose centre is nearer is not drawn.

  [[nodiscard]] Vector2f middle() const { return Eigen::Vector2i(width, height).cast<float>() / 2; }
  [[nodiscard]] Vector3f to_camera(const Vector3f& point) const { return rotation * (point - eye); }
  [[nodiscard]] Vector2f pixel_of(const Vector3f& point) const {
    return middle() + focal * to_camera(point).hnormalized();
  }
  /// What is seen at a place in the image, if it is that far along the axis.
  [[nodiscard]] Vector3f point_at(const Vector2f& pixel, float depth) const {
    const Vector3f ray = ((pixel - middle()) / focal).homogeneous();
    return eye + rotation.transpose() * ray * depth;
  }

  /// Gaussians are drawn in the order of this, and then of their index. Products of floats are
  /// exact as doubles, so every renderer and compiler finds the same order.
  [[nodiscard]] float rank_of(float x, float y, float z) const {
    const double sum = double{rotation(2, 0)} * x + double{rotation(2, 1)} * y;
    return static_cast<float>(sum + double{rotation(2, 2)} * z) + 0.0F;  // never -0
  }
};

/// Turned to the right, and then tilted up, by so many radians.
inline Matrix3f facing(double turn, double tilt) {
  const Eigen::Vector3d right(std::cos(turn), 0, -std::sin(turn));
  const Eigen::Vector3d ahead(std::sin(turn) * std::cos(tilt), -std::sin(tilt),
                              std::cos(turn) * std::cos(tilt));
  Eigen::Matrix3d rows;
  rows << right.transpose(), ahead.cross(right).transpose(), ahead.transpose();
  return rows.cast<float>();
}

}  // namespace neuralengine::lucid
