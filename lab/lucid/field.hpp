// A field: a cloud of soft, coloured ellipsoids, which are called Gaussians.
// The axes are x to the right, y down and z ahead.
#pragma once

#include <Eigen/Geometry>
#include <vector>

#include "neuralengine/model/text.hpp"

namespace neuralengine::lucid {

using Eigen::Matrix3f;
using Eigen::Vector2f;
using Eigen::Vector3f;

inline constexpr std::size_t most_gaussians = 4'000'000;
inline constexpr int highest_degree = 3;

struct Gaussian {
  Vector3f position = Vector3f::Zero();
  Vector3f scale = Vector3f::Ones();  // the standard deviation along each of its own axes
  Eigen::Quaternion<float, Eigen::DontAlign> rotation = {1, 0, 0, 0};  // of length 1
  Vector3f color = Vector3f::Zero();                                   // 0 to 1 is black to white
  float opacity = 1;                                                   // at its centre

  /// Its three axes, as columns. The covariance is this times its transpose.
  [[nodiscard]] Matrix3f axes() const { return rotation.toRotationMatrix() * scale.asDiagonal(); }
};

struct Field {
  std::vector<Gaussian> gaussians;
  /// Above 0, a colour changes with the direction that it is seen from, by spherical harmonics.
  int degree = 0;
  std::vector<Vector3f> harmonics = {};  // terms() for each Gaussian

  [[nodiscard]] std::size_t size() const { return gaussians.size(); }
  [[nodiscard]] std::size_t terms() const {
    return static_cast<std::size_t>(degree) * (degree + 2);
  }

  /// It is never below 0, but may be above 1.
  [[nodiscard]] Vector3f color_seen(std::size_t index, const Vector3f& eye) const;
};

/// Fails past most_gaussians.
Status check_count(std::uint64_t gaussians);

/// Fails for a number that is not finite, or is too large to draw with.
Status check_numbers(const Field& field);

}  // namespace neuralengine::lucid
