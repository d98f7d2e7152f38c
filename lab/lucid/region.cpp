#include "region.hpp"

#include "lift.hpp"
#include "reference.hpp"

namespace neuralengine::lucid {
namespace {

constexpr float rim_share =
    0.06F;  // of the shorter side. The largest Gaussians in view are so long.
constexpr float nearer = 0.997F;

/// How far from a place it shows, in pixels.
double furthest_from(const Vector2f& place, const Gaussian& gaussian, const Camera& camera) {
  const std::optional<Footprint> footprint = footprint_of(gaussian, camera);
  if (!footprint) return HUGE_VAL;
  const Eigen::Matrix2d covariance = footprint->inverse.inverse();
  const double longest = covariance.trace() / 2 +
                         std::hypot((covariance(0, 0) - covariance(1, 1)) / 2, covariance(0, 1));
  return (footprint->centre - place.cast<double>()).norm() +
         footprint->extent.x() * std::sqrt(longest / covariance(0, 0));
}

}  // namespace

Result<Region> region_of(const World& world, const Pose& pose, const Spot& spot) {
  if (Status status = check_image_size(spot.width, spot.height); !status) return status.error();
  const Camera view = world.camera(pose, spot.width, spot.height);
  if (!((spot.centre - view.middle()).array().abs() <= view.middle().array()).all())
    return make_error(ErrorCode::bad_value, "the point is outside the view, which is ", spot.width,
                      "x", spot.height);
  const float depth = depth_at(*world.field, view, static_cast<int>(spot.centre.x()),
                               static_cast<int>(spot.centre.y()));
  const Vector3f point = view.point_at(spot.centre, depth > 0 ? depth : world.distances.middle);
  const Camera& home = world.home;
  const float magnified =
      home.focal / home.to_camera(point).z() / (view.focal / view.to_camera(point).z());
  const Region region = {home.pixel_of(point),
                         std::min(spot.radius * magnified, 4 * home.middle().norm()),
                         rim_share * 2 * home.middle().minCoeff()};
  if (!(magnified > 0) ||
      !((region.centre - home.middle()).array().abs() <= home.middle().array() + 1).all())
    return Error{"that point is beyond the edge of the home view; go onward to change it",
                 ErrorCode::bad_value};
  if (!(region.inner_radius() >= region.rim / 4))
    return make_error(ErrorCode::bad_value, "the circle is too small: its radius must be at least ",
                      std::ceil(1.25F * region.rim / magnified));
  return region;
}

Result<World> patched(const World& world, const Region& region, Shot shot) {
  const float zoom = shot.focal / world.home.focal;
  // Near the edge, only small ones fit inside.
  const auto is_fine = [&](const Vector2f& pixel) {
    const float depth_inside = zoom * region.radius - (pixel - zoom * region.centre).norm();
    return depth_inside >= 0 && depth_inside < std::max(zoom * region.rim, 32.0F);
  };
  const Result<World> lifted =
      lift(std::move(shot), {.distances = world.distances, .is_fine = is_fine});
  if (!lifted) return lifted.error();

  const Field& old = *world.field;
  Field field = {.gaussians = {}, .degree = old.degree};
  // Both cover the outermost part of the rim, which leaves no gap between them.
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (furthest_from(region.centre, old.gaussians[i], world.home) < region.radius - region.rim / 3)
      continue;
    field.gaussians.push_back(old.gaussians[i]);
    for (std::size_t term = 0; term < old.terms(); ++term)
      field.harmonics.push_back(old.harmonics[i * old.terms() + term]);
  }
  for (Gaussian gaussian : lifted->field->gaussians) {
    // A little nearer, so that on a surface that stays it is in front of any old one that is kept.
    gaussian.position = world.home.eye + nearer * gaussian.position;
    gaussian.scale *= nearer;
    // A pixel's margin allows for the rounding in a file.
    if (furthest_from(region.centre, gaussian, world.home) < region.radius - 1)
      field.gaussians.push_back(gaussian);
  }
  field.harmonics.resize(field.size() * field.terms(), Vector3f::Zero());
  if (Status status = check_count(field.size()); !status) return status.error();
  World changed = world;
  changed.field = std::make_shared<Field>(std::move(field));
  return changed;
}

}  // namespace neuralengine::lucid
