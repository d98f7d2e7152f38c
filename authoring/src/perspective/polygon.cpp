#include "perspective/polygon.hpp"

#include <algorithm>
#include <numeric>

namespace neuralengine::detail {
namespace {

std::int64_t quotient_down(std::int64_t over, std::int64_t under) {
  return over / under - (over % under < 0 ? 1 : 0);
}

/// How far the middle of one span is from the other, in half grains, along the axes.
std::int64_t distance_from_middle(const Span& from, const Span& to) {
  std::int64_t distance = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::int64_t middle = from.low[axis] + from.high[axis];
    distance += std::abs(middle - clamped(middle, 2 * to.low[axis], 2 * to.high[axis]));
  }
  return distance;
}

bool covers_some(const Block& block, const Polygon& polygon) {
  if (!block.span.meets(polygon.span)) return false;
  std::optional<Polygon> rest = polygon;
  for (std::size_t i = 0; rest && i < block.planes.size(); ++i)
    rest = rest->clipped(block.planes[i]);
  return rest.has_value();
}

}  // namespace

HalfSpace HalfSpace::of(const Normal& normal, double offset) {
  const std::int64_t grains = in_grains(offset);
  const auto common =
      static_cast<int>(std::gcd(std::gcd(std::gcd(normal[0], normal[1]), normal[2]), grains));
  return {{normal[0] / common, normal[1] / common, normal[2] / common}, grains / common};
}

std::vector<HalfSpace> sides_of(const Span& span) {
  std::vector<HalfSpace> sides;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    sides.push_back({axis_normal(axis, -1), -span.low[axis]});
    sides.push_back({axis_normal(axis), span.high[axis]});
  }
  return sides;
}

Polygon::Polygon(const HalfSpace& on, std::vector<HalfSpace> around)
    : plane(on), sides(std::move(around)) {
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::array three = {plane, sides[i], sides[(i + 1) % sides.size()]};
    const Corner& corner = corners_.emplace_back(meeting_of<std::int64_t>(three));
    Span point;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      point.low[axis] = quotient_down(corner.over[axis], corner.under);
      point.high[axis] = -quotient_down(-corner.over[axis], corner.under);
    }
    span = i == 0 ? point : span.hull_with(point);
  }
}

std::optional<Polygon> Polygon::on(const HalfSpace& plane, std::span<const HalfSpace> within) {
  const std::size_t axis = main_axis(plane.normal);
  const auto far_side = [axis](std::size_t next, int sign) {
    return HalfSpace{axis_normal((axis + next) % 3, sign), in_grains(2 * furthest_offset)};
  };
  std::optional<Polygon> polygon =
      Polygon(plane, {far_side(1, 1), far_side(2, 1), far_side(1, -1), far_side(2, -1)});
  for (std::size_t i = 0; polygon && i < within.size(); ++i) polygon = polygon->clipped(within[i]);
  return polygon;
}

std::pair<bool, bool> Polygon::reach(const HalfSpace& cut) const {
  std::pair<bool, bool> found;
  for (const Corner& corner : corners_) {
    const std::int64_t beyond = corner.beyond(cut);
    found = {found.first || beyond < 0, found.second || beyond > 0};
  }
  return found;
}

std::optional<Polygon> Polygon::clipped(const HalfSpace& cut) const {
  const auto [inside, outside] = reach(cut);
  if (!outside) return *this;
  if (!inside) return std::nullopt;
  std::vector<HalfSpace> kept;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const bool starts_inside = corners_[(i + sides.size() - 1) % sides.size()].beyond(cut) < 0;
    const bool ends_inside = corners_[i].beyond(cut) < 0;
    if (starts_inside || ends_inside) kept.push_back(sides[i]);
    if (starts_inside && !ends_inside) kept.push_back(cut);
  }
  return Polygon(plane, std::move(kept));
}

bool Polygon::is_rectangle() const {
  return plane.is_square() && std::ranges::all_of(sides, &HalfSpace::is_square);
}

// Starting from the middle halves the blocks, so that a floor with many on it is quick.
std::optional<std::vector<Polygon>> outside_of(const Polygon& polygon,
                                               std::vector<const Block*> blocks, std::size_t most) {
  std::vector<Polygon> pieces;
  std::vector<std::pair<Polygon, std::vector<const Block*>>> waiting;
  waiting.emplace_back(polygon, std::move(blocks));
  while (!waiting.empty()) {
    std::optional<Polygon> rest = std::move(waiting.back().first);
    std::vector<const Block*> near = std::move(waiting.back().second);
    waiting.pop_back();
    std::erase_if(near, [&](const Block* block) { return !covers_some(*block, *rest); });
    if (near.empty()) {
      if (pieces.size() == most) return std::nullopt;
      pieces.push_back(*rest);
      continue;
    }
    const Block* first = std::ranges::min(near, {}, [&](const Block* block) {
      return distance_from_middle(rest->span, block->span);
    });
    for (std::size_t i = 0; rest && i < first->planes.size(); ++i) {
      if (!rest->reach(first->planes[i]).second) continue;
      waiting.emplace_back(rest->clipped(first->planes[i].flipped()).value(), near);
      rest = rest->clipped(first->planes[i]);
    }
  }
  return pieces;
}

std::vector<Polygon> joined(const std::vector<Polygon>& polygons) {
  std::vector<Polygon> result;
  std::vector<Span> rectangles;
  for (const Polygon& polygon : polygons)
    polygon.is_rectangle() ? rectangles.push_back(polygon.span) : result.push_back(polygon);
  for (const Span& span : merged(rectangles))
    result.push_back(Polygon::on(polygons[0].plane, sides_of(span)).value());
  return result;
}

}  // namespace neuralengine::detail
