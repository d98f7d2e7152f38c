// The sizes past which the library refuses its input.
#pragma once

#include <cstddef>
#include <cstdint>

namespace neuralengine::limits {

inline constexpr std::size_t file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t neurons = 4'000'000;
inline constexpr std::size_t weights = 32'000'000;
inline constexpr std::size_t ports = 1'000'000;  // a network's inputs, and its outputs
inline constexpr std::size_t json_depth = 64;
inline constexpr int image_side = 16'384;
inline constexpr int threads = 256;
inline constexpr std::uint64_t world_bytes =
    std::uint64_t{1} << (sizeof(void*) == 4 ? 30U : 34U);  // all the columns of a Worlds

}  // namespace neuralengine::limits
