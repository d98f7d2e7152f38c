// All tests here are on whole numbers, or multiples of 1/256, small enough to be exact in double.
#include "scene3d/polytope.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "form.hpp"
#include "scene3d/planes.hpp"

namespace neuralengine::detail {
namespace {

constexpr std::size_t most_planes = 64;
constexpr int largest_normal = 64;
constexpr double largest_offset = 65'536;
constexpr double offset_step = 1.0 / 256;

void check_planes(const std::vector<Plane>& planes) {
  if (planes.size() > most_planes) {
    refuse(concat("this solid has ", planes.size(), " planes."),
           "Use at most 64, or several solids.");
  }
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const Range parts = {1.0 * std::ranges::min(planes[i].normal),
                         1.0 * std::ranges::max(planes[i].normal)};
    const double size = std::max(-parts.min, parts.max);
    const double offset = planes[i].offset;
    if (size == 0 || size > largest_normal) {
      refuse(concat("the normal of plane ", i, " is 0, or too long."),
             "Use whole numbers in -64..64.");
    }
    if (!is_finite(offset) || std::abs(offset) > largest_offset || step_of(offset) < offset_step) {
      refuse(concat("the offset of plane ", i, " is ", offset, "."),
             "Use a multiple of 1/256, up to 65,536.");
    }
  }
}

// A solid that has a corner and goes on for ever does so along an edge.
bool is_open(const std::vector<Plane>& planes) {
  for (const Plane& a : planes) {
    for (const Plane& b : planes) {
      const Normal edge = square_to(a.normal, b.normal);
      const auto stops = [&](const Plane& plane) { return dot_product(plane.normal, edge) > 0; };
      if (edge != Normal{} && std::ranges::none_of(planes, stops)) return true;
    }
  }
  return false;
}

/// Each corner, as the set of planes that it lies on: a bit for each.
using Corners = std::set<std::uint64_t>;

void add_corner(const std::vector<Plane>& planes, const std::array<Plane, 3>& three,
                Corners& corners, std::array<Range, 3>& extent) {
  const Meeting<double> point = meeting_of<double>(three);
  if (point.under == 0) return;
  std::uint64_t on = 0;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const double beyond = point.beyond(planes[i]);
    if (beyond > 0) return;
    if (beyond == 0) on |= std::uint64_t{1} << i;
  }
  corners.insert(on);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double sixteenths = 16 * point.over[axis] / point.under;
    extent[axis] = hull(extent[axis], {std::floor(sixteenths) / 16, std::ceil(sixteenths) / 16});
  }
}

}  // namespace

Polytope polytope_of(const std::vector<Plane>& planes) {
  check_planes(planes);
  Polytope polytope;
  polytope.extent.fill({1, 0});
  Corners corners;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k)
        add_corner(planes, {planes[i], planes[j], planes[k]}, corners, polytope.extent);
    }
  }
  const auto corners_on = [&](std::uint64_t set) {
    return std::ranges::count_if(corners, [set](std::uint64_t on) { return (on & set) == set; });
  };
  std::vector<std::uint64_t> kept;
  bool flat = false;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const std::uint64_t face = std::uint64_t{1} << i;
    flat = flat || corners_on(face) == std::ssize(corners);
    const auto is_the_same = [&](std::uint64_t other) { return corners_on(face | other) >= 3; };
    if (corners_on(face) < 3 || std::ranges::any_of(kept, is_the_same)) continue;
    for (std::size_t j = 0; j < kept.size(); ++j) {
      if (corners_on(face | kept[j]) == 2) polytope.edges.emplace_back(j, kept.size());
    }
    kept.push_back(face);
    polytope.faces.push_back(planes[i]);
  }
  if (flat || kept.size() < 4 || is_open(planes)) {
    refuse("these planes do not close around a volume.",
           "Each keeps normal . p <= offset, so normals point outward; add the sides that are "
           "missing.");
  }
  return polytope;
}

}  // namespace neuralengine::detail
