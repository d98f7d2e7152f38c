// Fields and shots for the tests of lucid worlds.
#pragma once

#include "lucid/lift.hpp"
#include "support/dice.hpp"

namespace neuralengine::lucid {

/// Needles, discs and blobs of all sizes, around and behind the origin.
inline World random_world(std::uint64_t seed, std::size_t count, int degree) {
  testing::Dice dice(seed);
  const auto number = [&](double low, double high) {
    return static_cast<float>(dice.uniform(low, high));
  };
  const auto vector = [&](double low, double high) {
    return Vector3f{number(low, high), number(low, high), number(low, high)};
  };
  Field field = {.gaussians = std::vector<Gaussian>(count), .degree = degree};
  for (Gaussian& gaussian : field.gaussians) {
    const Eigen::Quaternionf turn{number(-1, 1), number(-1, 1), number(-1, 1), number(-1, 1)};
    gaussian = {vector(-3, 3) + Vector3f(0, 0, 2.9F), vector(-7, -1.5).array().exp(),
                turn.normalized(), vector(-0.1, 1.2), number(0, 1)};
  }
  field.harmonics.resize(count * field.terms());
  for (Vector3f& term : field.harmonics) term = vector(-0.2, 0.2);
  return {.field = std::make_shared<Field>(std::move(field)),
          .home = {160, 120, 140},
          .distances = {2, 3}};
}

/// A red square, 2 away, before a blue wall at 6 whose left half has fine stripes.
inline Shot square_before_wall(std::uint8_t square_green = 0) {
  Shot shot = {Image(160, 120, PixelFormat::rgb), {160, 120, 6}, 140};
  shot.depth.for_each([&, view = shot.picture.view()](int x, int y) {
    const bool is_square = std::abs(2 * x - 159) < 40 && std::abs(2 * y - 119) < 40;
    if (is_square) shot.depth(x, y) = 2;
    view.at(x, y)[0] = is_square ? 255 : 0;
    view.at(x, y)[1] = is_square ? square_green : x < 40 && y / 3 % 2 == 0 ? 120 : 0;
    view.at(x, y)[2] = is_square ? 0 : 255;
  });
  return shot;
}

/// The share of pixels in which some channel differs by more than so many levels.
inline double share_differing(const Image& a, const Image& b, int levels) {
  double count = 0;
  for (std::size_t at = 0; at < a.bytes().size(); at += 3) {
    const auto differs = [&](std::size_t i) {
      return std::abs(a.bytes()[i] - b.bytes()[i]) > levels;
    };
    count += differs(at) || differs(at + 1) || differs(at + 2) ? 1 : 0;
  }
  return count / a.width() / a.height();
}

}  // namespace neuralengine::lucid
