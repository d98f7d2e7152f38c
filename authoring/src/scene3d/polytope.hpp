// The shape of a convex solid: which of its planes are faces, and which faces meet.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "neuralengine/authoring/scene3d.hpp"

namespace neuralengine::detail {

struct Polytope {
  std::vector<Plane> faces;
  std::vector<std::pair<std::size_t, std::size_t>> edges;  // the two faces of each
  std::array<Range, 3> extent;                             // rounded outward, to sixteenths
};

/// Drops planes that touch no face. Refuses a solid that is open, or has no volume.
Polytope polytope_of(const std::vector<Plane>& planes);

}  // namespace neuralengine::detail
