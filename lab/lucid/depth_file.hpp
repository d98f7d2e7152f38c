// Reads the depth of each pixel of a picture.
#pragma once

#include "grid.hpp"
#include "neuralengine/model/bytes.hpp"

namespace neuralengine::lucid {

/// NumPy's .npy of the shape [height, width], or a PNG that is 16-bit grey.
Result<Grid<float>> decode_depth(ByteView file);

}  // namespace neuralengine::lucid
