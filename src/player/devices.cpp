#include "devices.hpp"

#include <algorithm>

#include "neuralengine/control_layout.hpp"

namespace neuralengine::player {
namespace {

// A letter of another alphabet, or a digit that needs Shift, goes by its place on the keyboard.
std::string name_of(const SDL_Keysym& key) {
  const bool is_plain = (key.sym >= 'a' && key.sym <= 'z') || (key.sym >= '0' && key.sym <= '9');
  const bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
  const bool is_foreign = key.scancode <= SDL_SCANCODE_Z && key.sym > 0x7F;
  return key_name(!is_plain && (is_digit || is_foreign) ? SDL_GetScancodeName(key.scancode)
                                                        : SDL_GetKeyName(key.sym));
}

std::string name_of(SDL_GameControllerButton button) {
  if (button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER) return "pad l";
  if (button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) return "pad r";
  const char* const known = SDL_GameControllerGetStringForButton(button);
  const std::string name = known != nullptr ? known : "";
  return "pad " + name.substr(name.starts_with("dp") ? 2 : 0);
}

}  // namespace

std::vector<KeyEvent> Devices::translate(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return {{name_of(event.key.keysym), event.type == SDL_KEYDOWN, event.key.repeat != 0}};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      return {{event.button.button == SDL_BUTTON_LEFT ? "mouse" : "mouse right",
               event.type == SDL_MOUSEBUTTONDOWN}};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      return {{name_of(static_cast<SDL_GameControllerButton>(event.cbutton.button)),
               event.type == SDL_CONTROLLERBUTTONDOWN, false, number_of(event.cbutton.which)}};
    case SDL_CONTROLLERAXISMOTION:
      return tilt(event.caxis);
    case SDL_CONTROLLERDEVICEADDED:
      if (SDL_GameControllerOpen(event.cdevice.which) != nullptr)
        number_of(SDL_JoystickGetDeviceInstanceID(event.cdevice.which));
      return {};
    case SDL_CONTROLLERDEVICEREMOVED:
      if (const auto pad = std::ranges::find(pads_, event.cdevice.which, &Pad::id);
          pad != pads_.end())
        *pad = {};
      SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
      return {};
    default:
      return {};
  }
}

int Devices::number_of(SDL_JoystickID id) {
  auto pad = std::ranges::find(pads_, id, &Pad::id);
  if (pad == pads_.end()) pad = std::ranges::find(pads_, unplugged, &Pad::id);
  if (pad == pads_.end()) pad = pads_.emplace(pad);
  pad->id = id;
  return static_cast<int>(pad - pads_.begin()) + 1;
}

// The left stick acts as the pad. It lets go nearer the middle than it takes hold, so that it
// does not chatter.
std::vector<KeyEvent> Devices::tilt(const SDL_ControllerAxisEvent& event) {
  if (event.axis != SDL_CONTROLLER_AXIS_LEFTX && event.axis != SDL_CONTROLLER_AXIS_LEFTY) return {};
  const bool is_across = event.axis == SDL_CONTROLLER_AXIS_LEFTX;
  const int number = number_of(event.which);
  Pad& pad = pads_[static_cast<std::size_t>(number - 1)];
  std::string& held = is_across ? pad.across : pad.down;
  const int threshold = held.empty() ? 16'000 : 11'000;
  std::string now;
  if (event.value <= -threshold) now = is_across ? "pad left" : "pad up";
  if (event.value >= threshold) now = is_across ? "pad right" : "pad down";
  std::vector<KeyEvent> events;
  if (now != held && !held.empty()) events.push_back({held, false, false, number});
  if (now != held && !now.empty()) events.push_back({now, true, false, number});
  held = now;
  return events;
}

}  // namespace neuralengine::player
