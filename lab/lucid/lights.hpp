// The lights that a scene can be drawn in, and how a request asks for one.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace neuralengine::lucid {

/// Its colours are 0xRRGGBB.
struct Light {
  std::string_view name;
  std::string_view other_name;
  std::uint32_t horizon;
  std::uint32_t zenith;
  std::uint32_t ground;
  std::uint32_t tint;  // It multiplies each box's colour.
  double clearness;    // the share of the usual distance that can be seen
  bool has_lamps;      // Yellow things glow.
};

inline constexpr auto lights = std::to_array<Light>({
    {"day", "daylight", 0xCFE2F3, 0x3F78D0, 0x7FB56F, 0xFFFFFF, 1, false},
    {"dusk", "sunset", 0xF5A96B, 0x38407F, 0x7C8450, 0xFFCFA8, 1, true},
    {"night", "midnight", 0x1C2748, 0x040614, 0x2C4650, 0x7888C0, 0.8, true},
    {"mist", "fog", 0xD3D9D8, 0xB4BEC2, 0x7C9C7A, 0xE4ECEC, 0.35, false},
    {"snow", "winter", 0xE3EAF3, 0x8DAAD2, 0xF2F6FB, 0xECF2FF, 0.8, false},
});

/// Takes a closing "at night", "in the mist" or "make it dusk" off a sentence, and gives that
/// light.
const Light* take_light(std::string& sentence);

}  // namespace neuralengine::lucid
