// What the JSON reader and writer agree on.
#pragma once

#include <array>
#include <string_view>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// In the order of NetworkKind.
inline constexpr std::array<std::string_view, 3> network_formats = {
    "sparse-relu-rnn-v1", "sparse-relu-field-v1", "sparse-relu-net-v1"};

inline constexpr std::string_view cartridge_format = "neuralengine-cartridge-v1";

}  // namespace neuralengine::detail
