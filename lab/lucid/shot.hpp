// A shot: a picture with the depth of each pixel. It is what a world is lifted from.
#pragma once

#include "grid.hpp"
#include "neuralengine/render/image.hpp"

namespace neuralengine::lucid {

struct Shot {
  Image picture;      // in RGB
  Grid<float> depth;  // along the camera's axis, in any unit
  float focal;        // in pixels
};

}  // namespace neuralengine::lucid
