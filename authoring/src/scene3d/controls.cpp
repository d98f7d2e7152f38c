// The usual controls of a game under each camera.
#include "neuralengine/authoring/physics3d.hpp"
#include "site.hpp"

namespace neuralengine {

WalkControls walk_controls(ReLUBuilder& game, Where where) {
  const detail::Site site(where);
  const Bit up = game.button("up", {.label = "Forward", .keys = {"Up", "W"}});
  const Bit down = game.button("down", {.label = "Back", .keys = {"Down", "S"}});
  const Bit left = game.button("left", {.label = "Left", .keys = {"Left", "A"}});
  const Bit right = game.button("right", {.label = "Right", .keys = {"Right", "D"}});
  const Bit jump = game.button("jump", {.label = "Jump", .keys = {"Space"}});
  const Bit turn_left =
      game.pressed(game.button("turn_left", {.label = "Turn left", .keys = {"Q"}}));
  const Bit turn_right =
      game.pressed(game.button("turn_right", {.label = "Turn right", .keys = {"E"}}));
  return {right - left, up - down, jump, turn_right - turn_left};
}

FirstPersonControls first_person_controls(ReLUBuilder& game, Where where) {
  const detail::Site site(where);
  const Bit up = game.button("up", {.label = "Forward", .keys = {"W", "Up", "Pad Up"}});
  const Bit down = game.button("down", {.label = "Back", .keys = {"S", "Down", "Pad Down"}});
  const Bit left = game.button("left", {.label = "Step left", .keys = {"A", "Pad Left"}});
  const Bit right = game.button("right", {.label = "Step right", .keys = {"D", "Pad Right"}});
  const auto axis = [&](const char* name, const char* label, int most,
                        std::vector<std::string> keys) {
    return game.number(name, {.min = -most, .max = most, .label = label, .keys = std::move(keys)});
  };
  const Signal turn = axis("turn", "Turn", 6, {"Left", "Right", "Right Stick X"});
  const Signal tilt = axis("tilt", "Look down", 3, {"PageUp", "PageDown", "Right Stick Y"});
  const Signal look_x = axis("look_x", "Look right", 512, {"Mouse DX"});
  const Signal look_y = axis("look_y", "Look down", 512, {"Mouse DY"});
  return {right - left, up - down, turn + look_x / 2, -tilt - look_y / 2};
}

}  // namespace neuralengine
