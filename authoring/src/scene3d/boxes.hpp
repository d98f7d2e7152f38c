// What the scene and the physics both ask of a box.
#pragma once

#include "mistakes.hpp"
#include "neuralengine/authoring/space.hpp"

namespace neuralengine::detail {

/// Refuses a box that is inside out along some axis, whatever values its signals take.
inline void require_ordered_corners(const Box& box) {
  const Point3 size = box.max - box.min;
  if (size.x.range().max < 0 || size.y.range().max < 0 || size.z.range().max < 0) {
    refuse("this box's min is above its max.",
           "Write {min, max}, or Box::around(centre, half_size).");
  }
}

}  // namespace neuralengine::detail
