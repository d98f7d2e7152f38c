// Neural Isles with snow, rain, fog and palettes.
#pragma once

#include "isles/isles.hpp"

namespace isles {

/// The head takes a colour, an indicator for each palette, and the amount of fog.
Cartridge build_with_weather(const Network& color_head);

}  // namespace isles
