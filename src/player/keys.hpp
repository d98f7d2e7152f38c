// Turns named keys, from any device, into the game's controls.
#pragma once

#include <array>

#include "neuralengine/control_layout.hpp"

namespace neuralengine::player {

class Keys {
 public:
  explicit Keys(Playable& game)
      : game_(&game), uses_(control_layout(game.declaration())), moved_(uses_.size()) {}

  [[nodiscard]] std::span<const ControlUse> uses() const { return uses_; }
  [[nodiscard]] bool is_used(std::string_view key) const;

  /// `pad` is the number of the gamepad that the key is on, from 1; or 0 for the keyboard or mouse.
  void press(std::string_view key, int pad);
  void release(std::string_view key, int pad);
  /// The pointer is at these shares of the picture's width and height.
  void point(std::array<double, 2> shares);
  /// It has moved by so many pixels of the window, across and down.
  void move(std::array<int, 2> pixels);
  /// The ticks have taken that motion. What they rounded off waits for the next.
  void after_ticks();
  [[nodiscard]] bool follows_motion() const;

  /// An axis, numbered as ControlUse::stick_axis is, stands at a tilt from -1 to 1.
  void tilt(int axis, double tilt, int pad);
  [[nodiscard]] bool follows_stick(int axis, int pad) const;

 private:
  struct Press {
    ControlHandle control;
    ControlKey key;
  };

  [[nodiscard]] bool is_for(std::size_t control, int pad) const;
  /// Null unless the key works that control.
  [[nodiscard]] const ControlKey* find(std::size_t control, std::string_view key, int pad) const;

  Playable* game_;
  std::vector<ControlUse> uses_;
  std::vector<Press> down_;    // oldest first
  std::vector<double> moved_;  // for each control, what no tick has had yet
};

}  // namespace neuralengine::player
