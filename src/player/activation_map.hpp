// A network's neurons as a grid of cells by named part, and the weights of the one that is picked.
#pragma once

#include <map>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::player {

class ActivationMap {
 public:
  explicit ActivationMap(Network network);

  void draw(std::span<const double> inputs, std::span<const double> activations);

 private:
  void draw_part(const std::vector<std::size_t>& neurons, std::span<const double> activations);
  void draw_weights(std::span<const double> inputs, std::span<const double> activations);

  Network network_;
  std::map<std::string, std::vector<std::size_t>> parts_;
  std::vector<double> peaks_;  // A cell's brightness is relative to the most that it has been.
  int picked_ = 0;
};

}  // namespace neuralengine::player
