// Arrays as NumPy's .npy files, in memory: xtensor's own writer ignores a full disk.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::host {

/// In row-major order. The memory that `file` has is used again.
Status to_npy(std::span<const float> values, const std::vector<std::size_t>& shape,
              std::string& file);
Status to_npy(ByteView values, const std::vector<std::size_t>& shape, std::string& file);

}  // namespace neuralengine::host
