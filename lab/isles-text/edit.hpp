// A change to the weather of Neural Isles. What it does not mention stays as it is.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isles {

enum class Look : std::uint8_t { original, night, sunset, neon, glacier, mono };
constexpr std::array<std::string_view, 6> look_names = {"original", "night",   "sunset",
                                                        "neon",     "glacier", "mono"};
constexpr int look_count = look_names.size();
constexpr std::string_view name_of(Look look) { return look_names[static_cast<std::size_t>(look)]; }

/// A piece of state, and the button that gives it each of its values.
struct Setting {
  std::string state;
  std::vector<std::string> buttons;
  std::vector<std::string> labels;
  std::string keys;  // a character each
};

/// In the order of an Edit.
inline const std::array<Setting, 4> settings = {{
    {"snow", {"snow_off", "snow_on"}, {"No snow", "Snow"}, "12"},
    {"rain", {"rain_off", "rain_on"}, {"No rain", "Rain"}, "34"},
    {"fog", {"fog_off", "fog_light", "fog_thick"}, {"No fog", "Fog", "Thick fog"}, "567"},
    {"palette",
     {look_names.begin(), look_names.end()},
     {"Original", "Night", "Sunset", "Neon", "Glacier", "Mono"},
     "ZXCVBM"},
}};

enum SettingIndex : std::uint8_t { snow, rain, fog, palette };
using Edit = std::array<std::optional<int>, 4>;

/// The buttons of the one tick that makes the edit, while the game holds still.
inline std::vector<std::string> buttons_of(const Edit& edit) {
  std::vector<std::string> buttons = {"edit_only"};
  for (std::size_t i = 0; i < edit.size(); ++i) {
    if (edit[i]) buttons.push_back(settings[i].buttons[*edit[i]]);
  }
  return buttons;
}

}  // namespace isles
