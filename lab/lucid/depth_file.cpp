#include "depth_file.hpp"

#include "neuralengine/learning/npy.hpp"
#include "neuralengine/png.hpp"
#include "pictures.hpp"

namespace neuralengine::lucid {

Result<Grid<float>> decode_depth(ByteView file) {
  if (png_file.recognises(as_text(file))) return decode_grey_png(file);
  const Result<learning::Matrix> matrix = learning::decode_npy(file);
  if (!matrix) return matrix.error();
  Grid<float> depth(matrix->columns(), matrix->rows(), 0);
  std::ranges::copy(matrix->values(), depth.values.begin());
  return depth;
}

}  // namespace neuralengine::lucid
