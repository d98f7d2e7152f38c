// The names of the keys that a cartridge may give its controls. See docs/playing.md.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace neuralengine {

/// Every key whose name is not its one printable ASCII character.
inline constexpr std::array<std::string_view, 31> named_keys = {
    "Space",  "Enter",  "Shift",    "Ctrl",     "Alt",       "Tab",      "Escape",   "Backspace",
    "Delete", "Insert", "Home",     "End",      "PageUp",    "PageDown", "Up",       "Down",
    "Left",   "Right",  "Mouse",    "Pad A",    "Pad B",     "Pad X",    "Pad Y",    "Pad L",
    "Pad R",  "Pad Up", "Pad Down", "Pad Left", "Pad Right", "Pad Back", "Pad Start"};

/// One spelling for each key: "ArrowUp", "UP" and "Up" all give "up".
inline std::string key_name(std::string_view written) {
  using Alias = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Alias, 10> aliases = {{{"return", "enter"},
                                              {"esc", "escape"},
                                              {"spacebar", "space"},
                                              {"control", "ctrl"},
                                              {"leftctrl", "ctrl"},
                                              {"rightctrl", "ctrl"},
                                              {"leftshift", "shift"},
                                              {"rightshift", "shift"},
                                              {"leftalt", "alt"},
                                              {"rightalt", "alt"}}};
  if (written == " ") return "space";
  std::string name;
  for (const char c : written) {
    if (c != ' ') name += c >= 'A' && c <= 'Z' ? static_cast<char>(c + 'a' - 'A') : c;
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
  return std::ranges::any_of(named_keys,
                             [&](std::string_view key) { return key_name(key) == name; });
}

/// Of a name as key_name() gives it. A number with such a key follows the pointer.
inline bool is_pointer_axis(std::string_view name) {
  return name == "mouse x" || name == "mouse y";
}

}  // namespace neuralengine
