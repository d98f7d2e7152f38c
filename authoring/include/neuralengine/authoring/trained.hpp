// Networks from elsewhere, such as trained ones, inside a game's rules or picture.
#pragma once

#include <optional>
#include <vector>

#include "neuralengine/authoring/signal.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine {

/// The network is given scale * value + offset, which need not lie on any lattice.
struct NetworkInput {
  Signal value;       ///< In the game's own units.
  double scale = 1;   ///< Any real factor, such as 1.0 / 255.
  double offset = 0;  ///< Added after scaling.
};

/// How finely `call_network` rounds, and how much error it accepts.
struct FixedPoint {
  /// Of each neuron, 4 to 16; each costs two neurons. If not given, it is 10, or more if the
  /// tolerance needs it.
  std::optional<int> bits = {};
  double output_step = 1.0 / 256;  ///< A power of two.
  double tolerance = 0.05;         ///< The error that is allowed, as a share of an output's span.
};

/// The network in fixed point: its weights are rounded, and so is each neuron. The results are
/// ordinary proved signals. It is refused unless they are shown to stay within the tolerance, plus
/// one output step, everywhere in the inputs' ranges.
std::vector<Signal> call_network(const Network& network, const std::vector<NetworkInput>& inputs,
                                 const FixedPoint& precision = {},
                                 const Where& where = Where::current());

}  // namespace neuralengine
