// A shot, made ready for lifting. Its depths become parallax: how many pixels a point slides by
// when the eye moves as far to the side as it may. Over any plane, parallax is affine in x and y.
#pragma once

#include "shot.hpp"
#include "world.hpp"

namespace neuralengine::lucid {

/// Neighbours whose parallax differs by more than this are of different surfaces.
inline constexpr float edge_parallax = 1.5F;

struct Relief {
  Grid<Vector3f> color;
  Grid<float> parallax;  // above 0, for every pixel
  float focal = 0;
  Vector2f middle;  // where the camera's axis meets the grids
  float reach = 0;

  /// A pixel just outside a thing has some of its colour, and would leave its outline behind when
  /// the eye moves. For such a pixel, this is the colour of the next one out.
  [[nodiscard]] std::optional<Vector3f> unmixed_color(int x, int y) const;

  /// The Gaussian that covers a cell, and lies in the plane with that parallax at the cell's centre
  /// and that slope of it.
  [[nodiscard]] Gaussian cover(const Cell& cell, float at_centre, const Vector2f& slope,
                               const Vector3f& tint) const;
};

/// Averages squares of `shrink` pixels, fills in the unknown depths, and sharpens the edges of
/// depth. At least one depth must be known.
Relief relief_of(Shot& shot, int shrink, float reach);

}  // namespace neuralengine::lucid
