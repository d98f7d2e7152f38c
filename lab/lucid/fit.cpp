// With the shapes fixed, each pixel is a weighted sum of colours: a least-squares problem.
#include "layers.hpp"
#include "reference.hpp"

namespace neuralengine::lucid {
namespace {

/// The share that each Gaussian has in each pixel near it. It is what share_pixels gives, but in
/// an order that keeps to the cache, given Gaussians that are listed from the top of the picture.
class Shares {
 public:
  Shares(const Field& field, const Camera& camera) : patches_(field.size()) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < field.size(); ++i) {
      if (const std::optional<Footprint> footprint = footprint_of(field.gaussians[i], camera))
        patches_[i] = {footprint->pixels(camera), count};
      count += patches_[i].pixels.area();
    }
    values_.resize(count);
    for (std::size_t i = 0; i < field.size(); ++i) {
      const std::optional<Footprint> footprint = footprint_of(field.gaussians[i], camera);
      for_each(i, [&](int x, int y, float& alpha) {
        alpha = static_cast<float>(footprint->alpha_at(x, y));
      });
    }
    hide_behind_nearer(depth_order(field, camera), camera);
  }

  /// Calls `visit(x, y, share)`.
  template <class Visit>
  void for_each(std::size_t gaussian, const Visit& visit) {
    for_each_in(patches_[gaussian], visit);
  }

 private:
  struct Patch {
    Cell pixels;
    std::size_t first = 0;  // in values_
  };

  template <class Visit>
  void for_each_in(const Patch& patch, const Visit& visit) {
    patch.pixels.for_each([&, at = values_.data() + patch.first](int x, int y) {
      visit(x, y, at[(y - patch.pixels.top) * patch.pixels.width() + x - patch.pixels.left]);
    });
  }

  void hide_behind_nearer(const std::vector<std::size_t>& order, const Camera& camera) {
    constexpr int band_rows = 16;
    std::vector<std::vector<Patch>> bands(camera.height / band_rows + 1);
    for (const std::size_t gaussian : order) {
      const int bottom = patches_[gaussian].pixels.bottom;
      for (Patch part = patches_[gaussian]; part.pixels.top < bottom;
           part.pixels.top = part.pixels.bottom) {
        const int band = part.pixels.top / band_rows;
        part.pixels.bottom = std::min(bottom, (band + 1) * band_rows);
        bands[band].push_back(part);
        part.first += part.pixels.area();
      }
    }
    Grid<float> left(camera.width, camera.height, 1);
    for (const std::vector<Patch>& band : bands) {
      for (const Patch& part : band)
        for_each_in(part, [&](int x, int y, float& alpha) { left(x, y) -= alpha *= left(x, y); });
    }
  }

  std::vector<Patch> patches_;
  std::vector<float> values_;
};

}  // namespace

void fit_colors(Field& visible, const Relief& relief) {
  constexpr int sweeps = 4;
  // Holds each colour near its cell's own, or one that is mostly hidden would go wild.
  constexpr float restraint = 0.02F;

  // A shrunken picture's middle may be a part of a pixel from the camera's.
  Camera camera = {relief.color.width, relief.color.height, relief.focal};
  camera.nearest = 0;
  camera.rotation.topRightCorner<2, 1>() = (relief.middle - camera.middle()) / relief.focal;

  Shares shares(visible, camera);
  Grid<Vector3f> wanting(camera.width, camera.height, Vector3f::Zero());
  std::vector<std::pair<std::size_t, Vector3f>> loose;  // a Gaussian, and its cell's own colour
  for (std::size_t i = 0; i < visible.size(); ++i) {
    const Gaussian& gaussian = visible.gaussians[i];
    shares.for_each(i, [&](int x, int y, float share) {
      wanting(x, y) += share * (relief.color(x, y) - gaussian.color);
    });
    const Eigen::Vector2i at = (camera.pixel_of(gaussian.position).array() + 0.25F).cast<int>();
    if (!relief.color.holds(at.x(), at.y()) || !relief.unmixed_color(at.x(), at.y()))
      loose.emplace_back(i, gaussian.color);
  }

  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const auto& [index, start] : loose) {
      Vector3f& color = visible.gaussians[index].color;
      Vector3f pull = restraint * (start - color);
      float stiffness = restraint;
      shares.for_each(index, [&](int x, int y, float share) {
        pull += share * wanting(x, y);
        stiffness += share * share;
      });
      // Many viewers show no colour beyond 0 and 1.
      const Vector3f change = (color + pull / stiffness).cwiseMax(0).cwiseMin(1) - color;
      color += change;
      shares.for_each(index, [&](int x, int y, float share) { wanting(x, y) -= share * change; });
    }
  }
}

}  // namespace neuralengine::lucid
