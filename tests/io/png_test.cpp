// This file links its own copy of stb, as a host might, and decodes with stb_image.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>

#include "neuralengine/png.hpp"
#include "support/checks.hpp"
#include "support/fields.hpp"

namespace neuralengine::testing {
namespace {

Bytes decoded(const Bytes& png) {
  int width = 0;
  int height = 0;
  stbi_uc* pixels =
      stbi_load_from_memory(png.data(), static_cast<int>(png.size()), &width, &height, nullptr, 4);
  REQUIRE(pixels != nullptr);
  Bytes rgba(pixels, pixels + std::ptrdiff_t{4} * width * height);
  stbi_image_free(pixels);
  return rgba;
}

TEST_CASE("the samples come out as their PNGs, which another program made") {
  for (const std::string name : {"town", "blocks"}) {
    const Field field = sample_field(name);
    const Bytes expected = decoded(*read_file(NEURALENGINE_DATA "/samples/" + name + ".png"));
    for (const PixelFormat format : {PixelFormat::rgba, PixelFormat::bgra, PixelFormat::rgb}) {
      Image image(480, 640, format);
      CHECK_OK(Renderer(field.picture).render(field.inputs, image));
      CHECK(decoded(*encode_png(image)) == expected);
    }
  }
}

TEST_CASE("a PNG is no larger than stb alone makes it, whatever the size and the stride") {
  for (const char* name : {"flappy", "pong", "sokoban"}) {
    const Field field = game_field(name, 100);
    for (const auto& [width, height] : {std::pair{1, 1}, {84, 84}, {257, 256}, {960, 540}}) {
      Image image(width, height, PixelFormat::rgb);
      CHECK_OK(Renderer(field.picture).render(field.inputs, image));
      const auto count = [](void* total, void* /*data*/, int size) {
        *static_cast<int*>(total) += size;
      };
      int stock = 0;
      stbi_write_png_to_func(count, &stock, width, height, 3, image.bytes().data(), 0);
      const Bytes png = *encode_png(image);
      if (width > 1) CHECK(std::ssize(png) <= stock);
      Image flipped(width, height, PixelFormat::rgb);
      const ImageView bottom_up = {flipped.view().at(0, height - 1), width, height, -3 * width,
                                   PixelFormat::rgb};
      CHECK_OK(Renderer(field.picture).render(field.inputs, bottom_up));
      CHECK(*encode_png(bottom_up) == png);
    }
  }
}

TEST_CASE("noise, which does not compress, comes back whole") {
  Dice dice(1);
  Image image(300, 300);
  auto* const bytes = static_cast<std::uint8_t*>(image.view().pixels);
  for (std::size_t i = 0; i < image.bytes().size(); ++i)
    bytes[i] = i % 4 == 3 ? 255 : static_cast<std::uint8_t>(dice.below(256));
  CHECK(decoded(*encode_png(image)) == image.bytes());
}

TEST_CASE("an image past the limit is refused") {
  Image image(limits::image_side + 1, 1);
  CHECK(image.bytes().empty());
  CHECK_FAILS(encode_png(image), "1 to 16384 pixels on a side, not 16385x1");
}

}  // namespace
}  // namespace neuralengine::testing
