#include "perspective/partition.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace neuralengine::detail {
namespace {

/// The planes of a few faces: some from all over, the largest, and some near the middle of each
/// axis.
std::set<HalfSpace> candidates_among(const std::vector<Face>& faces) {
  constexpr std::size_t spread = 8;
  constexpr std::size_t near_the_middle = 16;
  std::set<HalfSpace> planes;
  for (std::size_t i = 0; i < spread; ++i)
    planes.insert(faces[i * faces.size() / spread].polygon.plane.unsided());
  const auto largest = std::ranges::max_element(
      faces, {}, [](const Face& face) { return face.polygon.span.area(); });
  planes.insert(largest->polygon.plane.unsided());
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::vector<std::int64_t> offsets;
    for (const Face& face : faces) {
      const HalfSpace plane = face.polygon.plane.unsided();
      if (plane.normal == axis_normal(axis)) offsets.push_back(plane.offset);
    }
    std::ranges::sort(offsets);
    for (std::size_t i = 0; i < near_the_middle && !offsets.empty(); ++i) {
      const std::size_t place = offsets.size() * (near_the_middle / 2 + i) / (2 * near_the_middle);
      planes.insert({axis_normal(axis), offsets[place]});
    }
  }
  return planes;
}

// A face that is cut becomes two. A plane that is mostly wall hides much, and a floor that is left
// for later is cut by everything on it.
double cost_of(const HalfSpace& plane, const std::vector<Face>& faces, const Span& span) {
  double cut = 0;
  double lopsided = 0;
  double covered = 0;
  for (const Face& face : faces) {
    const auto [inside, outside] = face.polygon.reach(plane);
    cut += inside && outside ? 1 : 0;
    lopsided += (inside ? 1 : 0) - (outside ? 1 : 0);
    if (!inside && !outside) covered += face.polygon.span.area();
  }
  const auto count = static_cast<double>(faces.size());
  const std::size_t axis = main_axis(plane.normal);
  const double section = span.length((axis + 1) % 3) * span.length((axis + 2) % 3);
  const double share = smaller(covered / section, 1.0);
  const bool is_floor = share > 0.9 && span.length(axis) * span.length(axis) < section;
  return 3 * cut / std::sqrt(count) + (is_floor ? 0 : 3 * std::abs(lopsided) / count) - share;
}

}  // namespace

std::unique_ptr<Partition> partition_of(std::vector<Face> faces) {
  if (faces.empty()) return nullptr;
  auto node = std::make_unique<Partition>();
  node->count = faces.size();
  node->span = faces[0].polygon.span;
  for (const Face& face : faces) node->span = node->span.hull_with(face.polygon.span);
  double least = huge;
  for (const HalfSpace& plane : candidates_among(faces)) {
    const double cost = cost_of(plane, faces, node->span);
    if (cost < least) std::tie(least, node->plane) = std::pair(cost, plane);
  }
  std::array<std::vector<Face>, 2> halves;
  for (Face& face : std::exchange(faces, {})) {
    const auto [inside, outside] = face.polygon.reach(node->plane);
    if (inside && outside) {
      halves[0].push_back({face.polygon.clipped(node->plane.flipped()).value(), face.look});
      halves[1].push_back({face.polygon.clipped(node->plane).value(), face.look});
    } else if (inside || outside) {
      halves[inside ? 1 : 0].push_back(std::move(face));
    } else {
      node->sides[face.polygon.plane == node->plane ? 0 : 1].faces.push_back(std::move(face));
    }
  }
  for (std::size_t i = 0; i < 2; ++i) node->sides[i].within = partition_of(std::move(halves[i]));
  return node;
}

}  // namespace neuralengine::detail
