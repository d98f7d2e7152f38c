// A trained network between the layers of a picture. It has no lattice, so it is joined on after
// the rest has been compiled and proved.
#pragma once

#include "neuralengine/authoring/trained.hpp"

namespace neuralengine::detail {

struct ColorHead {
  Network network;
  std::vector<NetworkInput> inputs;
};

/// Refuses a count of inputs that the network does not take, and scales that are not finite.
void check_inputs(const Network& network, const std::vector<NetworkInput>& inputs);

/// The outputs of `exact` are: r, g and b of the layers in front, over black; whether they leave
/// the pixel uncovered; and the head's inputs. The result shows the head where they do.
Network join_head(const Network& exact, const ColorHead& head);

}  // namespace neuralengine::detail
