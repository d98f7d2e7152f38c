// Uses each compiled part of the installed library.
#include <neuralengine/json.hpp>
#include <neuralengine/kernels.hpp>
#include <neuralengine/png.hpp>
#ifdef HAS_LEARNING
#include <neuralengine/learning.hpp>
#endif
#ifdef HAS_PLAYER
#include <neuralengine/player.hpp>
#endif

int main(int argc, char** argv) {
  using namespace neuralengine;
  if (argc != 3) return 2;
#ifdef HAS_LEARNING
  if (learning::linear(2, 3, 1).number() != 7) return 1;
#endif
  Engine engine(*open_cartridge(argv[1]));
#ifdef HAS_PLAYER
  // No window may be this wide, so the player is linked and called, but never waits for keys.
  if (play_in_window(engine, {.width = limits::image_side + 1, .height = 1})) return 1;
#endif
  Renderer renderer(engine.cartridge(), {.kernel = best_kernel()});
  Image image(48, 64);
  return renderer.render(engine.view(), image) && save_png(image, argv[2]) ? 0 : 1;
}
