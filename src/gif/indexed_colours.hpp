// Gives pixels a palette: exactly if they have at most 255 colours, and otherwise quantised.
#pragma once

#include <gif_lib.h>

#include <array>
#include <cstdint>
#include <span>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine::gif {

/// Neighbouring pixels of one colour.
struct Run {
  std::uint32_t colour;  // 0xRRGGBB
  std::uint32_t length;
};

inline constexpr int most_colours = 255;

struct Indexed {
  /// Its first entry is left for the pixels that keep their colour.
  std::array<GifColorType, most_colours + 1> palette{};
  int colours = 0;
  Bytes indices;  // one for each run
};

Indexed index_colours(std::span<const Run> runs);

}  // namespace neuralengine::gif
