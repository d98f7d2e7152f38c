// Vectors of two and of three signals. A position is a vector too.
#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include "neuralengine/authoring/fields.hpp"
#include "neuralengine/authoring/maths.hpp"

namespace neuralengine {

/// A place on the canvas, in its units; or any other pair of signals.
struct Point {
  Signal x, y;  ///< Rightward and downward from the origin.
};

/// A position or a displacement in the world, any part of which may be a signal.
struct Point3 {
  Signal x, y, z;  ///< In the world's axes; y is up.
};

using Vec2 = Point;   ///< The same type, for a speed or a direction.
using Vec3 = Point3;  ///< Likewise.

namespace detail {

template <class V>
concept Vector = std::is_convertible_v<const V&, Vec2> || std::is_convertible_v<const V&, Vec3>;

template <Vector V>
using VectorOf = std::conditional_t<std::is_convertible_v<const V&, Vec2>, Vec2, Vec3>;

template <Vector V>
VectorOf<V> plain(const V& v) {
  return v;
}

/// As Operand is to Signal: it takes a vector or a vector of state, and notes the author's line.
template <class Plain>
struct VectorOperand {
  template <class V>
    requires std::is_convertible_v<const V&, Plain>
  VectorOperand(const V& given, const Where& at = Where::current())
      : value(plain(given)), where(at) {}
  VectorOperand(const Operand& x, const Operand& y)
    requires std::is_same_v<Plain, Vec2>
      : value{x, y}, where(x.where) {}
  VectorOperand(const Operand& x, const Operand& y, const Operand& z)
    requires std::is_same_v<Plain, Vec3>
      : value{x, y, z}, where(x.where) {}

  Plain value;
  Where where;
};

using Operand2 = VectorOperand<Vec2>;
using Operand3 = VectorOperand<Vec3>;

/// `function` of the x of each vector, then of each y, and so on.
template <class Function, class Plain, class... More>
Plain by_axis(const Where& where, const Function& function, const Plain& first,
              const More&... more) {
  const auto along = [&](Signal Plain::* axis) {
    return function(Operand(first.*axis, where), Operand(more.*axis, where)...);
  };
  if constexpr (std::is_same_v<Plain, Vec2>)
    return {along(&Vec2::x), along(&Vec2::y)};
  else
    return {along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)};
}

inline std::vector<Signal> parts_of(const Vec2& v) { return {v.x, v.y}; }
inline std::vector<Signal> parts_of(const Vec3& v) { return {v.x, v.y, v.z}; }

Signal length_of_parts(std::span<const Signal> parts, double step, const Where& where);
Vec2 unit_along(const Vec2& v, double step, const Where& where);
Vec3 unit_along(const Vec3& v, double step, const Where& where);

}  // namespace detail

///@{
/// Axis by axis, and as exact as for one signal.
Vec2 operator+(const detail::Operand2& a, const detail::Operand2& b);
Vec3 operator+(const detail::Operand3& a, const detail::Operand3& b);
Vec2 operator-(const detail::Operand2& a, const detail::Operand2& b);
Vec3 operator-(const detail::Operand3& a, const detail::Operand3& b);
Vec2 operator-(const detail::Operand2& a);
Vec3 operator-(const detail::Operand3& a);
Vec2 operator*(const detail::Operand2& a, const Operand& k);
Vec3 operator*(const detail::Operand3& a, const Operand& k);
Vec2 operator*(const Operand& k, const detail::Operand2& a);
Vec3 operator*(const Operand& k, const detail::Operand3& a);
Vec2 operator/(const detail::Operand2& a, double divisor);
Vec3 operator/(const detail::Operand3& a, double divisor);
///@}

///@{
/// Assigns the result of the arithmetic.
inline Vec2& operator+=(Vec2& a, const detail::Operand2& b) { return a = b + a; }
inline Vec3& operator+=(Vec3& a, const detail::Operand3& b) { return a = b + a; }
inline Vec2& operator-=(Vec2& a, const detail::Operand2& b) {
  return a = detail::Operand2(a, b.where) - b;
}
inline Vec3& operator-=(Vec3& a, const detail::Operand3& b) {
  return a = detail::Operand3(a, b.where) - b;
}
inline Vec2& operator*=(Vec2& a, const Operand& k) { return a = k * a; }
inline Vec3& operator*=(Vec3& a, const Operand& k) { return a = k * a; }
///@}

