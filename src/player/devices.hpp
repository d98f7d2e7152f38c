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
};

class Devices {
 public:
  /// Also opens and closes gamepads as they come and go.
  std::vector<KeyEvent> translate(const SDL_Event& event);

 private:
  std::vector<KeyEvent> tilt(const SDL_ControllerAxisEvent& event);

  std::string across_;  // the direction that the stick holds, if any
  std::string down_;
};

}  // namespace neuralengine::player
