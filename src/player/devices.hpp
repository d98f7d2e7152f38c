// Reads the keyboard, the mouse's button and gamepads as named keys that go down and up.
#pragma once

#include <SDL.h>

#include <string>
#include <vector>

namespace neuralengine::player {

struct KeyEvent {
  std::string name;
  bool down = false;
  bool repeat = false;
  int pad = 0;  // which gamepad, from 1; 0 for the keyboard and the mouse
};

class Devices {
 public:
  /// Also opens and closes gamepads as they come and go.
  std::vector<KeyEvent> translate(const SDL_Event& event);

 private:
  struct Pad {
    SDL_JoystickID id = unplugged;
    std::string across = {};  // the direction that the stick holds, if any
    std::string down = {};
  };

  static constexpr SDL_JoystickID unplugged = -1;

  /// A gamepad that is new takes the lowest number that is free.
  int number_of(SDL_JoystickID id);
  std::vector<KeyEvent> tilt(const SDL_ControllerAxisEvent& event);

  std::vector<Pad> pads_;
};

}  // namespace neuralengine::player
