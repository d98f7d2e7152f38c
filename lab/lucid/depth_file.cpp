#include "depth_file.hpp"

#include "neuralengine/learning/npy.hpp"
#include "neuralengine/png.hpp"
#include "pictures.hpp"

namespace neuralengine::lucid {

Result<Grid<float>> decode_depth(ByteView file) {
  if (png_file.recognises(as_text(file))) return decode_grey_png(file);
  if (!learning::npy_file.recognises(as_text(file)))
    return Error{"a depth is a .npy file or a 16-bit grey PNG, and this is neither"};
  const Result<learning::NpyArray> array = learning::decode_npy(file);
  if (!array) return array.error();
  // Models leave an axis of one for the batch, or for the channel.
  std::span<const std::size_t> sides = array->shape;
  while (sides.size() > 2 && sides.front() == 1) sides = sides.subspan(1);
  if (sides.size() == 3 && sides.back() == 1) sides = sides.first(2);
  if (sides.size() != 2)
    return make_error("its shape is [",
                      strings::join(array->shape.size(), ", ",
                                    [&](std::size_t i) { return std::to_string(array->shape[i]); }),
                      "], and a depth's is [height, width]");
  Grid<float> depth(static_cast<int>(sides[1]), static_cast<int>(sides[0]), 0);
  std::ranges::copy(array->matrix.values(), depth.values.begin());
  return depth;
}

}  // namespace neuralengine::lucid
