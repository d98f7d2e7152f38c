// Certificates for networks that the builder did not make, or that have lost theirs.
#pragma once

#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {

/// The same weights, with the best certificate that a search of the weights alone finds for each
/// network that fails the check as it is. The builder knows what its circuits mean, and so finds
/// far more: the result may still fail.
Cartridge with_certificates(const Cartridge& cartridge);

}  // namespace neuralengine
