// Plays Flappy inside a host's own loop, with the header-only runtime.
#include <cstdint>
#include <cstdio>
#include <neuralengine/neuralengine.hpp>
#include <vector>

#include "flappy_cart.hpp"

int main() {
  const auto cartridge = neuralengine::load_cartridge(flappy_cart);
  if (!cartridge) {
    std::fprintf(stderr, "%s\n", cartridge.message().c_str());
    return 1;
  }
  neuralengine::Engine engine(*cartridge);
  neuralengine::Renderer renderer(*cartridge);
  const auto scored = *cartridge->find_readout("scored");
  std::vector<std::uint32_t> texture(std::size_t{120} * 160);  // Yours to upload.

  engine.hold("autopilot");  // For a player: engine.pulse("flap") when a key goes down.
  for (int frame = 0; frame < 16 * 30; ++frame) {
    engine.advance(1.0 / 30, [&] {
      if (engine.readout(scored) == 1) std::puts("ding!");
    });
    if (renderer.changed(engine.view())) renderer.render(engine.view(), {texture.data(), 120, 160});
  }
  std::printf("score %g after %d ticks\n", *engine.state("score"), static_cast<int>(engine.tick()));
}
