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

TEST_CASE("an image past the limit is refused") {
  Image image(limits::image_side + 1, 1);
  CHECK(image.bytes().empty());
  CHECK_FAILS(encode_png(image), "1 to 16384 pixels on a side, not 16385x1");
}

}  // namespace
}  // namespace neuralengine::testing
