#include "relief.hpp"

#include <array>
#include <limits>

namespace neuralengine::lucid {
namespace {

constexpr std::array<std::array<int, 2>, 8> compass = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};

/// A square takes its nearest depth, since a mean would lie between two surfaces.
void shrink_into(Relief& relief, Shot& shot, int shrink) {
  const ImageView picture = shot.picture.view();
  relief.color.for_each([&](int x, int y) {
    const Cell square = Cell{x * shrink, y * shrink, (x + 1) * shrink, (y + 1) * shrink}.within(
        picture.width, picture.height);
    square.for_each([&](int column, int row) {
      relief.color(x, y) +=
          Eigen::Vector3<std::uint8_t>::Map(picture.at(column, row)).cast<float>();
      if (const float depth = shot.depth(column, row); is_known(depth))
        relief.parallax(x, y) =
            std::max(relief.parallax(x, y), relief.focal * relief.reach / depth);
    });
    relief.color(x, y) /= 255 * static_cast<float>(square.area());
  });
}

/// Cameras and models blur an edge of depth into a ramp, which would hang there as a sheet.
void forget_ramps(Grid<float>& parallax) {
  const Grid<float> before = parallax;
  const auto is_ramp = [&](int x, int y, int dx, int dy) {
    const float back = before.clamped(x - dx, y - dy);
    const float on = before.clamped(x + dx, y + dy);
    const auto [low, high] = std::minmax(back, on);
    // What is nearly as near as the near side is a face of it, seen edge on.
    return low > 0 && before(x, y) > low + edge_parallax &&
           before(x, y) < high - std::max(edge_parallax, (high - low) / 5);
  };
  parallax.for_each([&](int x, int y) {
    if (is_ramp(x, y, 1, 0) || is_ramp(x, y, 0, 1)) parallax(x, y) = 0;
  });
}

/// Each unknown pixel looks eight ways for a known one, and takes the depth of the likeliest: one
/// that is close, of its own colour, and far away, since it is near things that hide depth from a
/// sensor. Returns whether all are then known.
bool fill_from_compass(Relief& relief) {
  constexpr float step_cost = 0.01F;  // Both are against a difference of colour, from 0 to 1.
  constexpr float nearness_cost = 4;
  const Grid<float> known = relief.parallax;
  Grid<float> doubt(known.width, known.height, std::numeric_limits<float>::max());
  Grid<int> steps(known.width, known.height, 0);  // back to a known pixel, or 0 if there is none
  for (const auto& [dx, dy] : compass) {
    known.for_each([&, step_x = dx, step_y = dy](int column, int row) {
      const int x = step_x < 0 ? known.width - 1 - column : column;
      const int y = step_y < 0 ? known.height - 1 - row : row;
      if (known(x, y) > 0) return;
      int& count = steps(x, y) = 0;
      if (!known.holds(x - step_x, y - step_y)) return;
      const int before = steps(x - step_x, y - step_y);
      if (before == 0 && known(x - step_x, y - step_y) == 0) return;
      count = before + 1;
      const int from_x = x - count * step_x;
      const int from_y = y - count * step_y;
      const float cost = (relief.color(x, y) - relief.color(from_x, from_y)).norm() +
                         step_cost * static_cast<float>(count) +
                         nearness_cost * known(from_x, from_y) / relief.focal;
      if (cost >= doubt(x, y)) return;
      doubt(x, y) = cost;
      relief.parallax(x, y) = known(from_x, from_y);
    });
  }
  return std::ranges::count(relief.parallax.values, 0.0F) == 0;
}

/// Takes the specks out of what was filled in.
void smooth_filling(Grid<float>& parallax, const Grid<float>& known) {
  const Grid<float> before = parallax;
  parallax.for_each([&](int x, int y) {
    if (known(x, y) > 0) return;
    std::array<float, compass.size() + 1> around = {before(x, y)};
    for (std::size_t i = 0; i < compass.size(); ++i)
      around[i + 1] = before.clamped(x + compass[i][0], y + compass[i][1]);
    std::ranges::nth_element(around, around.begin() + around.size() / 2);
    parallax(x, y) = around[around.size() / 2];
  });
}

}  // namespace

std::optional<Vector3f> Relief::unmixed_color(int x, int y) const {
  const float here = parallax(x, y);
  for (const auto& [dx, dy] : compass) {
    if (parallax.clamped(x + dx, y + dy) > here + 4 * edge_parallax &&
        std::abs(parallax.clamped(x - dx, y - dy) - here) < edge_parallax)
      return color.clamped(x - dx, y - dy);
  }
  return std::nullopt;
}

Gaussian Relief::cover(const Cell& cell, float at_centre, const Vector2f& slope,
                       const Vector3f& tint) const {
  const Vector2f size = Eigen::Vector2i(cell.width(), cell.height()).cast<float>();
  const Vector2f centre = Eigen::Vector2i(cell.left, cell.top).cast<float>() + size / 2;
  const float pixel = reach / at_centre;  // the side of one, at that depth
  const Vector3f position =
      pixel * Vector3f(centre.x() - middle.x(), centre.y() - middle.y(), focal);
  // Smaller ones would let the light through between them. Drawing adds some size of its own.
  const Vector2f deviation = ((0.65F * size).array().square() - 0.2F).sqrt();
  Eigen::Matrix<float, 3, 2> axes;
  for (int i = 0; i < 2; ++i) {
    const float recession = std::clamp(deviation[i] * slope[i] / at_centre, -0.25F, 0.25F);
    axes.col(i) = deviation[i] * Vector3f::Unit(i) - recession / pixel * position;
  }
  // Turning the pair within their plane keeps the covariance, and at this angle they are square.
  const Eigen::Matrix2f products = axes.transpose() * axes;
  axes *= Eigen::Rotation2Df(std::atan2(2 * products(0, 1), products(0, 0) - products(1, 1)) / 2)
              .toRotationMatrix();
  Matrix3f frame;
  frame.col(0) = axes.col(0).normalized();
  frame.col(2) = axes.col(0).cross(axes.col(1)).normalized();
  frame.col(1) = frame.col(2).cross(frame.col(0));
  const Vector3f scale(axes.col(0).norm(), axes.col(1).norm(), deviation.minCoeff() / 8);
  return {position, pixel * scale, Eigen::Quaternionf(frame).normalized(), tint, 1};
}

Relief relief_of(Shot& shot, int shrink, float reach) {
  const int width = (shot.depth.width + shrink - 1) / shrink;
  const int height = (shot.depth.height + shrink - 1) / shrink;
  const auto factor = static_cast<float>(shrink);
  Relief relief = {{width, height, Vector3f::Zero()},
                   {width, height, 0},
                   shot.focal / factor,
                   Eigen::Vector2i(shot.depth.width, shot.depth.height).cast<float>() / 2 / factor,
                   reach};
  shrink_into(relief, shot, shrink);
  forget_ramps(relief.parallax);
  const Grid<float> known = relief.parallax;
  // After one round, any known pixel's row is known, and so every column has a known pixel.
  if (!fill_from_compass(relief)) fill_from_compass(relief);
  for (int round = 0; round < 3; ++round) smooth_filling(relief.parallax, known);
  return relief;
}

}  // namespace neuralengine::lucid
