// With the shapes fixed, each pixel is a weighted sum of colours: a least-squares problem.
#include "layers.hpp"
#include "reference.hpp"

namespace neuralengine::lucid {

void fit_colors(Field& visible, const Relief& relief) {
  constexpr float least_share = 0.01F;
  constexpr int sweeps = 4;
  // Holds each colour near its cell's own, or one that is mostly hidden would go wild.
  constexpr float restraint = 0.02F;
  struct Share {
    std::uint32_t pixel;
    float weight;
  };
  struct Stretch {
    std::size_t gaussian;
    std::size_t end;  // in `shares`
    Vector3f start;   // the cell's own colour
  };

  // A shrunken picture's middle may be a part of a pixel from the camera's.
  Camera camera = {relief.color.width, relief.color.height, relief.focal};
  camera.nearest = 0;
  camera.rotation.topRightCorner<2, 1>() = (relief.middle - camera.middle()) / relief.focal;

  std::vector<bool> is_fixed(visible.size());
  for (std::size_t i = 0; i < visible.size(); ++i) {
    const Eigen::Vector2i at =
        (camera.pixel_of(visible.gaussians[i].position).array() + 0.25F).cast<int>();
    is_fixed[i] = relief.color.holds(at.x(), at.y()) && relief.unmixed_color(at.x(), at.y());
  }

  std::vector<Share> shares;
  std::vector<Stretch> stretches;
  Grid<Vector3f> wanting(camera.width, camera.height, Vector3f::Zero());
  share_pixels(visible, camera, [&](std::size_t index, int x, int y, float share) {
    const Vector3f& color = visible.gaussians[index].color;
    wanting(x, y) += share * (relief.color(x, y) - color);
    if (share < least_share || is_fixed[index]) return;
    if (stretches.empty() || stretches.back().gaussian != index)
      stretches.push_back({index, 0, color});
    shares.push_back({static_cast<std::uint32_t>(wanting.index(x, y)), share});
    stretches.back().end = shares.size();
  });

  for (int sweep = 0; sweep < sweeps; ++sweep) {
    std::size_t first = 0;
    for (const Stretch& stretch : stretches) {
      const std::span own(&shares[first], stretch.end - first);
      first = stretch.end;
      Vector3f& color = visible.gaussians[stretch.gaussian].color;
      Vector3f pull = restraint * (stretch.start - color);
      float stiffness = restraint;
      for (const Share& share : own) {
        pull += share.weight * wanting.values[share.pixel];
        stiffness += share.weight * share.weight;
      }
      // Many viewers show no colour beyond 0 and 1.
      const Vector3f change = (color + pull / stiffness).cwiseMax(0).cwiseMin(1) - color;
      color += change;
      for (const Share& share : own) wanting.values[share.pixel] -= share.weight * change;
    }
  }
}

}  // namespace neuralengine::lucid
