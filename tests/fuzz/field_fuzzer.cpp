// A world that is accepted, from either kind of file, can be drawn and written again. The reader of
// a JPEG's orientation is given the same bytes.
#include "lucid/pictures.hpp"
#include "lucid/ply.hpp"
#include "lucid/renderer.hpp"
#include "lucid/world_file.hpp"
#include "support/reseal.hpp"

using namespace neuralengine;
using namespace neuralengine::lucid;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView file = {data, size};
  if (orientation_of(file) > 8) std::abort();
  const Result<World> world = lucid_file.recognises(as_text(file))
                                  ? decode_world(testing::resealed({data, data + size}))
                                  : decode_ply(file);
  if (!world) return 0;
  Image image(70, 35);
  if (!FieldRenderer(world->field, 1).draw(world->camera({1, 0, 1}, 70, 35), image)) std::abort();
  const Result<Bytes> packed = encode_world(*world);
  if (!packed || !encode_ply(*world)) std::abort();
  return 0;
}
