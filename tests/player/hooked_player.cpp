// A host of the player, for player_test.sh. It prints what its hooks see, and plays with a gamepad
// that SDL makes up: a tap of A, then the stick up.
#include <SDL.h>

#include <cstdio>

#include "neuralengine/player.hpp"

using namespace neuralengine;

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  Engine engine(*load_cartridge(argv[argc - 1]));
  SDL_Joystick* pad = nullptr;
  PlayerHooks hooks;
  hooks.on_tick = [&](const Engine& playing) {
    if (playing.tick() == 1)
      pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 15, 0));
    if (playing.tick() == 20 || playing.tick() == 40)
      SDL_JoystickSetVirtualButton(pad, 0, playing.tick() == 20 ? 1 : 0);
    if (playing.tick() == 60) SDL_JoystickSetVirtualAxis(pad, 1, -30'000);
    return *playing.state("score") < 7;
  };
  hooks.on_key = [](const Engine&, std::string_view key, bool down) {
    if (down) std::printf("key %s\n", std::string(key).c_str());
    return key == "space";
  };
  hooks.on_text = [](Engine& playing, std::string_view line) {
    std::printf("typed %s at score %g\n", std::string(line).c_str(), *playing.state("score"));
    playing.set_state("score", 7);
    return "Thank you";
  };
  return play_in_window(engine, {.hooks = hooks}) ? 0 : 1;
}
