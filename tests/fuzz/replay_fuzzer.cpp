// Whatever loads must be playable or refused, and must write itself back.
#include "support/reseal.hpp"

using namespace neuralengine;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Cartridge flappy = *load_cartridge(NEURALENGINE_DATA "/version_1/flappy.cart");
  Result<Replay> replay = load_replay(testing::resealed({data, data + size}));
  if (!replay) return 0;
  if (!load_replay(encode_replay(*replay))) std::abort();
  replay->start = testing::resealed(replay->start);
  Engine engine(flappy);
  if (engine.play(*replay)) engine.step(20);
  if (engine.play_on(*replay)) engine.step(20);
  return 0;
}
