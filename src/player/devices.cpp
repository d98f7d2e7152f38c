#include "devices.hpp"

#include <algorithm>

#include "neuralengine/control_layout.hpp"

namespace neuralengine::player {
namespace {

// A letter of another alphabet, or a digit that needs Shift, goes by its place on the keyboard.
KeyEvent key_of(const SDL_KeyboardEvent& event) {
  const SDL_Keysym& key = event.keysym;
  const bool is_plain = (key.sym >= 'a' && key.sym <= 'z') || (key.sym >= '0' && key.sym <= '9');
  const bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
  const bool is_foreign = key.scancode <= SDL_SCANCODE_Z && key.sym > 0x7F;
  const std::string typed = key_name(SDL_GetKeyName(key.sym));
  std::string name =
      !is_plain && (is_digit || is_foreign) ? key_name(SDL_GetScancodeName(key.scancode)) : typed;
  for (const char* either : {"shift", "ctrl", "alt"}) {
    if (typed.ends_with(either)) name = either;
  }
  return {name, event.type == SDL_KEYDOWN, event.repeat != 0, 0, typed == name ? "" : typed};
}

std::string name_of(const SDL_MouseButtonEvent& event) {
  if (event.button == SDL_BUTTON_LEFT) return "mouse";
  if (event.button == SDL_BUTTON_MIDDLE) return "mouse middle";
  return event.button == SDL_BUTTON_RIGHT ? "mouse right"
                                          : strings::concat("mouse ", int{event.button});
}

std::string name_of(SDL_GameControllerButton button) {
  if (button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER) return "pad l";
  if (button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) return "pad r";
  if (button == SDL_CONTROLLER_BUTTON_LEFTSTICK) return "pad ls";
  if (button == SDL_CONTROLLER_BUTTON_RIGHTSTICK) return "pad rs";
  const char* const known = SDL_GameControllerGetStringForButton(button);
  const std::string name = known != nullptr ? known : "";
  return "pad " + name.substr(name.starts_with("dp") ? 2 : 0);
}

}  // namespace

std::vector<KeyEvent> Devices::translate(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return {key_of(event.key)};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      return {{name_of(event.button), event.type == SDL_MOUSEBUTTONDOWN}};
    case SDL_MOUSEWHEEL: {
      const char* const name = event.wheel.y > 0 ? "wheelup" : "wheeldown";
      if (event.wheel.y == 0) return {};
      return {{name, true}, {name, false}};
    }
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

// The left stick acts as the pad, and a trigger as a button. Each lets go nearer its rest than it
// takes hold, so that it does not chatter.
std::vector<KeyEvent> Devices::tilt(const SDL_ControllerAxisEvent& event) {
  constexpr std::array<std::array<const char*, 2>, SDL_CONTROLLER_AXIS_MAX> keys = {
      {{"pad left", "pad right"},
       {"pad up", "pad down"},
       {"", ""},
       {"", ""},
       {"", "pad lt"},
       {"", "pad rt"}}};
  if (event.axis >= keys.size()) return {};
  const int number = number_of(event.which);
  std::string& held = pads_[static_cast<std::size_t>(number - 1)].held[event.axis];
  const int threshold = held.empty() ? 16'000 : 11'000;
  const std::string now =
      std::abs(event.value) < threshold ? "" : keys[event.axis][event.value > 0 ? 1 : 0];
  std::vector<KeyEvent> events;
  if (now != held && !held.empty()) events.push_back({held, false, false, number, "", event.axis});
  if (now != held && !now.empty()) events.push_back({now, true, false, number, "", event.axis});
  held = now;
  return events;
}

}  // namespace neuralengine::player
