// For player_test.sh: a game in ordinary code, in the window, with two gamepads that SDL makes up.
// The second presses A, and then the first does. It fails unless each works its own player's
// button.
#include <SDL.h>

#include "neuralengine/player.hpp"
#include "support/dot.hpp"

using namespace neuralengine;

int main() {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  const Manifest manifest = {
      "pads", "Pads", 1, false, {{"second", "", {}, ControlRole::action, 2}}};
  CustomGame game(
      *GameDeclaration::make(
          manifest, {.states = {{"place"}}, .controls = {{"first", 0, 1, 1}, {"second", 0, 1, 1}}}),
      [](const CustomGame::Tick& /*tick*/) {});
  std::array<SDL_Joystick*, 2> pads = {};
  std::string seen = "00";
  const auto on_tick = [&] {
    for (SDL_Joystick*& pad : pads) {
      if (pad == nullptr)
        pad =
            SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 15, 0));
    }
    const std::string held = strings::concat(game.held({0}), game.held({1}));
    if (!seen.ends_with(held)) seen += " " + held;
    if (game.tick() == 20) SDL_JoystickSetVirtualButton(pads[1], 0, 1);
    if (held == "01") SDL_JoystickSetVirtualButton(pads[0], 0, 1);
    if (held == "11") SDL_JoystickSetVirtualButton(pads[1], 0, 0);
    return held != "10" && game.tick() < 600;
  };
  testing::DotFrames frames;
  const Status played = play_in_window(
      game, frames, {.width = 160, .height = 64, .inspect = true, .hooks = {.on_tick = on_tick}});
  std::printf("%s %s\n", seen.c_str(), played.message().c_str());
  return played && seen == "00 01 11 10" ? 0 : 1;
}
