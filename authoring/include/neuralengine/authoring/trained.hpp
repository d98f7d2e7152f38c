// Networks from elsewhere, such as trained ones, inside a game's rules or picture.
#pragma once

#include <vector>

#include "neuralengine/authoring/signal.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine {

/// The network is given scale * value + offset, which need not lie on any lattice.
struct NetworkInput {
  Signal value;
  double scale = 1;
  double offset = 0;
};

struct FixedPoint {
  int bits = 10;                   ///< Of each neuron, 4 to 14. Each bit costs two neurons.
  double output_step = 1.0 / 256;  ///< A power of two.
};

/// The network in fixed point: its weights are rounded, and so is each neuron. The results are
/// close to the network's own, and are ordinary proved signals.
std::vector<Signal> call_network(const Network& network, const std::vector<NetworkInput>& inputs,
                                 const FixedPoint& precision = {},
                                 const Where& where = Where::current());

}  // namespace neuralengine
