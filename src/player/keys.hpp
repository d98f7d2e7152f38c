// Turns named keys, from any device, into the game's controls.
#pragma once

#include <array>

#include "neuralengine/control_layout.hpp"

namespace neuralengine::player {

class Keys {
 public:
  explicit Keys(Engine& engine) : engine_(&engine), uses_(control_layout(engine.cartridge())) {}

  [[nodiscard]] std::span<const ControlUse> uses() const { return uses_; }
  [[nodiscard]] bool is_used(std::string_view key) const;

  void press(std::string_view key);
  void release(std::string_view key);
  /// The pointer is at these shares of the picture's width and height.
  void point(std::array<double, 2> shares);

 private:
  struct Press {
    ControlHandle control;
    ControlKey key;
  };

  Engine* engine_;
  std::vector<ControlUse> uses_;
  std::vector<Press> down_;  // oldest first
};

}  // namespace neuralengine::player
