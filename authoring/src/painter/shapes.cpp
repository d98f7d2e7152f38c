// Convex shapes, as all of some half planes: one neuron a side and one more. Equal sides are
// shared.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "circuits/logic.hpp"
#include "neuralengine/authoring/painter.hpp"

namespace neuralengine {
namespace {

using detail::Site;

Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y}; }

bool is_constant(const Point& point) { return point.x.is_constant() && point.y.is_constant(); }

Signal cross(const Point& a, const Point& b) { return a.x * b.y - a.y * b.x; }

double rounded(double value, double step) { return std::round(value / step) * step; }

/// The shortest whole vector in a constant's direction, which keeps the weights small.
Point reduced(const Point& direction) {
  const double step = detail::smaller(direction.x.step(), direction.y.step());
  const auto x = static_cast<std::int64_t>(direction.x.range().min / step);
  const auto y = static_cast<std::int64_t>(direction.y.range().min / step);
  const std::int64_t divisor = detail::larger<std::int64_t>(std::gcd(x, y), 1);
  return {x / divisor, y / divisor};
}

/// For a shape that only moves: 1 if its corners go clockwise on the screen, and -1 if not.
double turning_of(const std::vector<Point>& corners) {
  Range turns;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point side = corners[(i + 1) % corners.size()] - corners[i];
    for (const Point& corner : corners)
      turns = hull(turns, cross(side, corner - corners[i]).range());
  }
  if (turns.min < 0 && turns.max > 0) {
    detail::refuse("this polygon is not convex.", "Draw it as several convex ones.");
  }
  return turns.max > 0 ? 1 : (turns.min < 0 ? -1 : 0);
}

}  // namespace

Bit Painter::in_rect(const Rect& rect, Where where) const {
  const Site site(where);
  return x() >= rect.x && x() < rect.x + rect.width && y() >= rect.y && y() < rect.y + rect.height;
}

Bit Painter::in_octagon(const Rect& rect, const Operand& corner) const {
  const Site site(corner.where);
  const Signal left = x() - rect.x;
  const Signal top = y() - rect.y;
  const Signal right = rect.width - left;
  const Signal bottom = rect.height - top;
  return in_rect(rect) && left + top >= corner && right + top >= corner &&
         left + bottom >= corner && right + bottom >= corner;
}

// One quarter is mirrored into the rest. The normals are (1, t) and (t, 1) for a few even t.
Bit Painter::in_circle(const Point& centre, const Operand& radius) const {
  const Site site(radius.where);
  const Signal across = abs(x() - centre.x);
  const Signal down = abs(y() - centre.y);
  // n tangents an eighth stand out by at most r / (8 n^2).
  int tangents = 1;
  while (radius.range().max > 8.0 / 3 * tangents * tangents) tangents *= 2;
  Bit inside = radius > 0;
  for (int i = 0; i <= tangents; ++i) {
    const double length = std::sqrt(static_cast<double>(tangents * tangents + i * i));
    const Signal reach = radius.is_constant()
                             ? Signal(rounded(radius.range().min * length, 1.0 / 16))
                             : radius * rounded(length, 1.0 / 64);
    inside = inside && tangents * across + i * down <= reach;
    if (i < tangents) inside = inside && i * across + tangents * down <= reach;
  }
  return inside;
}

Bit Painter::in_polygon(const std::vector<Point>& corners, Where where) const {
  const Site site(where);
  if (corners.size() < 3)
    detail::refuse("this polygon has under 3 corners.", "Give it at least 3.");
  const bool rigid = std::ranges::all_of(
      corners, [&](const Point& corner) { return is_constant(corner - corners[0]); });
  const double turning = rigid ? turning_of(corners) : 0;
  Bit clockwise = !rigid || turning > 0;
  Bit anticlockwise = !rigid || turning < 0;
  Signal area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point side = corners[(i + 1) % corners.size()] - corners[i];
    const Signal depth =
        cross(is_constant(side) ? reduced(side) : side, Point{x(), y()} - corners[i]);
    clockwise = clockwise && depth >= 0;
    anticlockwise = anticlockwise && depth <= 0;
    if (!rigid) area += cross(corners[i] - corners[0], side);
  }
  // A flat polygon passes every test along its whole line.
  return (clockwise || anticlockwise) && (rigid ? Bit(true) : area != 0);
}

Bit Painter::on_line(const Point& from, const Point& to, const Operand& thickness) const {
  const Site site(thickness.where);
  const Point whole = to - from;
  const Point point = Point{x(), y()} - from;
  if (is_constant(whole)) {
    const Point unit = reduced(whole);
    const double length = std::sqrt((unit.x * unit.x + unit.y * unit.y).range().min);
    const Signal reach = thickness * rounded(length / 2, 1.0 / 16);
    const Signal along = unit.x * point.x + unit.y * point.y;
    const Signal aside = cross(unit, point);
    return aside >= -reach && aside < reach && along >= 0 &&
           along <= unit.x * whole.x + unit.y * whole.y;
  }
  // With no square root to hand, the length is estimated, to within 7%, and the ends cut square to
  // the axes.
  const Signal length =
      maximum(abs(whole.x), abs(whole.y)) + floor_div(3 * minimum(abs(whole.x), abs(whole.y)), 8);
  const Signal half = thickness / 2;
  const Signal aside = detail::shared(cross(whole, point));
  return aside >= -(length * half) && aside <= length * half &&
         point.x >= minimum(whole.x, 0) - half && point.x < maximum(whole.x, 0) + half &&
         point.y >= minimum(whole.y, 0) - half && point.y < maximum(whole.y, 0) + half;
}

void Painter::rect(const Rect& rect, const Color& color, Where where) {
  const Site site(where);
  fill(in_rect(rect), color);
}

void Painter::outline(const Rect& rect, const Operand& thickness, const Color& color) {
  const Site site(thickness.where);
  const Rect hole = {rect.x + thickness, rect.y + thickness, rect.width - 2 * thickness,
                     rect.height - 2 * thickness};
  fill(in_rect(rect) && !in_rect(hole), color);
}

void Painter::octagon(const Rect& rect, const Operand& corner, const Color& color) {
  const Site site(corner.where);
  fill(in_octagon(rect, corner), color);
}

void Painter::circle(const Point& centre, const Operand& radius, const Color& color) {
  const Site site(radius.where);
  fill(in_circle(centre, radius), color);
}

void Painter::polygon(const std::vector<Point>& corners, const Color& color, Where where) {
  const Site site(where);
  fill(in_polygon(corners), color);
}

void Painter::line(const Point& from, const Point& to, const Operand& thickness,
                   const Color& color) {
  const Site site(thickness.where);
  fill(on_line(from, to, thickness), color);
}

}  // namespace neuralengine
