// The baseline: every neuron at every pixel, in AVX2 with fused multiply-add, 64 pixels at a time.
#pragma once

#include <span>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::bench {

class EveryNeuron {
 public:
  /// Whether this CPU can run it.
  static bool available();

  EveryNeuron(Network picture, int width, int height);

  /// Into packed RGBA.
  void render(std::span<const float> inputs, const ImageView& image);

 private:
  Network picture_;
  std::vector<float> xs_;
  std::vector<float> ys_;
  detail::Scratch<float> values_;
};

}  // namespace neuralengine::bench
