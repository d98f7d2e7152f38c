// A binary space partition of faces. Each node has a plane, and what lies on the eye's side of that
// is nearer than what lies beyond it, on every ray.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "perspective/faces.hpp"

namespace neuralengine::detail {

struct Partition {
  /// All that is strictly to one side of the plane, and the faces on it that look that way.
  struct Side {
    std::unique_ptr<Partition> within;
    std::vector<Face> faces;
  };

  HalfSpace plane;
  std::array<Side, 2> sides;  // outside it, and inside
  Span span;                  // of all its faces
  std::size_t count = 0;      // likewise
};

/// Null if there are no faces.
std::unique_ptr<Partition> partition_of(std::vector<Face> faces);

}  // namespace neuralengine::detail
