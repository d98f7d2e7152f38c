#include "neuralengine/control_layout.hpp"

#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"

using namespace neuralengine;
using namespace neuralengine::testing;

namespace {

std::string keys_of(const ControlUse& use) {
  std::string text;
  for (const ControlKey& key : use.keys) text += strings::concat(key.name, "=", key.value, ";");
  return text;
}

}  // namespace

TEST_CASE("A key has one name, however it is written") {
  for (const char* written : {"Up", "UP", " up ", "ArrowUp"}) CHECK(key_name(written) == "up");
  CHECK(key_name(" ") == "space");
  CHECK(key_name("Return") == "enter");
  CHECK(key_name("Left Shift") == key_name("LEFTSHIFT"));
  CHECK(key_name("MouseX") == "mouse x");
}

TEST_CASE("The mouse and the gamepad follow the cartridge's keys") {
  const std::vector<ControlUse> flappy = control_layout(built_game("flappy"));
  CHECK(keys_of(flappy[0]) == "space=1;up=1;pad up=1;pad a=1;mouse=1;");
  CHECK(flappy[0].hint == "Space, Up");
  CHECK(keys_of(flappy[1]) == "r=1;pad back=1;");
  CHECK(keys_of(flappy[2]) == "a=1;pad y=1;");
  CHECK(flappy[2].toggles);
}

TEST_CASE("Controls that name no key get free ones, and numbers take keys or the pointer") {
  ReLUBuilder game;
  game.button("fire");
  game.button("jump", {.keys = {"SPACE"}});
  game.button("up");
  game.number("steer", {.min = -2, .max = 3});
  game.number("aim", {.min = 0, .max = 100, .keys = {"Mouse Y"}});
  const std::vector<ControlUse> uses = control_layout(game.build());
  CHECK(keys_of(uses[0]) == "z=1;pad b=1;");
  CHECK(keys_of(uses[1]) == "space=1;pad a=1;mouse=1;");
  CHECK(keys_of(uses[2]) == "up=1;pad up=1;");
  CHECK(keys_of(uses[3]) == "left=-2;right=3;pad left=-2;pad right=3;");
  CHECK(uses[4].keys.empty());
  CHECK(uses[4].pointer_axis == 1);
}
