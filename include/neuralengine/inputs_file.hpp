// Play written as text: a line for each stretch, such as "30 left jump". See docs/command.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// A control, and the value to keep it at.
struct HeldControl {
  ControlHandle control;  ///< Of the game that the text was read for.
  float value = 1;        ///< 1 for a button that is named alone.
};

/// One line of an inputs file.
struct Stretch {
  std::uint64_t ticks = 1;        ///< How long it lasts: 1 if the line gives no count. It may be 0.
  std::vector<HeldControl> held;  ///< Each control that the line names, once.
};

/// A stretch for each line that is not blank; `#` starts a comment. It fails at the first line with
/// a bad count, an unknown control, or a value that its control does not allow.
Result<std::vector<Stretch>> parse_inputs(std::string_view text, const GameDeclaration& game);
/// As parse_inputs, from a file, which an error names.
Result<std::vector<Stretch>> load_inputs(const std::filesystem::path& path,
                                         const GameDeclaration& game);

/// Such as "left, paddle=120".
Result<std::vector<HeldControl>> parse_held(std::string_view text, const GameDeclaration& game);

/// A value for one of a list of states or controls.
struct Setting {
  std::size_t index = 0;  ///< Its place in that list.
  float value = 1;        ///< One that its declaration allows.
};

/// One "name=value", checked against the declaration of that name; a button may stand alone.
/// Letter case matters only between names that differ in nothing else.
Result<Setting> parse_setting(std::string_view text, std::string_view kind,
                              std::span<const Input> declared);

}  // namespace neuralengine
