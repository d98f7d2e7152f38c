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

/// In the order of Claim.
inline constexpr std::array<std::string_view, 4> claim_names = {"none", "unverified",
                                                                "within a level", "exact"};

}  // namespace neuralengine::detail
