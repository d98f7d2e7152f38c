// Turns named keys, from any device, into the game's controls.
#pragma once

#include <array>

#include "neuralengine/control_layout.hpp"

namespace neuralengine::player {

class Keys {
 public:
  explicit Keys(Playable& game) : game_(&game), uses_(control_layout(game.declaration())) {}

  [[nodiscard]] std::span<const ControlUse> uses() const { return uses_; }
  [[nodiscard]] bool is_used(std::string_view key) const;

  /// `pad` is the number of the gamepad that the key is on, from 1; or 0 for the keyboard or mouse.
  void press(std::string_view key, int pad);
  void release(std::string_view key, int pad);
  /// The pointer is at these shares of the picture's width and height.
  void point(std::array<double, 2> shares);

 private:
  struct Press {
    ControlHandle control;
    ControlKey key;
  };

  /// Null unless the key works that control.
  [[nodiscard]] const ControlKey* find(std::size_t control, std::string_view key, int pad) const;

  Playable* game_;
  std::vector<ControlUse> uses_;
  std::vector<Press> down_;  // oldest first
};

}  // namespace neuralengine::player
