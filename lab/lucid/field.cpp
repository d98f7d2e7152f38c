#include "field.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace neuralengine::lucid {
namespace {

/// The real spherical harmonics of degrees 1 to 3, with the Condon-Shortley phase.
std::array<float, 15> harmonics_toward(const Vector3f& direction) {
  const float x = direction.x();
  const float y = direction.y();
  const float z = direction.z();
  const float around = x * x - y * y;
  const float polar = 5 * z * z - 1;
  return {
      -0.48860251F * y,         0.48860251F * z,          -0.48860251F * x,
      1.09254843F * x * y,      -1.09254843F * y * z,     0.31539157F * (3 * z * z - 1),
      -1.09254843F * x * z,     0.54627422F * around,     -0.59004359F * y * (around + 2 * x * x),
      2.89061144F * x * y * z,  -0.45704580F * y * polar, 0.37317633F * z * (polar - 2),
      -0.45704580F * x * polar, 1.44530572F * z * around, -0.59004359F * x * (around - 2 * y * y)};
}

}  // namespace

Vector3f Field::color_seen(std::size_t index, const Vector3f& eye) const {
  Vector3f color = gaussians[index].color;
  if (degree > 0) {
    const std::array weights = harmonics_toward((gaussians[index].position - eye).normalized());
    for (std::size_t term = 0; term < terms(); ++term)
      color += weights[term] * harmonics[index * terms() + term];
  }
  return color.cwiseMax(0);
}

Status check_count(std::uint64_t gaussians) {
  if (gaussians <= most_gaussians) return {};
  return make_error(ErrorCode::over_limit, "its ", gaussians, " Gaussians are over the limit of ",
                    most_gaussians);
}

Status check_numbers(const Field& field) {
  const auto is_sound = [](const auto& numbers) { return (numbers.array().abs() <= 1e12F).all(); };
  for (std::size_t i = 0; i < field.size(); ++i) {
    const Gaussian& gaussian = field.gaussians[i];
    const auto terms = std::span(field.harmonics).subspan(i * field.terms(), field.terms());
    const bool has_color = is_sound(gaussian.color) && std::ranges::all_of(terms, is_sound);
    const char* fault = !is_sound(gaussian.position)            ? "position"
                        : !is_sound(gaussian.scale)             ? "scale"
                        : !is_sound(gaussian.rotation.coeffs()) ? "rotation"
                        : !has_color                            ? "colour"
                        : std::isnan(gaussian.opacity)          ? "opacity"
                                                                : nullptr;
    if (fault != nullptr)
      return make_error(ErrorCode::bad_value, "the ", fault, " of Gaussian ", i,
                        " is not a number, or is over 10^12");
  }
  return {};
}

}  // namespace neuralengine::lucid
