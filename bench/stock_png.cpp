// The baseline for PNG sequences: the command's job, with stb_image_write as it comes.
// Arguments: a cartridge, a count of ticks, and the start of each file's name.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "neuralengine/kernels.hpp"

int main(int argc, char** argv) {
  using namespace neuralengine;
  if (argc != 4) return 2;
  Engine engine(*load_cartridge(argv[1]));
  engine.hold("autopilot");
  Renderer renderer(engine.cartridge(), {.kernel = best_kernel()});
  Image image(1920, 1080, PixelFormat::rgb);
  for (int frame = 0; frame <= std::stoi(argv[2]); ++frame, engine.step()) {
    renderer.render(engine.view(), image);
    const std::string name = strings::concat(argv[3], frame, ".png");
    if (stbi_write_png(name.c_str(), image.width(), image.height(), 3, image.bytes().data(), 0) ==
        0)
      return 1;
  }
}
