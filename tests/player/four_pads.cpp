// For player_test.sh: the game in tests/data/inputs, in the window, with four gamepads that SDL
// makes up. It fails unless each button, stick and trigger works its own player's control alone.
#include <SDL.h>

#include "neuralengine/json.hpp"
#include "neuralengine/player.hpp"

using namespace neuralengine;

int main(int /*argc*/, char** argv) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  Engine engine(*open_cartridge(argv[1]));
  std::array<SDL_Joystick*, 4> pads = {};
  const auto tilt = [&](std::size_t pad, SDL_GameControllerAxis axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(pads[pad], axis, value);
  };
  const std::vector<std::pair<std::function<void()>, std::string>> steps = {
      {[&] { SDL_JoystickSetVirtualButton(pads[3], 0, 1); }, "fourth_is=1 "},
      {[&] { SDL_JoystickSetVirtualButton(pads[0], 0, 1); }, "first_is=1 fourth_is=1 "},
      {[&] { SDL_JoystickSetVirtualButton(pads[3], 0, 0); }, "first_is=1 "},
      {[&] { tilt(0, SDL_CONTROLLER_AXIS_LEFTX, -18'000); }, "lean_is=-0.5 first_is=1 "},
      {[&] { tilt(0, SDL_CONTROLLER_AXIS_LEFTX, 2000); }, "first_is=1 "},
      {[&] { tilt(3, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX); }, "brake_is=1 first_is=1 "},
      {[&] { tilt(0, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MAX); },
       "brake_is=1 first_is=1 trigger_is=1 "}};
  std::size_t done = 0;
  std::string seen;
  const auto on_tick = [&](Engine& game) {
    for (std::size_t pad = 0; pad < pads.size() && game.tick() == 1; ++pad) {
      pads[pad] =
          SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0));
      tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
      tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    }
    seen.clear();
    for (std::size_t i = 0; i < game.readouts().size(); ++i) {
      if (game.readouts()[i] != 0)
        seen +=
            strings::concat(game.declaration().readouts()[i].name, "=", game.readouts()[i], " ");
    }
    if (seen == steps[done].second && ++done == steps.size()) return false;
    if (game.tick() >= 20) steps[done].first();
    return game.tick() < 900;
  };
  const Status played =
      play_in_window(engine, {.width = 200, .height = 120, .hooks = {.on_tick = on_tick}});
  std::printf("%zu steps, then: %s %s\n", done, seen.c_str(), played.message().c_str());
  return played && done == steps.size() ? 0 : 1;
}
