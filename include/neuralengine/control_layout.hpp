// Which keys, mouse and gamepad buttons work each control. The player and the web page both follow
// it, and it comes from the cartridge alone. See docs/playing.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/model/keys.hpp"
#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// A key, a mouse button or a gamepad button that works a control.
struct ControlKey {
  std::string name;  ///< As key_name() gives it: "space", "w", "mouse", "pad a".
  float value = 1;   ///< What the control is while the key is down.
};

/// How a player works one control.
struct ControlUse {
  std::string label;  ///< The control's; in a game of several players, after "P1 " or the like.
  std::vector<ControlKey> keys;     ///< Any one of them works it.
  std::string hint;                 ///< The keys to show, such as "Space, Up".
  bool toggles = false;             ///< A press switches it on or off, as for a pilot.
  std::optional<int> pointer_axis;  ///< 0 or 1, if it follows the pointer across or down.
  std::optional<int> motion_axis;   ///< The same, if it is how far the pointer moved in a tick.
  /// If it follows a gamepad: 0 and 1 are the left stick across and down, 2 and 3 the right stick,
  /// and 4 and 5 the left and right triggers.
  std::optional<int> stick_axis;
};

/// One for each control, in order. A control that names no key is given a free one.
/// In a game of several players, "pad a" and the like mean the gamepad of the control's player.
std::vector<ControlUse> control_layout(const GameDeclaration& game);

/// What a stick or a trigger makes of a control, for a tilt from -1 to 1. Near 0 that is its
/// initial value, and at the ends its least and its greatest.
float value_at_tilt(const Input& control, double tilt);

}  // namespace neuralengine
