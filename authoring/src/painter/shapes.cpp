// Convex shapes, as all of some half planes: one neuron a side and one more. Equal sides are
// shared.
#include <algorithm>
#include <array>
#include <cmath>

#include "circuits/logic.hpp"
#include "neuralengine/authoring/painter.hpp"

namespace neuralengine {
namespace {

using detail::Site;

bool is_constant(const Point& point) { return point.x.is_constant() && point.y.is_constant(); }

using detail::rounded;

struct WholeDirection {
  Point vector;
  double miss;  // by how much a line along it passes the side's far end

  /// A miss above this is worth the neurons of `held_near`.
  [[nodiscard]] bool is_coarse() const { return miss > 1.0 / 8; }

  [[nodiscard]] const Point& checked() const {
    if (miss <= 0.5) return vector;
    detail::refuse("float32 cannot hold the slope of this long side to within half a unit.",
                   "Draw it as several shorter ones.");
  }
};

/// The parts of each coordinate of a point, as a share of what float32 can add up.
struct Bulk {
  explicit Bulk(const Point& point, double more = 0) {
    const double step = detail::smaller(point.x.step(), point.y.step());
    const double room = 0.9 * detail::float_exact_steps * detail::larger(step, 1.0 / 64);
    x = (point.x.form()->parts.size + more) / room;
    y = (point.y.form()->parts.size + more) / room;
  }

  double x;
  double y;
};

/// The whole vector nearest a constant's direction that float32 has room to cross with a point.
/// For all but long and odd sides that is the direction itself.
WholeDirection reduced(const Point& direction, const Bulk& point) {
  const double x = direction.x.range().min;
  const double y = direction.y.range().min;
  const double longer = detail::larger(std::abs(x), std::abs(y));
  std::array<double, 2> best = {0, 0};
  double least_miss = longer > 0 ? detail::huge : 0;
  for (int length = 1; length <= 4096 && least_miss > 0; ++length) {
    const std::array<double, 2> guess = {std::round(x * length / longer),
                                         std::round(y * length / longer)};
    if (length > 1 && std::abs(guess[0]) * point.y + std::abs(guess[1]) * point.x > 1) break;
    const double miss = std::abs(guess[0] * y - guess[1] * x) / length;
    if (miss >= least_miss) continue;
    best = guess;
    least_miss = miss;
  }
  return {{best[0], best[1]}, least_miss};
}

struct HeldPoint {
  Point at;
  Bit is_unmoved = true;
};

/// The point, clamped to the box that reaches `border` past the corners. However far a level
/// scrolls, it is then small beside each corner, which leaves float32 room for a fine slope.
HeldPoint held_near(const std::vector<Point>& corners, double border, const Point& point) {
  Bit is_unmoved = true;
  const auto held = [&](Signal Point::* axis) {
    Range box;
    for (const Point& corner : corners) box = hull(box, (corner.*axis - corners[0].*axis).range());
    box = {std::floor(box.min - border), std::ceil(box.max + border)};
    const Signal offset = point.*axis - corners[0].*axis;
    is_unmoved = is_unmoved && offset >= box.min && offset <= box.max;
    return corners[0].*axis + box.min + relu(box.width() - relu(box.max - offset));
  };
  const Point at = {held(&Point::x), held(&Point::y)};
  return {at, is_unmoved};
}

struct Turning {
  double way;  // 1 for clockwise on the screen, -1 for the other way, and 0 if signals decide
  bool stays_convex;
};

Turning turning_of(const std::vector<Point>& corners) {
  bool clockwise = false;
  bool anticlockwise = false;
  Range all;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point side = corners[(i + 1) % corners.size()] - corners[i];
    for (const Point& corner : corners) {
      const Range turn = cross(side, corner - corners[i]).range();
      all = hull(all, turn);
      clockwise = clockwise || turn.min > 0;
      anticlockwise = anticlockwise || turn.max < 0;
    }
  }
  if (clockwise && anticlockwise)
    detail::complain("this polygon is not convex.", "Draw it as several convex ones.");
  return {clockwise ? 1.0 : (anticlockwise ? -1.0 : 0.0),
          corners.size() == 3 || all.min >= 0 || all.max <= 0};
}

/// Positive where the point is to the right of the way from one corner to another, on the screen.
Signal depth_past(const Point& from, const Point& to, const Point& at) {
  const Point side = to - from;
  const Point point = at - from;
  return cross(is_constant(side) ? reduced(side, Bulk(point)).checked() : side, point);
}

bool has_coarse_side(const std::vector<Point>& corners, const Point& at) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point side = corners[(i + 1) % corners.size()] - corners[i];
    if (is_constant(side) && reduced(side, Bulk(at - corners[i])).is_coarse()) return true;
  }
  return false;
}

/// A line's direction is both crossed and dotted with the point, so either axis may be the larger.
WholeDirection direction_of_line(const Point& whole, const Point& point) {
  Bulk bulk(point, detail::larger(whole.x.range().size(), whole.y.range().size()));
  bulk.x = bulk.y = detail::larger(bulk.x, bulk.y);
  return reduced(whole, bulk);
}

