// One solid as the orthographic camera sees it: its outline, and the depth and facet at each pixel.
//
// A pixel's ray is origin + t (1, 1, 1) in the camera's frame, with the origin at height 0. So t is
// the world's y in every view, and greater is nearer. A face with n . (1, 1, 1) > 0 bounds t from
// above, and the ray enters at the least such bound.
#pragma once

#include <vector>

#include "scene3d/stage.hpp"
#include "scene3d/turns.hpp"

namespace neuralengine::detail {

struct Ray {
  Signal x, z;
};

Normal normal_in_view(const Normal& normal, std::size_t view);

inline int facing(const Normal& normal) { return normal[0] + normal[1] + normal[2]; }

/// Depth stays exact by being scaled so that no face divides it, which uses up float32.
struct DepthScale {
  double factor = 1;   // a multiple of the odd part of every front face's `facing`
  double step = huge;  // of every scaled depth
};

struct Facet {
  Bit replaces_earlier;  // Of the facets for which this holds, the last is the one seen.
  Color color;
};

struct Projection {
  Bit inside;
  Signal depth;  // t times the scene's depth scale, where inside
  std::vector<Facet> facets;
};

/// One projection serves all views in which the solid has the same normals and edges, unless it
/// has a pattern.
std::vector<Projection> project(const Solid& solid, const Views& views, const Ray& ray,
                                DepthScale scale);

}  // namespace neuralengine::detail
