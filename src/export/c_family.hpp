// Text that the C header and the CUDA source share.
#pragma once

#include <string>

#include "neuralengine/neuralengine.hpp"
#include "neuralengine/templates.hpp"

namespace neuralengine::detail {

/// Such as `enum { hop_state_y, hop_state_speed, hop_STATES };`, and the same for the controls and
/// the readouts.
std::string indices_of(const Cartridge& cartridge, const std::string& name);

/// The body of a function of `axis`, `index`, `width` and `height`, which gives the x of a column
/// or the y of a row as sample_coordinates does.
std::string sampling_statements(const Network& picture);

}  // namespace neuralengine::detail
