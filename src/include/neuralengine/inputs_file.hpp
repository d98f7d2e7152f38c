// Play written as text: a line for each stretch, such as "30 left jump". See docs/formats.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

struct HeldControl {
  ControlHandle control;
  float value = 1;
};

struct Stretch {
  std::uint64_t ticks = 1;
  std::vector<HeldControl> held;
};

Result<std::vector<Stretch>> parse_inputs(std::string_view text, const Cartridge& cartridge);
Result<std::vector<Stretch>> load_inputs(const std::filesystem::path& path,
                                         const Cartridge& cartridge);

/// Such as "left, paddle=120".
Result<std::vector<HeldControl>> parse_held(std::string_view text, const Cartridge& cartridge);

struct Setting {
  std::size_t index = 0;
  float value = 1;
};

/// One "name=value", checked against the declaration of that name; a button may stand alone.
/// Letter case matters only between names that differ in nothing else.
Result<Setting> parse_setting(std::string_view text, std::string_view kind,
                              std::span<const Input> declared);

}  // namespace neuralengine
