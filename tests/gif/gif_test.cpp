// GIFs, read back by another decoder.
#include "neuralengine/gif.hpp"

#include <algorithm>
#include <numeric>

#include "support/checks.hpp"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_GIF
#include <stb_image.h>

using namespace neuralengine;
using namespace neuralengine::testing;

namespace {

struct Animation {
  std::vector<Bytes> frames;
  std::vector<int> delays;  // in milliseconds
};

Animation decode(const Bytes& file) {
  int* delays = nullptr;
  int width = 0;
  int height = 0;
  int count = 0;
  int components = 0;
  stbi_uc* pixels = stbi_load_gif_from_memory(file.data(), static_cast<int>(file.size()), &delays,
                                              &width, &height, &count, &components, 4);
  REQUIRE(pixels != nullptr);
  Animation animation = {{}, {delays, delays + count}};
  const std::ptrdiff_t size = std::ptrdiff_t{4} * width * height;
  for (int i = 0; i < count; ++i)
    animation.frames.emplace_back(pixels + i * size, pixels + (i + 1) * size);
  stbi_image_free(pixels);
  stbi_image_free(delays);
  return animation;
}

}  // namespace

TEST_CASE("A GIF holds the frames exactly, and lasts as long as the play") {
  for (const int every : {1, 2, 7}) {
    Engine engine(built_game("bounce"));
    GifEncoder gif;
    std::vector<Bytes> frames;
    for (; engine.tick() <= 420; engine.step(every)) {
      Image image = frame_of(engine, 160, 120);
      frames.push_back(image.bytes());
      CHECK_OK(gif.add(image, engine.tick()));
    }
    const Animation read = decode(*gif.finish());
    CHECK(std::accumulate(read.delays.begin(), read.delays.end(), 0) == 7020);
    CHECK(std::ranges::min(read.delays) >= 20);
    CHECK(read.frames.size() >= frames.size() / 2);
    int milliseconds = 0;
    for (std::size_t i = 0; i < read.frames.size(); milliseconds += read.delays[i++]) {
      // The latest frame that was due within the 20 ms for which this one must stay.
      const auto due = static_cast<std::size_t>((milliseconds + 14) * 60 / 1000 / every);
      CHECK((read.frames[i] == frames[std::min(due, frames.size() - 1)]));
    }
  }
}

TEST_CASE("A frame of many colours is quantised, and a still one is stored once") {
  Image image(256, 64);
  for (int row = 0; row < 64; ++row) {
    for (int column = 0; column < 256; ++column) {
      std::ranges::copy(std::array{column, 4 * row, 200, 255}, image.view().at(column, row));
    }
  }
  GifEncoder gif;
  CHECK_FAILS(gif.finish(), "needs a frame");
  for (const std::uint64_t tick : {10, 20, 69}) CHECK_OK(gif.add(image, tick));
  CHECK_FAILS(gif.add(image, 68), "in order");
  Image other(3, 3);
  CHECK_FAILS(gif.add(other, 70), "one size");
  const Animation read = decode(*gif.finish());
  REQUIRE(read.delays == std::vector{1000});
  double error = 0;
  for (std::size_t i = 0; i < image.bytes().size(); ++i)
    error += std::abs(read.frames[0][i] - image.bytes()[i]);
  // 255 equal cells over the two ramps would give 4.
  CHECK(error / (2 * 256 * 64) < 6);
}

TEST_CASE("With one colour too many, only two that are alike are merged") {
  Image image(256, 8);
  for (int row = 0; row < 8; ++row) {
    for (int column = 0; column < 256; ++column) {
      // The last two columns differ by 1 in red, and all others by 16 or more.
      const int cell = std::min(column, 254);
      const int red = cell % 16 * 16 + column - cell;
      std::ranges::copy(std::array{red, cell / 16 * 16, 7, 255}, image.view().at(column, row));
    }
  }
  GifEncoder gif;
  CHECK_OK(gif.add(image, 0));
  const Animation read = decode(*gif.finish());
  int error = 0;
  for (std::size_t i = 0; i < image.bytes().size(); ++i)
    error += std::abs(read.frames[0][i] - image.bytes()[i]);
  CHECK(error == 8);
}
