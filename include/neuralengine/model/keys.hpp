// The names of the keys that a cartridge may give its controls. See docs/playing.md.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "neuralengine/model/text.hpp"

namespace neuralengine {

/// Every key whose name is not the one character that it types.
inline constexpr auto named_keys = std::to_array<std::string_view>(
    {"Space",       "Enter",        "Shift",       "Ctrl",       "Alt",          "Meta",
     "Tab",         "Escape",       "Backspace",   "Delete",     "Insert",       "Home",
     "End",         "PageUp",       "PageDown",    "Up",         "Down",         "Left",
     "Right",       "Left Shift",   "Right Shift", "Left Ctrl",  "Right Ctrl",   "Left Alt",
     "Right Alt",   "CapsLock",     "NumLock",     "ScrollLock", "PrintScreen",  "Pause",
     "Menu",        "F1",           "F2",          "F3",         "F4",           "F5",
     "F6",          "F7",           "F8",          "F9",         "F10",          "F11",
     "F12",         "Keypad 0",     "Keypad 1",    "Keypad 2",   "Keypad 3",     "Keypad 4",
     "Keypad 5",    "Keypad 6",     "Keypad 7",    "Keypad 8",   "Keypad 9",     "Keypad +",
     "Keypad -",    "Keypad *",     "Keypad /",    "Keypad .",   "Keypad Enter", "Mouse",
     "Mouse Right", "Mouse Middle", "Wheel Up",    "Wheel Down", "Pad A",        "Pad B",
     "Pad X",       "Pad Y",        "Pad L",       "Pad R",      "Pad LT",       "Pad RT",
     "Pad LS",      "Pad RS",       "Pad Up",      "Pad Down",   "Pad Left",     "Pad Right",
     "Pad Back",    "Pad Start"});

/// What a number can follow: the pointer's place, its motion, and a gamepad's sticks and triggers.
inline constexpr auto named_axes = std::to_array<std::string_view>(
    {"Mouse X", "Mouse Y", "Mouse DX", "Mouse DY", "Stick X", "Stick Y", "Right Stick X",
     "Right Stick Y", "Left Trigger", "Right Trigger"});

/// One spelling for each key: "ArrowUp", "UP" and "Up" all give "up".
inline std::string key_name(std::string_view written) {
  using Alias = std::pair<std::string_view, std::string_view>;
  constexpr auto aliases = std::to_array<Alias>({{"return", "enter"},
                                                 {"esc", "escape"},
                                                 {"spacebar", "space"},
                                                 {"control", "ctrl"},
                                                 {"leftgui", "meta"},
                                                 {"rightgui", "meta"},
                                                 {"application", "menu"},
                                                 {"contextmenu", "menu"},
                                                 {"mouse left", "mouse"}});
  if (written == " ") return "space";
  std::string name;
  for (const char c : written) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_accented_capital = name.ends_with('\xC3') && byte < 0x9F && byte != 0x97;
    const bool is_capital = (c >= 'A' && c <= 'Z') || is_accented_capital;
    if (c != ' ') name += is_capital ? static_cast<char>(c + 'a' - 'A') : c;
  }
  if (name.starts_with("arrow")) name.erase(0, 5);
  for (const std::string_view device : {"pad", "mouse"}) {
    if (name.starts_with(device) && name != device) name.insert(device.size(), 1, ' ');
  }
  for (const auto& [alias, meaning] : aliases) {
    if (name == alias) return std::string(meaning);
  }
  return name;
}

/// Of a name as key_name() gives it.
inline bool is_key(std::string_view name) {
  if (name.size() == 1) return name[0] > ' ' && name[0] <= '~';
  if (!name.empty() && strings::is_utf8(name) &&
      std::cmp_equal(name.size(), std::countl_one(static_cast<unsigned char>(name[0]))))
    return true;  // One character, of several bytes.
  return std::ranges::any_of(named_keys,
                             [&](std::string_view key) { return key_name(key) == name; });
}

/// The place in named_axes of a name as key_name() gives it, if it is there.
inline std::optional<int> axis_named(std::string_view name) {
  const auto found = std::ranges::find(named_axes, name, key_name);
  if (found == named_axes.end()) return std::nullopt;
  return static_cast<int>(found - named_axes.begin());
}

}  // namespace neuralengine
