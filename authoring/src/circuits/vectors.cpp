// The operators of vectors, and whether shapes meet.
#include "circuits/logic.hpp"
#include "neuralengine/authoring/space.hpp"

namespace neuralengine {
namespace {

using detail::by_axis;
using detail::Site;
using detail::VectorOperand;

template <class Plain>
Plain scaled(const VectorOperand<Plain>& v, const Signal& k) {
  return by_axis(v.where, [&](const Operand& x) { return x * k; }, v.value);
}

template <class Plain>
Plain divided(const VectorOperand<Plain>& v, double divisor) {
  return by_axis(v.where, [&](const Operand& x) { return x / divisor; }, v.value);
}

template <class Plain>
Bit are_equal(const VectorOperand<Plain>& a, const VectorOperand<Plain>& b) {
  const Site site(a.where);
  Bit equal = true;
  for (const Signal& apart : detail::parts_of(a - b)) equal = equal && apart == 0;
  return equal;
}

}  // namespace

Vec2 operator+(const detail::Operand2& a, const detail::Operand2& b) {
  return by_axis(a.where, std::plus<>(), a.value, b.value);
}
Vec2 operator-(const detail::Operand2& a, const detail::Operand2& b) {
  return by_axis(a.where, std::minus<>(), a.value, b.value);
}
Vec2 operator-(const detail::Operand2& a) { return by_axis(a.where, std::negate<>(), a.value); }
Vec2 operator*(const detail::Operand2& a, const Operand& k) { return scaled(a, k); }
Vec2 operator*(const Operand& k, const detail::Operand2& a) { return scaled(a, k); }
Vec2 operator/(const detail::Operand2& a, double divisor) { return divided(a, divisor); }
Bit operator==(const detail::Operand2& a, const detail::Operand2& b) { return are_equal(a, b); }
Bit operator!=(const detail::Operand2& a, const detail::Operand2& b) { return !are_equal(a, b); }

Vec3 operator+(const detail::Operand3& a, const detail::Operand3& b) {
  return by_axis(a.where, std::plus<>(), a.value, b.value);
}
Vec3 operator-(const detail::Operand3& a, const detail::Operand3& b) {
  return by_axis(a.where, std::minus<>(), a.value, b.value);
}
Vec3 operator-(const detail::Operand3& a) { return by_axis(a.where, std::negate<>(), a.value); }
Vec3 operator*(const detail::Operand3& a, const Operand& k) { return scaled(a, k); }
Vec3 operator*(const Operand& k, const detail::Operand3& a) { return scaled(a, k); }
Vec3 operator/(const detail::Operand3& a, double divisor) { return divided(a, divisor); }
Bit operator==(const detail::Operand3& a, const detail::Operand3& b) { return are_equal(a, b); }
Bit operator!=(const detail::Operand3& a, const detail::Operand3& b) { return !are_equal(a, b); }

Signal cross(const detail::Operand2& a, const detail::Operand2& b) {
  const Site site(a.where);
  return a.value.x * b.value.y - a.value.y * b.value.x;
}

Vec3 cross(const detail::Operand3& a, const detail::Operand3& b) {
  const Site site(a.where);
  const Vec3& u = a.value;
  const Vec3& v = b.value;
  return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

Bit overlaps(const Rect& a, const Rect& b, const Where& where) {
  const Site site(where);
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

Bit overlaps(const Circle& a, const Circle& b, const Where& where) {
  const Site site(where);
  return is_inside(a.centre, Circle{b.centre, a.radius + b.radius});
}

Bit overlaps(const Circle& a, const Rect& b, const Where& where) {
  const Site site(where);
  const auto beyond = [](const Signal& at, const Signal& start, const Signal& size) {
    return relu(start - at) + relu(at - start - size);
  };
  return within_radius(beyond(a.centre.x, b.x, b.width), beyond(a.centre.y, b.y, b.height),
                       a.radius);
}

Bit overlaps(const Rect& a, const Circle& b, const Where& where) { return overlaps(b, a, where); }

Bit is_inside(const Point& point, const Rect& rect, const Where& where) {
  const Site site(where);
  return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
         point.y < rect.y + rect.height;
}

Bit is_inside(const Point& point, const Circle& circle, const Where& where) {
  const Site site(where);
  return within_radius(point.x - circle.centre.x, point.y - circle.centre.y, circle.radius);
}

Rect Camera2D::view(const Vec2& size, const Where& where) const {
  const Site site(where);
  const auto start = [](const Signal& middle, const Signal& extent, const Signal& first,
                        const Signal& room) {
    return maximum(minimum(middle - extent / 2, first + room - extent), first);
  };
  return {start(focus.x, size.x, world.x, world.width),
          start(focus.y, size.y, world.y, world.height), size.x, size.y};
}

}  // namespace neuralengine