Bit on_rigid_line(const Point& from, const Point& to, const Signal& thickness, const Point& pixel) {
  const Point whole = to - from;
  const auto [at, is_near] = direction_of_line(whole, pixel - from).is_coarse()
                                 ? held_near({from, to}, thickness.range().max, pixel)
                                 : HeldPoint{pixel};
  const Point point = at - from;
  const Point unit = direction_of_line(whole, point).checked();
  const double length = std::sqrt((unit.x * unit.x + unit.y * unit.y).range().min);
  const Signal reach = thickness.is_constant()
                           ? Signal(rounded(thickness.range().min * length / 2, 1.0 / 16))
                           : thickness * rounded(length / 2, length < 8 ? 1.0 / 64 : 1.0 / 16);
  const Signal along = unit.x * point.x + unit.y * point.y;
  const Signal aside = cross(unit, point);
  return is_near && aside >= -reach && aside < reach && along >= 0 &&
         along <= unit.x * whole.x + unit.y * whole.y;
}

/// How often the outline winds about the point: a fan of triangles from the first corner, each
/// counted by the way that it turns.
Signal winding_about(const std::vector<Point>& corners, const Point& at) {
  std::vector<Signal> turns;
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    const Bit past_first = depth_past(corners[0], corners[i], at) >= 0;
    const Bit past_next = depth_past(corners[0], corners[i + 1], at) >= 0;
    const Signal depth = depth_past(corners[i], corners[i + 1], at);
    turns.push_back((past_first && !past_next && depth > 0) -
                    (past_next && !past_first && depth < 0));
  }
  return sum(turns);
}

}  // namespace

// One quarter is mirrored into the rest. The normals are (n, i) and (i, n), for i from 0 to n.
Bit within_radius(const Operand& x, const Operand& y, const Operand& radius, int fineness) {
  const Site site(x.where);
  if (fineness < 1 || fineness > 1024)
    detail::refuse("the fineness is not in 1..1024.", "Try 2 or 4.");
  const Signal across = abs(x);
  const Signal down = abs(y);
  // A small disc needs a finer reach to stay as round.
  const double reach_step =
      radius.range().max >= 1 ? 1.0 / 16 : detail::larger(radius.step() / 16, detail::finest_step);
  Bit inside = radius > 0;
  for (int i = 0; i <= fineness; ++i) {
    const double length = std::sqrt(static_cast<double>(fineness * fineness + i * i));
    const Signal reach = radius.is_constant()
                             ? Signal(rounded(radius.range().min * length, reach_step))
                             : radius * rounded(length, 1.0 / 64);
    inside = inside && fineness * across + i * down <= reach;
    if (i < fineness) inside = inside && i * across + fineness * down <= reach;
  }
  return inside;
}

Bit Painter::in_rect(const Rect& rect, Where where) const {
  const Site site(where);
  return is_inside({x(), y()}, rect);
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

Bit Painter::in_circle(const Point& centre, const Operand& radius) const {
  const Site site(radius.where);
  int fineness = 1;
  while (radius.range().max > 8.0 / 3 * fineness * fineness) fineness *= 2;
  return within_radius(x() - centre.x, y() - centre.y, radius, fineness);
}

Bit Painter::in_polygon(const std::vector<Point>& corners, Where where) const {
  const Site site(where);
  if (corners.size() < 3)
    detail::refuse("this polygon has under 3 corners.", "Give it at least 3.");
  const bool rigid = std::ranges::all_of(
      corners, [&](const Point& corner) { return is_constant(corner - corners[0]); });
  const auto [turning, stays_convex] = turning_of(corners);
  const bool either_way = !rigid && turning == 0;
  Bit clockwise = either_way || turning > 0;
  Bit anticlockwise = either_way || turning < 0;
  const Point pixel = {x(), y()};
  const auto [at, is_near] =
      has_coarse_side(corners, pixel) ? held_near(corners, 1, pixel) : HeldPoint{pixel};
  Signal area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point& next = corners[(i + 1) % corners.size()];
    const Signal depth = depth_past(corners[i], next, at);
    clockwise = clockwise && depth >= 0;
    anticlockwise = anticlockwise && depth <= 0;
    if (either_way) area += cross(corners[i] - corners[0], next - corners[i]);
  }
  // A flat polygon passes every test along its whole line.
  const Bit in_core = (clockwise || anticlockwise) && (either_way ? area != 0 : Bit(true));
  return is_near && (stays_convex ? in_core : in_core || winding_about(corners, at) != 0);
}

Bit Painter::on_line(const Point& from, const Point& to, const Operand& thickness) const {
  const Site site(thickness.where);
  const Point whole = to - from;
  if (is_constant(whole)) return on_rigid_line(from, to, thickness, {x(), y()});
  const Point point = Point{x(), y()} - from;
  // A root would cost more than the line, so the length is estimated, to within 7%, and the ends
  // cut square to the axes.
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
