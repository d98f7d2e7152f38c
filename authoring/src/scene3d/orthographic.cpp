// Occlusion under the orthographic camera. `nearest` is the greatest depth so far. A solid raises
// it by R(depth - nearest) within its outline, and is painted where that is above 0; whatever
// raises it later is painted on top.
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "scene3d/projection.hpp"

namespace neuralengine::detail {
namespace {

struct Overview {
  Views views;
  Ray ray;
  DepthScale scale = {};
};

Ray in_view(const Views& views, const Point3& point) {
  const auto axis = [&](std::size_t i) {
    return shared(views.choose(
        views.possible(), [&](std::size_t view) { return turned(point.x, point.z, view)[i]; }));
  };
  return {axis(0), axis(1)};
}

Ray ray_of(const Stage& stage, const Camera& camera, const Views& views) {
  const Canvas& canvas = stage.game.picture().canvas;
  const Point screen =
      camera.screen.value_or(Point{canvas.width / 2.0, std::round(canvas.height * 33 / 80.0)});
  const Signal u = (stage.pixel.x - screen.x) / camera.zoom;
  const Signal v = (stage.pixel.y - screen.y) / camera.zoom - camera.target.y;
  const Ray target = in_view(views, camera.target);
  return {target.x + u / 2 + v, target.z - u / 2 + v};
}

void widen_depth_scale(Overview& overview, const Solid& solid, Range heights) {
  DepthScale& scale = overview.scale;
  for (std::size_t i = 0; i < solid.offsets.size(); ++i) {
    const Normal& normal = solid.shape->faces[i].normal;
    const double step =
        smaller(solid.offsets[i].step(), smaller(overview.ray.x.step(), overview.ray.z.step()));
    for (const std::size_t view : overview.views.possible()) {
      const int toward = facing(normal_in_view(normal, view));
      if (toward <= 0) continue;
      const int even = 1 << std::countr_zero(static_cast<unsigned>(toward));
      scale = {
          static_cast<double>(std::lcm(static_cast<std::int64_t>(scale.factor), toward / even)),
          smaller(scale.step, step / even)};
      const double steps = (heights.size() + 2) * scale.factor / scale.step;
      if (scale.factor == 1 || steps <= float_exact_steps / 8) continue;
      refuse(concat("with the normal (", normal[0], ", ", normal[1], ", ", normal[2],
                    "), the least common multiple of normal . view has the odd part ", scale.factor,
                    ". Over heights of ", heights.text(), ", depth then takes ", steps,
                    " steps, and float32 has room for ", float_exact_steps / 8, "."),
             "Use smaller normals, whose sums (x + y + z, with x and z of either sign) share their "
             "factors; or give the canvas a coarser .step.");
    }
  }
}

// A solid that lies wholly above another hides it wherever their outlines overlap. The depth test
// knows that too, but intervals cannot see it there, and they can here: for a neuron a solid, the
// renderer drops what is hidden.
void cull_what_lies_below(const Stage& stage, std::vector<std::vector<Projection>>& projections) {
  std::multimap<double, std::size_t, std::greater<>> by_bottom;
  std::multimap<double, std::size_t, std::greater<>> by_top;
  for (std::size_t i = 0; i < stage.solids.size(); ++i) {
    by_bottom.emplace(stage.solids[i].heights.min, i);
    by_top.emplace(stage.solids[i].heights.max, i);
  }
  const std::vector<std::vector<Projection>> whole = projections;
  Signal uncovered = 1;
  auto above = by_bottom.begin();
  for (const auto& [top, solid] : by_top) {
    for (; above != by_bottom.end() && above->first > top; ++above) {
      for (const Projection& cover : whole[above->second])
        uncovered = relu(uncovered - cover.inside);
    }
    for (Projection& projection : projections[solid])
      projection.inside = projection.inside && plain_bit(uncovered);
  }
}

/// Returns the depth of what each pixel shows, or less than any solid's where it shows none.
Signal paint_solids(const Stage& stage, const Overview& overview) {
  std::vector<std::vector<Projection>> projections;
  for (const Solid& solid : stage.solids) {
    stage.on_behalf_of(solid.origin, [&] {
      projections.push_back(project(solid, overview.views, overview.ray, overview.scale));
    });
  }
  cull_what_lies_below(stage, projections);
  const Range depths = Range{std::floor(stage.heights.min) - 1, std::ceil(stage.heights.max)} *
                       overview.scale.factor;
  Signal nearest = 0;  // above depths.min
  // Last first, since a tie goes to the solid that is already there.
  for (std::size_t i = stage.solids.size(); i-- > 0;) {
    const Solid& solid = stage.solids[i];
    stage.on_behalf_of(solid.origin, [&] {
      for (const Projection& projection : projections[i]) {
        const Signal gain = projection.depth - depths.min - nearest;
        const Signal rise =
            neuron(gain - larger(gain.range().max, 0.0) * (1 - projection.inside),
                   std::ceil(solid.heights.max * overview.scale.factor) - depths.min);
        nearest = shared(known(nearest + rise, {0, depths.width()}));
        const Bit wins = rise > 0;
        for (const Facet& facet : projection.facets)
          stage.paint.fill(wins && facet.replaces_earlier, facet.color);
      }
    });
  }
  return nearest + depths.min;
}

// For a point (dx, dz) from the middle, dx^2 + dz^2 is half of (dx - dz)^2 + (dx + dz)^2.
// The first of those depends on the pixel's column alone.
Bit in_shadow(const Stage& stage, const Overview& overview, const Shadow& shadow,
              const Signal& depth) {
  const double scale = overview.scale.factor;
  const Ray middle = in_view(overview.views, shadow.feet);
  const Signal dx = overview.ray.x - middle.x;
  const Signal dz = overview.ray.z - middle.z;
  const Signal reach = shadow.radius * (45.0 / 32);
  // Clamped well outside the disc, so that the scaled values stay small.
  const auto within = [](const Signal& x, double size) {
    return shared(clamp(x, -std::ceil(size), std::ceil(size)));
  };
  const double far_out = 2 * reach.range().max;
  const Signal along =
      within(dx + dz, 2 * (stage.heights.size() + 2) + far_out) * scale + 2 * depth;
  const Signal floor = shared(stage.floor_under(shadow.feet));
  // The other tests imply this one, but the renderer cannot see that through the depth.
  const Signal slack = shadow.radius * 2;
  const Bit near_on_screen = dx + dz + 2 * floor <= slack && dx + dz + 2 * shadow.feet.y >= -slack;
  return shadow.visible && abs(dx - dz) <= reach && near_on_screen &&
         depth <= shadow.feet.y * scale && depth >= floor * scale &&
         within_radius(within(dx - dz, far_out) * scale, within(along, far_out * scale),
                       reach * scale);
}

}  // namespace

void draw_orthographic(const Stage& stage, const Camera& camera) {
  if (stage.solids.empty()) return;
  Overview overview = stage.on_behalf_of(stage.origin, [&] {
    const Views views(camera.turn);
    return Overview{views, ray_of(stage, camera, views)};
  });
  Range heights = {1, 0};
  for (const Solid& solid : stage.solids) {
    heights = hull(heights, solid.heights);
    stage.on_behalf_of(solid.origin, [&] { widen_depth_scale(overview, solid, heights); });
  }
  const Signal depth = paint_solids(stage, overview);
  Bit shaded = false;
  for (const Shadow& shadow : stage.shadows)
    shaded = shaded || in_shadow(stage, overview, shadow, depth);
  if (!shaded.is_constant()) stage.paint.blend(shaded, 0x000000, shadow_opacity);
}

}  // namespace neuralengine::detail
