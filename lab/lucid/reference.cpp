#include "reference.hpp"

namespace neuralengine::lucid {

Cell Footprint::pixels(const Camera& camera) const {
  const auto first_from = [](double place, int size) {
    return static_cast<int>(std::clamp<double>(std::ceil(place - 0.5), 0, size));
  };
  return {first_from(centre.x() - extent.x(), camera.width),
          first_from(centre.y() - extent.y(), camera.height),
          first_from(centre.x() + extent.x(), camera.width),
          first_from(centre.y() + extent.y(), camera.height)};
}

std::optional<Footprint> footprint_of(const Gaussian& gaussian, const Camera& camera) {
  const Eigen::Matrix3d rotation = camera.rotation.cast<double>();
  const Eigen::Vector3d seen = rotation * (gaussian.position - camera.eye).cast<double>();
  if (seen.z() <= camera.nearest || gaussian.opacity < least_alpha) return std::nullopt;

  const Eigen::Vector2d middle = camera.middle().cast<double>();
  const Eigen::Vector2d widest = middle * widest_perspective / camera.focal;
  const Eigen::Vector2d slope = seen.hnormalized().cwiseMin(widest).cwiseMax(-widest);
  Eigen::Matrix<double, 2, 3> jacobian;
  jacobian << 1, 0, -slope.x(), 0, 1, -slope.y();
  const Eigen::Matrix<double, 2, 3> axes =
      camera.focal / seen.z() * jacobian * rotation * gaussian.axes().cast<double>();
  const Eigen::Matrix2d covariance =
      axes * axes.transpose() + pixel_variance * Eigen::Matrix2d::Identity();
  const double deviations = std::sqrt(2 * std::log(double{gaussian.opacity} / least_alpha));
  return Footprint{middle + camera.focal * seen.hnormalized(), covariance.inverse(),
                   deviations * covariance.diagonal().cwiseSqrt(), gaussian.opacity};
}

std::vector<std::size_t> depth_order(const Field& field, const Camera& camera) {
  std::vector<std::pair<float, std::size_t>> ranked(field.size());
  for (std::size_t i = 0; i < field.size(); ++i) {
    const Vector3f& at = field.gaussians[i].position;
    ranked[i] = {camera.rank_of(at.x(), at.y(), at.z()), i};
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> order(field.size());
  std::ranges::transform(ranked, order.begin(), [](const auto& pair) { return pair.second; });
  return order;
}

Image draw_reference(const Field& field, const Camera& camera) {
  std::vector<Vector3f> colors(field.size());
  for (std::size_t i = 0; i < field.size(); ++i) colors[i] = field.color_seen(i, camera.eye);
  Grid<Vector3f> sums(camera.width, camera.height, Vector3f::Zero());
  share_pixels(field, camera, [&](std::size_t index, int x, int y, float share) {
    sums(x, y) += share * colors[index];
  });
  Image image(camera.width, camera.height, PixelFormat::rgb);
  const ImageView view = image.view();
  sums.for_each([&](int x, int y) {
    for (int channel = 0; channel < 3; ++channel)
      view.at(x, y)[channel] =
          static_cast<std::uint8_t>(std::lround(255 * std::min(sums(x, y)[channel], 1.0F)));
  });
  return image;
}

float depth_at(const Field& field, const Camera& camera, int x, int y) {
  double left = 1;
  for (const std::size_t index : depth_order(field, camera)) {
    const Gaussian& gaussian = field.gaussians[index];
    if (const std::optional<Footprint> footprint = footprint_of(gaussian, camera))
      left *= 1 - footprint->alpha_at(x, y);
    if (left <= 0.5) return camera.to_camera(gaussian.position).z();
  }
  return 0;
}

Grid<float> draw_depth(const Field& field, const Camera& camera) {
  Grid<float> taken(camera.width, camera.height, 0);
  Grid<float> depth = taken;
  share_pixels(field, camera, [&](std::size_t index, int x, int y, float share) {
    taken(x, y) += share;
    if (depth(x, y) == 0 && taken(x, y) >= 0.5F)
      depth(x, y) = camera.to_camera(field.gaussians[index].position).z();
  });
  return depth;
}

}  // namespace neuralengine::lucid
