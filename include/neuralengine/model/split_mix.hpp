// SplitMix64: seeded random bits in eight bytes of state, the same on every machine.
#pragma once

#include <cstdint>

namespace neuralengine {

/// A stream of random bits, small enough that each of a million worlds can have its own.
struct SplitMix64 {
  std::uint64_t state = 0;  ///< The seed, and afterwards the place in the stream.

  /// Spreads every bit of a number over all 64.
  static constexpr std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EBU;
    return bits ^ (bits >> 31U);
  }

  /// The next 64 bits.
  constexpr std::uint64_t next() { return scrambled(state += 0x9E37'79B9'7F4A'7C15U); }
};

}  // namespace neuralengine
