#include "scene3d/projection.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "scene3d/patterns.hpp"

namespace neuralengine::detail {
namespace {

/// A solid's faces in one view, brightest first, and the edges of its outline.
struct Outline {
  std::vector<Normal> normals;
  std::vector<std::pair<std::size_t, std::size_t>> rim;  // a face that we see, and one behind
  std::size_t view = 0;                                  // if it matters, as it does to a pattern
  bool operator<(const Outline& other) const {
    return std::tie(normals, rim, view) < std::tie(other.normals, other.rim, other.view);
  }
};

/// `order` receives, for each place in the outline, the polytope's face.
Outline outline_of(const Polytope& shape, std::size_t view, std::vector<std::size_t>& order) {
  const auto normal = [&](std::size_t face) {
    return normal_in_view(shape.faces[face].normal, view);
  };
  order.resize(shape.faces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t face) {
    return std::pair(-brightness(normal(face)), normal(face));
  });
  Outline outline;
  std::vector<std::size_t> places(order.size());
  for (const std::size_t face : order) {
    places[face] = outline.normals.size();
    outline.normals.push_back(normal(face));
  }
  for (auto [front, back] : shape.edges) {
    if (facing(normal(front)) < 0) std::swap(front, back);
    if (facing(normal(front)) > 0 && facing(normal(back)) < 0)
      outline.rim.emplace_back(places[front], places[back]);
  }
  std::ranges::sort(outline.rim);
  return outline;
}

// slacks[i] is offset - normal . origin, which must be at least facing * t.
Bit inside_of(const Outline& outline, const std::vector<Signal>& slacks) {
  Bit inside = true;
  for (const auto& [front, back] : outline.rim) {
    const int toward = facing(outline.normals[front]);
    const int away = -facing(outline.normals[back]);
    const int common = std::gcd(toward, away);
    inside = inside && slacks[front] * (away / common) + slacks[back] * (toward / common) >= 0;
  }
  for (std::size_t i = 0; i < slacks.size(); ++i) {
    if (facing(outline.normals[i]) == 0) inside = inside && slacks[i] >= 0;  // seen edge on
  }
  return inside;
}

// A bound matters only near the solid's own heights. Clamping it to them takes two neurons, so that
// is done only where its whole range would not fit float32 once scaled.
Signal scaled_bound(const Signal& slack, int toward, Range heights, DepthScale scale) {
  const double factor = scale.factor / toward;
  if (slack.form()->parts.size * factor <= float_exact_steps / 32 * scale.step)
    return slack * factor;
  return shared(clamp(slack, (std::floor(heights.min) - 1) * toward,
                      (std::ceil(heights.max) + 1) * toward)) *
         factor;
}

/// Of the facet with that normal, which the ray meets at that scaled depth. The light is fixed to
/// the camera: a box's top has 16 sixteenths, its right 13 and its left 10.
Color color_of(const Solid& solid, const Normal& normal, std::size_t view, const Ray& ray,
               const Signal& depth, DepthScale scale) {
  const Material& material = solid.material_of(normal);
  const int light = material.glows ? 16 : brightness(normal);
  if (!material.pattern) return dimmed(material.color, light);
  const auto [x, z] = turned(Wide(ray.x) * scale.factor + depth, Wide(ray.z) * scale.factor + depth,
                             view_count - view);
  const std::array<Wide, 3> point = {x, depth, z};
  const auto coordinate = [&](std::size_t axis) {
    return Coordinate{point[axis] - Wide(parts_of(solid.anchor)[axis]) * scale.factor,
                      Wide(scale.factor),
                      1,
                      {solid.extent[axis]}};
  };
  const auto [across, up] = pattern_axes(normal_in_view(normal, view_count - view));
  const Signal eighths = eighths_of(*material.pattern, 1, coordinate(across), coordinate(up));
  return mixed(dimmed(material.color, light), dimmed(material.pattern->color, light), eighths / 8);
}

Projection projection_of(const Outline& outline, const std::vector<Signal>& slacks,
                         const Solid& solid, const Ray& ray, DepthScale scale) {
  Projection projection = {inside_of(outline, slacks), 0, {}};
  for (std::size_t i = 0; i < slacks.size(); ++i) {
    const int toward = facing(outline.normals[i]);
    if (toward <= 0) continue;
    const Signal bound = scaled_bound(slacks[i], toward, solid.heights, scale);
    const Color color = color_of(solid, outline.normals[i], outline.view, ray, bound, scale);
    if (projection.facets.empty()) {
      projection.depth = bound;
      projection.facets.push_back({true, color});
      continue;
    }
    const Signal lowering = relu(projection.depth - bound);
    const Range range = {smaller(projection.depth.range().min, bound.range().min),
                         smaller(projection.depth.range().max, bound.range().max)};
    projection.depth = known(projection.depth - lowering, range);
    projection.facets.push_back({lowering > 0, color});
  }
  return projection;
}

}  // namespace

Normal normal_in_view(const Normal& normal, std::size_t view) {
  const auto [x, z] = turned(normal[0], normal[2], view);
  return {x, normal[1], z};
}

std::vector<Projection> project(const Solid& solid, const Views& views, const Ray& ray,
                                DepthScale scale) {
  std::array<std::vector<std::size_t>, view_count> orders;
  std::map<Outline, std::vector<std::size_t>> views_by_outline;
  for (const std::size_t view : views.possible()) {
    Outline outline = outline_of(*solid.shape, view, orders[view]);
    if (std::ranges::any_of(solid.materials,
                            [](const Material& m) { return m.pattern.has_value(); }))
      outline.view = view;
    views_by_outline[outline].push_back(view);
  }
  std::vector<Projection> projections;
  for (const auto& entry : views_by_outline) {
    const auto& [outline, alike] = entry;
    std::vector<Signal> slacks;
    for (std::size_t i = 0; i < outline.normals.size(); ++i) {
      const Signal offset =
          views.choose(alike, [&](std::size_t view) { return solid.offsets[orders[view][i]]; });
      // Its parts are about to be scaled, and then gated.
      const Signal held = tidied(offset, scale.step / scale.factor / 64);
      const Normal& normal = outline.normals[i];
      slacks.push_back(combine({{held}, {ray.x, -1.0 * normal[0]}, {ray.z, -1.0 * normal[2]}}));
    }
    Projection& added = projections.emplace_back(projection_of(outline, slacks, solid, ray, scale));
    added.inside = added.inside && solid.visible && views.is_among(alike);
  }
  return projections;
}

}  // namespace neuralengine::detail
