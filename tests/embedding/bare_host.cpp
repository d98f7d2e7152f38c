// The runtime with no file system and no threads, as WebAssembly has it, gives the pinned frame.
#define NEURALENGINE_NO_FILES
#define NEURALENGINE_NO_THREADS
#include <neuralengine/neuralengine.hpp>

#include "flappy_cart.hpp"

int main() {
  using namespace neuralengine;
  Engine engine(*load_cartridge(flappy_cart));
  engine.hold("autopilot");
  engine.step(2000);
  Image wide(853, 481);
  Renderer(engine.cartridge(), {.threads = 2}).render(engine.view(), wide);
  return hash_bytes(wide.bytes()) == 0xB818EAFB3F860C23U ? 0 : 1;
}
