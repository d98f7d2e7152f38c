// The teachers of the colour heads: written colour responses, from and to red, green, blue in 0..1.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "isles-text/edit.hpp"

namespace lab {

using Rgb = std::array<float, 3>;

inline Rgb mixed(const Rgb& from, const Rgb& to, float share) {
  return {std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share),
          std::lerp(from[2], to[2], share)};
}

/// A curve from one colour for the shadows to another for the lights, drawn toward a third.
inline Rgb toned(float light, const Rgb& dark, const Rgb& middle, const Rgb& bright) {
  return mixed(mixed(dark, middle, light), mixed(middle, bright, light), light);
}

inline Rgb in_palette(isles::Look look, const Rgb& color) {
  const float light = 0.3F * color[0] + 0.59F * color[1] + 0.11F * color[2];
  const Rgb grey = {light, light, light};
  switch (look) {
    case isles::Look::night: {
      const Rgb dim = {0.25F * color[0], 0.3F * color[1], 0.06F + 0.45F * color[2]};
      // Strong colours glow, which keeps the player and the crystals in sight.
      const float strength = std::ranges::max(color) - std::ranges::min(color);
      const Rgb moonlit = mixed(dim, {0.8F, 0.86F, 1}, 0.7F * std::pow(light, 6.0F));
      return mixed(moonlit, color, 0.45F * (1 + std::tanh(9 * (strength - 0.45F))));
    }
    case isles::Look::sunset:
      return mixed(color, toned(light, {0.16F, 0.02F, 0.3F}, {1, 0.2F, 0.15F}, {1, 0.86F, 0.45F}),
                   0.62F);
    case isles::Look::neon: {
      Rgb vivid = mixed(grey, color, 3);
      for (float& value : vivid) value = (1 + std::tanh(3.5F * (value - 0.6F))) / 2;
      return mixed(vivid, toned(light, {0.03F, 0, 0.14F}, {0.7F, 0, 0.9F}, {0.1F, 0.9F, 1}), 0.42F);
    }
    case isles::Look::glacier:
      return mixed(color, toned(light, {0.01F, 0.06F, 0.2F}, {0.2F, 0.72F, 0.98F}, {0.95F, 1, 1}),
                   0.74F);
    case isles::Look::mono:
      return toned(light, {0, 0, 0}, {0.4F, 0.4F, 0.4F}, {1, 1, 1});
    case isles::Look::original:
      break;
  }
  return color;
}

/// The fog takes the palette's light.
inline Rgb in_fog(isles::Look look, const Rgb& color, float amount) {
  return mixed(in_palette(look, color), in_palette(look, {0.8F, 0.82F, 0.86F}),
               amount * (0.95F - 0.27F * amount));
}

}  // namespace lab
