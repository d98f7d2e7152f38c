// A refused save changes nothing, and an accepted one leaves a game that can go on.
#include "support/reseal.hpp"

using namespace neuralengine;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Cartridge flappy = *load_cartridge(NEURALENGINE_DATA "/version_1/flappy.cart");
  Engine engine(flappy);
  const Bytes before = engine.save();
  const Bytes save = testing::resealed({data, data + size});
  if (!engine.restore(ByteView(data, size)) && !engine.restore(save) && engine.save() != before)
    std::abort();
  (void)engine.restore_by_name(save);
  if (!engine.step()) std::abort();
  static const Cartridge saving = [] {
    Manifest manifest = flappy.manifest();
    manifest.saved = {"best", "bird_y"};
    return *Cartridge::make(manifest, flappy.rules());
  }();
  SavedState saved(saving);
  const auto given = saved.read(save);
  if (given && (!engine.start_new_game(*given) || !saved.read(*saved.update(save)))) std::abort();
  return 0;
}
