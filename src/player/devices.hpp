// Reads the keyboard, the mouse and gamepads as named keys that go down and up.
#pragma once

#include <SDL.h>

#include <array>
#include <string>
#include <vector>

namespace neuralengine::player {

struct KeyEvent {
  std::string name;
  bool down = false;
  bool repeat = false;
  int pad = 0;             // which gamepad, from 1; 0 for the keyboard and the mouse
  std::string exact = {};  // a second name, such as "leftshift" for "shift"
  int stick_axis = -1;     // of the stick or trigger that acts as this key
};

class Devices {
 public:
  /// Also opens and closes gamepads as they come and go.
  std::vector<KeyEvent> translate(const SDL_Event& event);
  /// From 1. A gamepad that is new takes the lowest number that is free.
  int number_of(SDL_JoystickID id);

 private:
  struct Pad {
    SDL_JoystickID id = unplugged;
    std::array<std::string, SDL_CONTROLLER_AXIS_MAX> held =
        {};  // the key that each axis holds, if any
  };

  static constexpr SDL_JoystickID unplugged = -1;

  std::vector<KeyEvent> tilt(const SDL_ControllerAxisEvent& event);

  std::vector<Pad> pads_;
};

}  // namespace neuralengine::player
