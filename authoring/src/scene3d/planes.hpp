// Exact arithmetic on planes whose normals are small whole numbers.
#pragma once

#include <array>
#include <cstddef>
#include <numeric>

namespace neuralengine::detail {

using Normal = std::array<int, 3>;

/// The cross product.
inline Normal square_to(const Normal& a, const Normal& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// In the type of the vector's members.
template <class Number>
Number dot_product(const Normal& normal, const std::array<Number, 3>& vector) {
  return std::inner_product(vector.begin(), vector.end(), normal.begin(), Number{});
}

/// The point over / under. `under` is never negative, and is 0 if there is no such point.
template <class Number>
struct Meeting {
  std::array<Number, 3> over = {};
  Number under = {};

  /// `under` times the plane's normal . point - offset.
  template <class AnyPlane>
  [[nodiscard]] Number beyond(const AnyPlane& plane) const {
    return dot_product(plane.normal, over) - plane.offset * under;
  }
};

/// Where three planes meet: Cramer's rule, with the division left undone.
template <class Number, class AnyPlane>
Meeting<Number> meeting_of(const std::array<AnyPlane, 3>& three) {
  const int under = dot_product(three[0].normal, square_to(three[1].normal, three[2].normal));
  const int sign = under < 0 ? -1 : 1;
  Meeting<Number> point;
  point.under = sign * under;
  for (std::size_t i = 0; i < 3; ++i) {
    const Normal part = square_to(three[(i + 1) % 3].normal, three[(i + 2) % 3].normal);
    for (std::size_t axis = 0; axis < 3; ++axis)
      point.over[axis] += sign * three[i].offset * part[axis];
  }
  return point;
}

}  // namespace neuralengine::detail
