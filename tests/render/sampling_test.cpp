#include "support/checks.hpp"
#include "support/fields.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("pixels sample the points that whole-number arithmetic gives") {
  const Network picture = *built_game("flappy").picture();
  Dice dice(3);
  for (int trial = 0; trial < 300; ++trial) {
    const std::int64_t width = dice.between(1, 2000);
    const std::int64_t height = dice.between(1, 2000);
    std::vector<float> xs(static_cast<std::size_t>(width));
    std::vector<float> ys(static_cast<std::size_t>(height));
    sample_coordinates(picture, xs, ys);
    // Everything is multiplied by width * height, and is in sixteenths.
    const std::int64_t scale = std::max(480 * height, 640 * width);
    const auto expected = [&](std::int64_t logical, std::int64_t pixels, std::int64_t i,
                              std::int64_t margin) {
      const std::int64_t scaled =
          8 * ((logical + 2 * margin) * width * height + (2 * i + 1 - pixels) * scale);
      // A Painter's x and y reach one step before the canvas, which stands for all that is outside.
      const std::int64_t sixteenths =
          scaled < 0 ? -1 : std::min(scaled / (width * height), 16 * (logical + 2 * margin));
      return static_cast<float>(sixteenths - 16 * margin) / 16;
    };
    int wrong = 0;
    for (int i = 0; i < width; ++i) wrong += xs.begin()[i] == expected(480, width, i, 528) ? 0 : 1;
    for (int i = 0; i < height; ++i) wrong += ys.begin()[i] == expected(640, height, i, 0) ? 0 : 1;
    CHECK(wrong == 0);
  }
}

TEST_CASE("a byte is the clamped value, rounded half up") {
  CHECK(to_byte(-3) == 0);
  CHECK(to_byte(0.49) == 0);
  CHECK(to_byte(0.5) == 1);
  CHECK(to_byte(254.5) == 255);
  CHECK(to_byte(1e30) == 255);
}

}  // namespace
}  // namespace neuralengine::testing
