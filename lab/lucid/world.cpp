#include "world.hpp"

#include <algorithm>

#include "neuralengine/render/image.hpp"

namespace neuralengine::lucid {
namespace {

// The page's camera.js has the same two.
constexpr double forward_reach = 2;  // as a multiple of the reach to the side
constexpr double turn_share = 0.1;   // of the home view's angle

float quantile(std::vector<float>& values, double share) {
  const auto place =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

Vector3f standpoint_for(const Field& field) {
  if (field.size() == 0) return Vector3f::Zero();
  const auto quantile_of = [&](double share, const auto& value_of) {
    std::vector<float> values(field.size());
    std::ranges::transform(field.gaussians, values.begin(), value_of, &Gaussian::position);
    return quantile(values, share);
  };
  if (quantile_of(0.05, [](const Vector3f& at) { return at.z(); }) > 0) return Vector3f::Zero();
  Vector3f centre;
  for (int axis = 0; axis < 3; ++axis)
    centre[axis] = quantile_of(0.5, [&](const Vector3f& at) { return at[axis]; });
  const float radius = quantile_of(0.7, [&](const Vector3f& at) { return (at - centre).norm(); });
  return centre - Vector3f(0, 0, 4 * radius);
}

}  // namespace

Status check_pose(const Pose& pose) {
  const Eigen::Array4f signed_parts(pose.right, pose.down, pose.turn, pose.tilt);
  if ((signed_parts.abs() <= 1).all() && pose.ahead >= 0 && pose.ahead <= 1) return {};
  return Error{"a pose goes from 0 to 1 ahead, and from -1 to 1 in its other four numbers",
               ErrorCode::bad_value};
}

Distances Distances::of(std::vector<float> depths) {
  if (depths.empty()) return {};
  return {quantile(depths, 0.02), quantile(depths, 0.5)};
}

Camera World::camera(const Pose& pose, int width, int height) const {
  const double reach = distances.reach();
  const double sideways = std::max(1.0, std::hypot(double{pose.right}, double{pose.down}));
  const Eigen::Vector3d step(reach * pose.right / sideways, reach * pose.down / sideways,
                             reach * forward_reach * pose.ahead);
  // What is at the middle distance stays in view.
  const double ahead = distances.middle - step.z();
  const auto widest = [&](int side) { return turn_share * 2 * std::atan(side / 2.0 / home.focal); };
  const double zoom =
      std::max(static_cast<double>(width) / home.width, static_cast<double>(height) / home.height);
  return {.width = width,
          .height = height,
          .focal = static_cast<float>(home.focal * zoom),
          .eye = (home.eye.cast<double>() + step).cast<float>(),
          .rotation = facing(pose.turn * widest(home.width) - std::atan(step.x() / ahead),
                             pose.tilt * widest(home.height) + std::atan(step.y() / ahead)),
          .nearest = home.nearest};
}

void set_distances(World& world, const Distances& distances) {
  world.distances = distances;
  // Other viewers' 0.2 would cut into a world whose unit is large.
  world.home.nearest = std::min(Camera().nearest, distances.nearest / 10);
}

void find_home(World& world) {
  world.home.eye = standpoint_for(*world.field);
  std::vector<float> depths;
  for (const Gaussian& gaussian : world.field->gaussians) {
    const Vector3f seen = world.home.to_camera(gaussian.position);
    const Vector2f bounds = world.home.middle() * seen.z() / world.home.focal;
    if (is_known(seen.z()) && (seen.head<2>().cwiseAbs().array() <= bounds.array()).all())
      depths.push_back(seen.z());
  }
  set_distances(world, Distances::of(std::move(depths)));
}

Status check_lens(std::int64_t width, std::int64_t height, double focal) {
  if (Status status = check_image_size(width, height); !status) return status;
  const auto side = static_cast<double>(std::max(width, height));
  if (focal >= side / 20 && focal <= side * 1000) return {};
  return make_error(ErrorCode::bad_value, "the focal length is in pixels, and for an image of ",
                    width, "x", height, " it is from ", side / 20, " to ", side * 1000, ", not ",
                    focal);
}

}  // namespace neuralengine::lucid
