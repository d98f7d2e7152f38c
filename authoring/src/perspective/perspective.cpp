// Draws a scene through the perspective camera: the fixed solids, then those that move, then
// sprites.
#include <algorithm>

#include "perspective/coat.hpp"

namespace neuralengine::detail {
namespace {

Veneer over(const Veneer& front, const Veneer& back) {
  const auto part = [&](const Signal& near, const Signal& far) {
    return bounded(known(near + gate(1 - front.covers, far), hull(near.range(), far.range())));
  };
  return {part(front.covers, back.covers),
          {part(front.color.r, back.color.r), part(front.color.g, back.color.g),
           part(front.color.b, back.color.b)}};
}

// The zenith's colour is reached where the ray climbs by 3/4 of its depth.
Color sky_color(Lens& lens, const std::array<Color, 2>& sky) {
  constexpr int bands = 32;
  const Wide climb = value_of(lens.along(axis_normal(1)));
  std::vector<Signal> passed;
  for (int band = 1; band <= bands; ++band)
    passed.push_back((climb - Wide(lens.focus() * 0.75 * band / bands)).at_least_zero());
  return mixed(sky[0], sky[1], sum(passed) / bands);
}

/// A depth is a product, of which the eye's height in front of a face is one factor.
void check_heights(const Stage& stage, const Lens& lens) {
  const bool has_depths = !stage.sprites.empty() || !stage.shadows.empty() ||
                          std::ranges::any_of(stage.solids, [&](const Solid& solid) {
                            return !is_fixed(stage, solid);
                          });
  for (const Solid& solid : stage.solids) {
    for (std::size_t i = 0; i < solid.offsets.size(); ++i) {
      const Normal& normal = solid.shape->faces[i].normal;
      const Signal height = lens.height({normal, solid.offsets[i]});
      const double most = float_exact_steps / (has_depths ? 4 : 2);
      if (height.range().size() <= most * height.step()) continue;
      refuse(concat("for the normal (", normal[0], ", ", normal[1], ", ", normal[2],
                    "), normal . eye - offset can be ", height.range().text(), " in steps of ",
                    step_text(height.step()), ", which is over the limit of ", most, " steps."),
             "Use a shorter normal, a smaller world, or coarser steps for the eye and the solid.",
             solid.origin.where);
    }
  }
}

}  // namespace

void draw_perspective(const Stage& stage, const Perspective& camera) {
  Lens lens = stage.on_behalf_of(stage.origin, [&] { return Lens(stage, camera); });
  check_heights(stage, lens);
  const FixedView fixed = fixed_view(stage, lens);
  Depth depth = depth_of(lens, fixed.coats);
  const std::vector<Coat> moving = moving_coats(stage, lens, fixed, depth);
  const Veneer still = veneer_of(stage, lens, fixed.coats);
  Veneer solids = over(veneer_of(stage, lens, moving), still);

  Bit is_shaded = false;
  for (const Shadow& shadow : stage.shadows)
    is_shaded = is_shaded || plain_bit(in_shadow(stage, lens, shadow, depth));
  solids.color = mixed(solids.color, 0x000000, is_shaded * shadow_opacity);

  const Veneer all = over(sprites_before(stage, lens, fixed, depth), solids);
  if (stage.sky) stage.paint.fill(stage.applies, sky_color(lens, *stage.sky));
  stage.paint.fill(stage.applies && plain_bit(all.covers), all.color);
  stage.paint.fill(stage.applies && plain_bit(fixed.is_buried), 0x000000);
}

}  // namespace neuralengine::detail
