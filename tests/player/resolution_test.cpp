#include "player/resolution.hpp"

#include <doctest/doctest.h>

using neuralengine::player::Resolution;

TEST_CASE("The resolution steps down while frames are slow, and up again when they are quick") {
  Resolution resolution;
  const auto run = [&](int frames, double full_size_seconds) {
    for (int i = 0; i < frames; ++i)
      resolution.note_frame(full_size_seconds / resolution.divisor());
    return resolution.divisor();
  };
  CHECK(run(2, 0.030) == 1);  // A hiccup.
  CHECK(run(10, 0.002) == 1);
  CHECK(run(10, 0.030) == 3);
  CHECK(run(1000, 0.030) == 3);
  CHECK(run(200, 0.002) == 1);
  CHECK(run(1000, 10) == 8);
}
