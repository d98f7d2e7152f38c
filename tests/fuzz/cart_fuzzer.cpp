// Whatever loads must also step, draw and write itself back.
#include "support/reseal.hpp"

using namespace neuralengine;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  (void)load_cartridge(ByteView(data, size));
  const Result<Cartridge> cartridge = load_cartridge(testing::resealed({data, data + size}));
  if (!cartridge) return 0;
  Engine engine(*cartridge);
  engine.step(2);
  Image image(67, 41);
  Renderer(*cartridge).render(engine.view(), image);
  if (!engine.restore(engine.save()) || !load_cartridge(encode_cartridge(*cartridge))) std::abort();
  return 0;
}