///@{
/// Whether every axis is equal, or some axis differs.
Bit operator==(const detail::Operand2& a, const detail::Operand2& b);
Bit operator==(const detail::Operand3& a, const detail::Operand3& b);
Bit operator!=(const detail::Operand2& a, const detail::Operand2& b);
Bit operator!=(const detail::Operand3& a, const detail::Operand3& b);
///@}

/// Between vectors, of which the first is state.
template <detail::Vector V>
  requires(!detail::PlainStruct<V>)
detail::VectorOf<V> select(const Condition& condition, const V& yes,
                           const detail::VectorOf<V>& no) {
  return select<detail::VectorOf<V>>(condition, yes, no);
}

///@{
/// The function of the same name, axis by axis. `mod` wraps a position around a screen of that
/// size.
template <detail::Vector V = Vec2>
auto clamp(const V& v, const detail::VectorOf<V>& low, const detail::VectorOf<V>& high,
           const Where& where = Where::current()) {
  const auto one = [](const Operand& x, const Operand& least, const Operand& most) {
    return clamp(x, least, most);
  };
  return detail::by_axis(where, one, detail::plain(v), low, high);
}
template <detail::Vector V = Vec2>
auto mod(const V& v, const detail::VectorOf<V>& size, const Where& where = Where::current()) {
  const auto one = [](const Operand& x, const Operand& divisor) { return mod(x, divisor); };
  return detail::by_axis(where, one, detail::plain(v), size);
}
template <detail::Vector V = Vec2>
auto round_to(const V& v, double step, Rounding rounding = Rounding::nearest,
              const Where& where = Where::current()) {
  const auto one = [=](const Operand& x) { return round_to(x, step, rounding); };
  return detail::by_axis(where, one, detail::plain(v));
}
template <detail::Vector V = Vec2>
auto times(const V& v, double factor, double step = default_step,
           Rounding rounding = Rounding::nearest, const Where& where = Where::current()) {
  const auto one = [=](const Operand& x) { return times(x, factor, step, rounding); };
  return detail::by_axis(where, one, detail::plain(v));
}
template <detail::Vector V = Vec2>
auto divide(const V& v, const Operand& divisor, double step = default_step,
            Rounding rounding = Rounding::nearest) {
  const auto one = [&](const Operand& x) { return divide(x, divisor, step, rounding); };
  return detail::by_axis(divisor.where, one, detail::plain(v));
}
///@}

/// The sum of the axes' products, exactly.
template <detail::Vector V = Vec2>
Signal dot(const V& a, const detail::VectorOf<V>& b, const Where& where = Where::current()) {
  const auto one = [](const Operand& x, const Operand& y) { return x * y; };
  Signal total = 0;
  for (const Signal& product : detail::parts_of(detail::by_axis(where, one, detail::plain(a), b)))
    total += {product, where};
  return total;
}

///@{
/// Exactly. In two dimensions it is a.x b.y - a.y b.x, which is above 0 if b is clockwise of a on
/// the screen.
Signal cross(const detail::Operand2& a, const detail::Operand2& b);
Vec3 cross(const detail::Operand3& a, const detail::Operand3& b);
///@}

/// To the nearest step, even where the squares would not fit float32. About 14 neurons a bit.
template <detail::Vector V = Vec2>
Signal length(const V& v, double step = default_step, const Where& where = Where::current()) {
  return detail::length_of_parts(detail::parts_of(v), step, where);
}

/// The vector of length 1 that points the same way, with each axis within one step; 0 for 0.
template <detail::Vector V = Vec2>
auto normalised(const V& v, double step = default_step, const Where& where = Where::current()) {
  return detail::unit_along(v, step, where);
}

/// v, as it bounces off a surface whose normal has length 1. Its part along the normal is rounded
/// to the step, and so is the result.
template <detail::Vector V = Vec2>
auto reflected(const V& v, const detail::VectorOf<V>& normal, double step = default_step,
               const Where& where = Where::current()) {
  const Operand along(round_to({dot(v, normal, where), where}, step), where);
  const auto one = [&](const Operand& x, const Operand& n) {
    return round_to({x - along * n * 2, where}, step);
  };
  return detail::by_axis(where, one, detail::plain(v), normal);
}

/// The cosine and the sine. On the canvas, 0 is rightward and a quarter turn is downward.
Vec2 unit_at(const Operand& angle, const AngleOptions& options = {});

}  // namespace neuralengine
