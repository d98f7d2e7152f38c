// Upright sprites. Their planes are parallel, so one number orders them, and each of their columns
// and lines is one test, as the edge of a face is.
#include <algorithm>
#include <cmath>
#include <ranges>

#include "perspective/coat.hpp"

namespace neuralengine::detail {
namespace {

struct Standing {
  const Upright* sprite;
  Signal distance;  // of its plane, along the ground
  Signal ink;
  Signal contends;  // It is opaque here, and no solid is nearer.
};

double furthest_from(const Lens& lens, const Upright& sprite) {
  const Point3 apart = sprite.feet - lens.eye();
  return std::sqrt(std::pow(apart.x.range().size(), 2) + std::pow(apart.z.range().size(), 2));
}

// Rounding the camera moves a sprite along the ground, by under 1/128 of its distance.
Box box_around(const Lens& lens, const Upright& sprite, double grain) {
  const Plane2D& frame = sprite.art.frames[0].second;
  const double furthest = furthest_from(lens, sprite) +
                          (sprite.feet.y - lens.eye().y).range().size() +
                          sprite.pixel * (frame.width + frame.height());
  const double half =
      std::ceil(16 * (sprite.pixel * frame.width / 2 + grain + furthest / 128)) / 16;
  return {sprite.feet - Point3{half, 0, half},
          sprite.feet + Point3{half, sprite.pixel * frame.height(), half}};
}

Standing stand(Lens& lens, const FixedView& fixed, const Upright& sprite, const Depth& depth,
               double finest_grain) {
  const double grain = larger(power_of_two_from(sprite.pixel) / 512, finest_grain);
  // Rounding lengthens the camera's axes by under 1/512.
  const double furthest = furthest_from(lens, sprite) * (1 + 1.0 / 512) + grain;
  const auto [across, ahead] = lens.place_of(sprite.feet, grain, furthest);
  const Signal distance = relu(ahead);
  const Plane2D& frame = sprite.art.frames[0].second;
  const Wide forward = value_of(lens.forward());
  // The ray meets the plane at t = distance / forward.
  const Wide from_left = lens.rightward().times(distance) - forward.times(across) +
                         forward * (sprite.pixel * frame.width / 2);
  const Wide from_top = forward.times(sprite.feet.y - lens.eye().y) +
                        forward * (sprite.pixel * frame.height()) -
                        value_of(lens.along(axis_normal(1))).times(distance);
  const auto lines = [&](const Wide& from, int count) {
    const Wide near = from.saturated(sprite.pixel * (count + 1) * forward.range().size());
    return [near, pitch = forward * sprite.pixel](int line) {
      return (near - pitch * line).at_least_zero();
    };
  };
  const Bit is_there = sprite.visible && distance > 0;
  std::vector<std::pair<Bit, Plane2D>> frames;
  frames.reserve(sprite.art.frames.size());
  for (const auto& [chosen, plane] : sprite.art.frames)
    frames.emplace_back(chosen && is_there, plane);
  const Signal ink =
      Raster(lines(from_left, frame.width), lines(from_top, frame.height())).value(frames);
  const Box around = box_around(lens, sprite, grain);
  return {&sprite, distance, ink,
          all_of({is_there, ink > 0, fixed.may_reach(around),
                  depth.is_beyond(lens, around, distance, lens.forward(), 1)})};
}

bool same_inks(const std::vector<Color>& a, const std::vector<Color>& b) {
  return std::ranges::equal(a, b, same_color);
}

}  // namespace

Veneer sprites_before(const Stage& stage, Lens& lens, const FixedView& fixed, const Depth& depth) {
  double finest_grain = finest_step;  // Any finer, and float32 would not hold their distances.
  for (const Upright& sprite : stage.sprites)
    finest_grain =
        larger(finest_grain, power_of_two_from(furthest_from(lens, sprite) + 1) * 0x1p-21);
  std::vector<Standing> standing;
  Range distances;
  for (const Upright& sprite : stage.sprites) {
    standing.push_back(stage.on_behalf_of(
        sprite.origin, [&] { return stand(lens, fixed, sprite, depth, finest_grain); }));
    distances = hull(distances, standing.back().distance.range());
  }
  // Last first, since a tie goes to the sprite that is already there.
  const double beyond = std::ceil(distances.max) + 1;
  Signal nearness = 0;
  for (Standing& one : std::views::reverse(standing)) {
    const Signal rise = neuron(beyond * one.contends - one.distance - nearness, beyond);
    nearness = bounded(known(nearness + rise, {0, beyond}));
    one.contends = rise > 0;
  }
  Signal open = 1;
  std::vector<Signal> fogged;
  std::vector<std::pair<const std::vector<Color>*, std::vector<Scaled>>> by_palette;
  for (const Standing& one : standing) {
    const Signal shows = all_of({one.contends, open});
    open = neuron(open - one.contends);
    if (!one.sprite->glows) fogged.push_back(shows);
    const std::vector<Color>& inks = one.sprite->art.inks;
    const auto found = std::ranges::find_if(
        by_palette, [&](const auto& palette) { return same_inks(*palette.first, inks); });
    auto& palette = found != by_palette.end() ? *found : by_palette.emplace_back(&inks, 0);
    palette.second.push_back({gate(shows, one.ink)});
  }
  ColorSum color;
  for (const auto& [inks, parts] : by_palette) {
    const Signal ink = long_total(parts, {0, static_cast<double>(inks->size())});
    for (std::size_t i = 0; i < inks->size(); ++i)
      color.add(ink > i, (*inks)[i], i > 0 ? (*inks)[i - 1] : Color());
  }
  if (!stage.fog) return {1 - open, color.total()};
  const Signal fog = fog_before(stage, lens, beyond - nearness, value_of(lens.forward()));
  return {1 - open, mixed(color.total(), stage.fog->color, gate(one_of(fogged), fog) / 16)};
}

}  // namespace neuralengine::detail
