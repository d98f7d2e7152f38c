// Arrays as NumPy's .npy files, in memory: xtensor's own writer ignores a full disk.
#pragma once

#include <string>

#include "neuralengine/recorder.hpp"

namespace neuralengine::host {

/// The memory that `file` has is used again.
Status to_npy(const ShardArray& array, std::string& file);

}  // namespace neuralengine::host
