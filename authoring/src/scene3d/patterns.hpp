// Finds the rectangle of a pattern that a pixel shows.
#pragma once

#include <vector>

#include "circuits/wide.hpp"
#include "scene3d/stage.hpp"

namespace neuralengine::detail {

/// Where a pixel's ray meets a face, along one axis: over / under. `under` is above 0 wherever the
/// face shows.
struct Coordinate {
  Wide over;
  Wide under;
  Signal tie;                    // 1 if a point that is exactly on a line counts as past it
  std::vector<Range> stretches;  // It lies in one of these, wherever the face shows.
};

/// The axes along which a pattern's columns and its rows follow one another.
inline std::array<std::size_t, 2> pattern_axes(const Normal& normal) {
  const std::size_t axis = main_axis(normal);
  return {axis == 0 ? 2U : 0U, axis == 1 ? 2U : 1U};
}

/// The pattern's eighths where `shows` is 1, and 0 elsewhere.
Signal eighths_of(const Pattern& pattern, const Signal& shows, const Coordinate& across,
                  const Coordinate& up);

void check_material(const Material& material);

}  // namespace neuralengine::detail
