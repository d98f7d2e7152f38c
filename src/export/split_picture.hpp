// Splits a picture into what reads only the state and what reads the pixel, as two networks.
// The parts of a sum are only regrouped, so what was exact in float32 stays so.
#pragma once

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

struct SplitPicture {
  Network per_frame;  // from the picture's inputs to the values that cross
  Network per_pixel;  // from x, y and those values to r, g and b
};

Result<SplitPicture> split_picture(const Network& picture);

}  // namespace neuralengine::detail
