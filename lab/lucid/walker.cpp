#include "walker.hpp"

namespace neuralengine::lucid {
namespace {

constexpr float pace = 1.0F / 45;  // in a tick

/// Each state has two controls, which lower it and raise it.
GameDeclaration walker_declaration() {
  Manifest manifest = {.id = "lucid",
                       .title = "Lucid worlds",
                       .controls = {{"left", "Left", {"A", "Pad Left"}},
                                    {"right", "Right", {"D", "Pad Right"}},
                                    {"rise", "Up", {"E"}},
                                    {"sink", "Down", {"Q"}},
                                    {"retreat", "Back", {"S", "Pad Down"}},
                                    {"advance", "Forward", {"W", "Pad Up"}},
                                    {"look_left", "Look left", {"Left"}},
                                    {"look_right", "Look right", {"Right"}},
                                    {"look_down", "Look down", {"Down"}},
                                    {"look_up", "Look up", {"Up"}}}};
  GamePorts ports = {
      .states = {{"x", -1, 1}, {"y", -1, 1}, {"ahead", 0, 1}, {"turn", -1, 1}, {"tilt", -1, 1}}};
  for (const ControlInfo& control : manifest.controls)
    ports.controls.push_back({control.name, 0, 1, 1});
  return *GameDeclaration::make(std::move(manifest), std::move(ports));
}

CustomGame::Rules rules_of(const GameDeclaration& game) {
  return [game](const CustomGame::Tick& tick) {
    for (std::size_t i = 0; i < tick.state.size(); ++i)
      tick.state[i] = game.states()[i].nearest(
          tick.state[i] + pace * (tick.controls[2 * i + 1] - tick.controls[2 * i]));
  };
}

}  // namespace

Walker::Walker() : CustomGame(walker_declaration(), rules_of(walker_declaration())) {}

Pose Walker::pose() const { return {state()[0], state()[1], state()[2], state()[3], state()[4]}; }

void Walker::move_to(const Pose& pose) {
  const std::array parts = {pose.right, pose.down, pose.ahead, pose.turn, pose.tilt};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Input& declared = declaration().states()[i];
    set_state(declared.name, declared.nearest(parts[i]));
  }
}

Status WorldFrames::draw(const Playable& /*game*/, const ImageView& image) {
  const World& world = workshop_.place().world;
  if (std::exchange(field_, world.field) != world.field) renderer_.emplace(field_, threads_);
  pose_ = walker_.pose();
  return renderer_->draw(world.camera(pose_, image.width, image.height), image);
}

}  // namespace neuralengine::lucid
