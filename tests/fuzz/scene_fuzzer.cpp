// A wrong program changes nothing and names a place; a right one can be printed, compiled and
// undone.
#include "neuralengine/authoring/scene_program.hpp"
#include "neuralengine/model/bytes.hpp"

using namespace neuralengine;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Scene scene;
  if (!scene.apply("box(a.b, 0, 1, 0, 2, 2, 2, red)")) std::abort();
  const SceneBox first = scene.boxes()[0];
  const ByteView text(data, size);
  if (const Status status = scene.apply(as_text(text)); status) {
    Scene printed;
    if (!printed.apply(scene.to_program()) || !std::ranges::equal(printed.boxes(), scene.boxes()))
      std::abort();
    // Compiling is a thousand times slower than parsing, so only a sample gets it.
    const bool sampled = hash_bytes(text) % 64 == 0 && scene.boxes().size() < 20;
    if ((sampled && !scene.compile()) || !scene.undo()) std::abort();
  } else if (!status.message().starts_with("line ")) {
    std::abort();
  }
  if (scene.boxes().size() != 1 || scene.boxes()[0] != first) std::abort();
  return 0;
}
