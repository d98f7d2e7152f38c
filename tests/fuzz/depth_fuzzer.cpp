// Any depths that a .npy file holds are lifted to a sound field, or refused.
#include "lucid/depth_file.hpp"
#include "lucid/lift.hpp"
#include "lucid/world_file.hpp"

using namespace neuralengine;
using namespace neuralengine::lucid;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0 || data[0] != 0x93) return 0;
  const Result<Grid<float>> depth = decode_depth({data, size});
  if (!depth) return 0;
  const Result<World> world =
      lift({Image(depth->width, depth->height, PixelFormat::rgb), *depth, 50}, {fewest_lifted});
  if (world && (world->field->size() > fewest_lifted || !encode_world(*world))) std::abort();
  return 0;
}
