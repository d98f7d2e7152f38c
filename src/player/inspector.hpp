// The panel beside the game: its state, and the neurons behind a tick and behind a pixel.
#pragma once

#include "activation_map.hpp"
#include "screen.hpp"

namespace neuralengine::player {

class Inspector {
 public:
  static constexpr float width = 400;

  explicit Inspector(const Cartridge& cartridge);

  /// At the right of the window.
  void draw(Engine& engine, const Screen& screen);

 private:
  void draw_pixel(Engine& engine, const Screen& screen);

  ActivationMap rules_;
  std::optional<ActivationMap> picture_;
  std::optional<Cell> pixel_;
  std::array<float, 2> point_ = {0, 0};
  bool pinned_ = false;
};

}  // namespace neuralengine::player
