// Covers the pixels of one colour in a sprite with few rectangles: each costs a neuron.
#pragma once

#include <compare>
#include <string_view>
#include <vector>

#include "neuralengine/authoring/painter.hpp"

namespace neuralengine::detail {

/// In sprite pixels; right and bottom are excluded.
struct Patch {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  auto operator<=>(const Patch&) const = default;
};

/// Covers every `ink` pixel. The rectangles may overlap, and may run under the `above` colours.
std::vector<Patch> cover(const Sprite& sprite, char ink, std::string_view above);

}  // namespace neuralengine::detail
