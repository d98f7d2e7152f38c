// Constant convex polygons. A corner is where three planes meet, and is kept as a fraction, so that
// cutting never rounds. With normals in -64..64 and offsets within 2^20, all fits in 64 bits.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scene3d/span.hpp"
#include "scene3d/stage.hpp"

namespace neuralengine::detail {

inline constexpr double furthest_offset = 0x1p20;

inline Normal opposite(const Normal& normal) { return {-normal[0], -normal[1], -normal[2]}; }

inline Normal axis_normal(std::size_t axis, int sign = 1) {
  Normal normal = {};
  normal[axis] = sign;
  return normal;
}

/// normal . p <= offset, in lowest terms, and in grains.
struct HalfSpace {
  Normal normal = {};
  std::int64_t offset = 0;

  static HalfSpace of(const Normal& normal, double offset);
  [[nodiscard]] HalfSpace flipped() const { return {opposite(normal), -offset}; }
  /// The same for both sides of a plane.
  [[nodiscard]] HalfSpace unsided() const { return normal > Normal{} ? *this : flipped(); }
  [[nodiscard]] bool is_square() const {
    return std::abs(normal[0]) + std::abs(normal[1]) + std::abs(normal[2]) == 1;
  }
  auto operator<=>(const HalfSpace&) const = default;
};

/// Those of a box: the lower, and then the upper, of each axis.
std::vector<HalfSpace> sides_of(const Span& span);

class Polygon {
 public:
  /// The part of a plane that lies in all the half spaces, unless that has no area.
  static std::optional<Polygon> on(const HalfSpace& plane, std::span<const HalfSpace> within);

  /// Whether some corner is strictly inside the half space, and whether some is strictly outside.
  [[nodiscard]] std::pair<bool, bool> reach(const HalfSpace& cut) const;
  /// Nothing, if no area is left. All is left of a polygon that lies on the cut.
  [[nodiscard]] std::optional<Polygon> clipped(const HalfSpace& cut) const;
  /// Whether it is the whole of its span.
  [[nodiscard]] bool is_rectangle() const;

  HalfSpace plane;  // It faces outward.
  std::vector<HalfSpace> sides;
  Span span;  // rounded outward

 private:
  using Corner = Meeting<std::int64_t>;

  Polygon(const HalfSpace& on, std::vector<HalfSpace> around);

  std::vector<Corner> corners_;  // Each ends the side of the same number.
};

/// A convex solid.
struct Block {
  std::vector<HalfSpace> planes;
  Span span;
};

/// The pieces of a polygon that lie in none of the blocks; nothing, if there are over `most`.
std::optional<std::vector<Polygon>> outside_of(const Polygon& polygon,
                                               std::vector<const Block*> blocks, std::size_t most);

/// The same area, with rectangles joined where they can be. They lie on one plane.
std::vector<Polygon> joined(const std::vector<Polygon>& polygons);

}  // namespace neuralengine::detail
