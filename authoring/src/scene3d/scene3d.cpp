// Occlusion. `nearest` is the greatest depth so far. A solid raises it by R(depth - nearest) within
// its outline, and is painted where that is above 0; whatever raises it later is painted on top.
#include "neuralengine/authoring/scene3d.hpp"

#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

#include "builder/game.hpp"
#include "painter/layers.hpp"
#include "scene3d/boxes.hpp"
#include "scene3d/projection.hpp"

namespace neuralengine {
namespace detail {

struct Shadow {
  Point3 feet;
  Signal radius;
  Bit visible;
};

struct Stage {
  Painter& paint;
  Game& game;
  Views views;
  Ray ray;
  Point pixel;
  std::shared_ptr<const Polytope> cube;
  std::vector<Solid> solids = {};
  std::vector<std::pair<Box, Bit>> boxes = {};
  std::vector<Shadow> shadows = {};
  DepthScale scale = {};
  Range heights = {1, 0};
  bool drawn = false;

  void require_open() const {
    if (drawn) refuse("this comes after the scene's draw().", "Call draw() once, last.");
    if (!same(paint.x(), pixel.x) || !same(paint.y(), pixel.y)) {
      refuse("paint.at and paint.repeat cannot move a part of a scene.",
             "Move the solid itself, or the whole scene with the camera's .screen.");
    }
  }
};

namespace {

constexpr double shadow_opacity = 0.375;

Ray in_view(const Views& views, const Point3& point) {
  const auto axis = [&](std::size_t i) {
    return shared(views.choose(
        views.possible(), [&](std::size_t view) { return turned(point.x, point.z, view)[i]; }));
  };
  return {axis(0), axis(1)};
}

Ray ray_of(const Painter& paint, const Camera& camera, const Views& views, const Canvas& canvas) {
  if (!is_power_of_two(camera.zoom)) {
    refuse(concat("the camera's zoom is ", double{camera.zoom}, "."),
           "Use a power of two, such as 0.5, 2 or 8.");
  }
  const Point screen =
      camera.screen.value_or(Point{canvas.width / 2.0, std::round(canvas.height * 33 / 80.0)});
  const Signal u = (paint.x() - screen.x) / camera.zoom;
  const Signal v = (paint.y() - screen.y) / camera.zoom - camera.target.y;
  const Ray target = in_view(views, camera.target);
  return {target.x + u / 2 + v, target.z - u / 2 + v};
}

void widen_depth_scale(Stage& stage, const Solid& solid) {
  DepthScale& scale = stage.scale;
  stage.heights = hull(stage.heights, solid.heights);
  for (std::size_t i = 0; i < solid.offsets.size(); ++i) {
    const Normal& normal = solid.shape->faces[i].normal;
    const double step =
        smaller(solid.offsets[i].step(), smaller(stage.ray.x.step(), stage.ray.z.step()));
    for (const std::size_t view : stage.views.possible()) {
      const int toward = facing(normal_in_view(normal, view));
      if (toward <= 0) continue;
      const int even = 1 << std::countr_zero(static_cast<unsigned>(toward));
      scale = {
          static_cast<double>(std::lcm(static_cast<std::int64_t>(scale.factor), toward / even)),
          smaller(scale.step, step / even)};
      const double steps = (stage.heights.size() + 2) * scale.factor / scale.step;
      if (scale.factor == 1 || steps <= float_exact_steps / 8) continue;
      refuse(concat("with the normal (", normal[0], ", ", normal[1], ", ", normal[2],
                    "), the least common multiple of normal . view has the odd part ", scale.factor,
                    ". Over heights of ", stage.heights.text(), ", depth then takes ", steps,
                    " steps, and float32 has room for ", float_exact_steps / 8, "."),
             "Use smaller normals, whose sums (x + y + z, with x and z of either sign) share their "
             "factors; or give the canvas a coarser .step.");
    }
  }
}

void add_solid(Stage& stage, Solid solid) {
  stage.require_open();
  check_color(solid.color);
  widen_depth_scale(stage, solid);
  if (solid.visible.range().max == 1) stage.solids.push_back(std::move(solid));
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
Signal paint_solids(Stage& stage) {
  const auto in_scope_of = [&](const Solid& solid, const auto& work) {
    const Site site(solid.where);
    std::string outer = std::exchange(stage.game.graph()->scope, solid.scope);
    const Finally restore([&] { stage.game.graph()->scope = std::move(outer); });
    work();
  };
  std::vector<std::vector<Projection>> projections;

  for (const Solid& solid : stage.solids) {
    in_scope_of(
        solid, [&] { projections.push_back(project(solid, stage.views, stage.ray, stage.scale)); });
  }
  cull_what_lies_below(stage, projections);
  const Range depths =
      Range{std::floor(stage.heights.min) - 1, std::ceil(stage.heights.max)} * stage.scale.factor;
  Signal nearest = 0;  // above depths.min
  // Last first, since a tie goes to the solid that is already there.
  for (std::size_t i = stage.solids.size(); i-- > 0;) {
    const Solid& solid = stage.solids[i];
    in_scope_of(solid, [&] {
      for (const Projection& projection : projections[i]) {
        const Signal gain = projection.depth - depths.min - nearest;
        const Signal rise = neuron(gain - larger(gain.range().max, 0.0) * (1 - projection.inside),
                                   std::ceil(solid.heights.max * stage.scale.factor) - depths.min);
        nearest = shared(known(nearest + rise, {0, depths.width()}));
        const Bit wins = rise > 0;
        for (const Facet& facet : projection.facets)
          stage.paint.fill(wins && facet.replaces_earlier, facet.color);
      }
    });
  }
  return nearest + depths.min;
}

Signal floor_under(const Stage& stage, const Point3& feet) {
  const double lowest = std::floor(stage.heights.min);
  Signal height = 0;  // above `lowest`
  for (const auto& [box, visible] : stage.boxes) {
    const Bit beneath = visible && feet.x >= box.min.x && feet.x <= box.max.x &&
                        feet.z >= box.min.z && feet.z <= box.max.z && feet.y >= box.max.y;
    height = maximum(height, gate(beneath, box.max.y - lowest));
  }
  return height + lowest;
}

// For a point (dx, dz) from the middle, dx^2 + dz^2 is half of (dx - dz)^2 + (dx + dz)^2.
// The first of those depends on the pixel's column alone.
Bit in_shadow(const Stage& stage, const Shadow& shadow, const Signal& depth) {
  const double scale = stage.scale.factor;
  const Ray middle = in_view(stage.views, shadow.feet);
  const Signal dx = stage.ray.x - middle.x;
  const Signal dz = stage.ray.z - middle.z;
  const Signal reach = shadow.radius * (45.0 / 32);
  // Clamped well outside the disc, so that the scaled values stay small.
  const auto within = [](const Signal& x, double size) {
    return shared(clamp(x, -std::ceil(size), std::ceil(size)));
  };
  const double far_out = 2 * reach.range().max;
  const Signal along =
      within(dx + dz, 2 * (stage.heights.size() + 2) + far_out) * scale + 2 * depth;
  const Signal floor = shared(floor_under(stage, shadow.feet));
  // The other tests imply this one, but the renderer cannot see that through the depth.
  const Signal slack = shadow.radius * 2;
  const Bit near_on_screen = dx + dz + 2 * floor <= slack && dx + dz + 2 * shadow.feet.y >= -slack;
  return shadow.visible && abs(dx - dz) <= reach && near_on_screen &&
         depth <= shadow.feet.y * scale && depth >= floor * scale &&
         within_radius(within(dx - dz, far_out) * scale, within(along, far_out * scale),
                       reach * scale);
}

}  // namespace
}  // namespace detail

using detail::Site;

Bit overlaps(const Box& a, const Box& b, const Where& where) {
  const Site site(where);
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y &&
         a.min.z < b.max.z && b.min.z < a.max.z;
}

NeuralScene3D::NeuralScene3D(Painter& paint, const Camera& camera, Where where) {
  const Site site(where);
  detail::Game& game = *paint.game().internals();
  const detail::Views views(camera.turn);
  const std::vector<Plane> cube = {{{1, 0, 0}, 1},  {{-1, 0, 0}, 1}, {{0, 1, 0}, 1},
                                   {{0, -1, 0}, 1}, {{0, 0, 1}, 1},  {{0, 0, -1}, 1}};
  stage_ = std::make_unique<detail::Stage>(
      detail::Stage{paint,
                    game,
                    views,
                    detail::ray_of(paint, camera, views, game.picture().canvas),
                    {paint.x(), paint.y()},
                    std::make_shared<const detail::Polytope>(detail::polytope_of(cube))});
  game.omissions[stage_.get()] = {"this scene is never drawn.",
                                  "Call its draw() after adding the solids.", where};
}

NeuralScene3D::~NeuralScene3D() = default;

void NeuralScene3D::box(const Box& box, const Color& color, Where where) {
  const Site site(where);
  const Bit has_volume = box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z;
  detail::require_ordered_corners(box);
  const Bit visible = stage_->game.applies() && has_volume;
  detail::add_solid(*stage_, {stage_->cube,
                              {box.max.x, -box.min.x, box.max.y, -box.min.y, box.max.z, -box.min.z},
                              {box.min.y.range().min, box.max.y.range().max},
                              color,
                              visible,
                              stage_->game.graph()->scope,
                              where});
  stage_->boxes.emplace_back(box, visible);
}

void NeuralScene3D::convex(const std::vector<Plane>& planes, const Point3& position,
                           const Color& color, const Operand& scale, Where where) {
  const Site site(where);
  const auto shape = std::make_shared<const detail::Polytope>(detail::polytope_of(planes));
  std::vector<Signal> offsets;
  for (const auto& [normal, offset] : shape->faces) {
    offsets.push_back(scale * offset + position.x * normal[0] + position.y * normal[1] +
                      position.z * normal[2]);
  }
  const Range heights = hull(shape->heights * detail::larger(scale.range().min, 0.0),
                             shape->heights * scale.range().max);
  detail::add_solid(*stage_,
                    {shape, offsets, heights + position.y.range(), color,
                     stage_->game.applies() && scale > 0, stage_->game.graph()->scope, where});
}

void NeuralScene3D::shadow(const Point3& feet, const Operand& radius) {
  const Site site(radius.where);
  stage_->require_open();
  stage_->shadows.push_back({feet, radius, stage_->game.applies() && radius > 0});
}

void NeuralScene3D::draw(Where where) {
  {
    const Site site(where);
    stage_->require_open();
  }
  stage_->drawn = true;
  stage_->game.omissions.erase(stage_.get());
  if (stage_->solids.empty()) return;
  const Signal depth = detail::paint_solids(*stage_);  // Each solid answers for its own line.
  const Site site(where);
  Bit shaded = false;
  for (const detail::Shadow& shadow : stage_->shadows)
    shaded = shaded || detail::in_shadow(*stage_, shadow, depth);
  if (!shaded.is_constant()) stage_->paint.blend(shaded, 0x000000, detail::shadow_opacity);
}

}  // namespace neuralengine
