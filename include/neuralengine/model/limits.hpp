// The sizes past which the library refuses its input.
#pragma once

#include <cstddef>
#include <cstdint>

namespace neuralengine::limits {

/// Of a file that is read: 256 MiB.
inline constexpr std::size_t file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t neurons = 4'000'000;   ///< In one network.
inline constexpr std::size_t weights = 32'000'000;  ///< In one network, with its outputs'.
inline constexpr std::size_t ports = 1'000'000;     ///< A network's inputs; also its outputs.
inline constexpr std::size_t json_depth = 64;       ///< Of nested arrays and objects.
inline constexpr int image_side = 16'384;           ///< An image's width or height, in pixels.
inline constexpr std::size_t chunks = 65'536;       ///< In one cartridge.
inline constexpr std::size_t sounds = 256;          ///< In one game.
inline constexpr int players = 16;                  ///< In one game. They are numbered from 1.
/// Of one Renderer or Worlds. They cut a greater count down to this; the C interface refuses one.
inline constexpr int threads = 256;
/// Of all the columns of a Worlds: 16 GiB, or 1 GiB where pointers have 32 bits.
inline constexpr std::uint64_t world_bytes = std::uint64_t{1} << (sizeof(void*) == 4 ? 30U : 34U);

}  // namespace neuralengine::limits
