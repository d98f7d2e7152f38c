// A rectangle of the image, as the points at which the picture has to be evaluated there.
// Neighbouring columns that are sure to be alike share one sample, and so do neighbouring lines.
#pragma once

#include <cstdint>

namespace neuralengine::detail {

/// A kernel may read this many samples past the end of an axis.
inline constexpr int sample_padding = 16;

struct Axis {
  const float* samples = nullptr;        // rising
  const std::int32_t* starts = nullptr;  // the first pixel of each sample, and then the end
  int count = 0;

  [[nodiscard]] int pixels() const { return starts[count] - starts[0]; }
  [[nodiscard]] double length() const { return double{samples[count - 1]} - samples[0]; }
  [[nodiscard]] Axis part(int first, int end) const {
    return {samples + first, starts + first, end - first};
  }
};

struct Tile {
  Axis x;
  Axis y;

  [[nodiscard]] int samples() const { return x.count * y.count; }
  [[nodiscard]] int pixels() const { return x.pixels() * y.pixels(); }
};

}  // namespace neuralengine::detail
