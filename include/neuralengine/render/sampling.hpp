// Which point of the picture a pixel shows, and which byte a value becomes. See docs/formats.md.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "neuralengine/model/network.hpp"

namespace neuralengine {
namespace detail {

/// floor(a / b) for b > 0, even where the compiler divides by multiplying with a reciprocal.
inline double floor_quotient(double a, double b) {
  const double guess = std::floor(a / b);
  if ((guess + 1) * b <= a) return guess + 1;
  return guess * b > a ? guess - 1 : guess;
}

/// 1 / step if that is whole, else 0. A step such as 0.1 is inexact, but its reciprocal is not.
inline double steps_per_unit(double step) {
  const double per_unit = step == 0 ? 0 : std::floor(1 / step + 0.5);
  return std::abs(per_unit * step - 1) < 1e-12 ? per_unit : 0;
}

/// numerator / denominator, rounded down to a multiple of `step`.
inline double round_down(double numerator, double denominator, double step) {
  if (step == 0) return numerator / denominator;
  if (const double per_unit = steps_per_unit(step); per_unit > 0) {
    return floor_quotient(numerator * per_unit, denominator) * step;
  }
  return floor_quotient(numerator, denominator * step) * step;
}

}  // namespace detail

/// Fills `xs` and `ys`, whose sizes are the image's, with the coordinates that its pixels sample.
inline void sample_coordinates(const Network& picture, std::span<float> xs, std::span<float> ys) {
  const NetworkSpec& spec = picture.spec();
  const std::array<std::span<float>, 2> samples = {xs, ys};
  const std::array<double, 2> pixels = {static_cast<double>(xs.size()),
                                        static_cast<double>(ys.size())};
  const std::array<double, 2> logical = {spec.logical_size[0], spec.logical_size[1]};
  // The scale stays a fraction, logical[tight] / pixels[tight], so that nothing rounds early.
  const std::size_t tight = logical[0] * pixels[1] >= logical[1] * pixels[0] ? 0 : 1;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Input& input = spec.inputs[spec.coordinate_inputs[axis]];
    for (std::size_t i = 0; i < samples[axis].size(); ++i) {
      const double numerator = logical[axis] * pixels[tight] +
                               (2 * static_cast<double>(i) + 1 - pixels[axis]) * logical[tight];
      const double sample = detail::round_down(numerator, 2 * pixels[tight], input.step);
      samples[axis][i] = static_cast<float>(detail::clamped<double>(sample, input.min, input.max));
    }
  }
}

/// A colour channel's byte: clamped to 0..255, and rounded with halves going up. NaN gives 0.
inline std::uint8_t to_byte(double value) {
  if (!(value > 0)) return 0;  // NaN too
  return static_cast<std::uint8_t>(std::floor(detail::smaller(value, 255.0) + 0.5));
}

}  // namespace neuralengine
