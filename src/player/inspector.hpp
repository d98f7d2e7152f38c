// The panel beside the game: its state, and the neurons behind a tick and behind a pixel.
#pragma once

#include "activation_map.hpp"
#include "screen.hpp"

namespace neuralengine::player {

class Inspector {
 public:
  /// `engine` is the game itself if that is a cartridge, and otherwise null.
  Inspector(Playable& game, Engine* engine);

  /// At the right of the window. Returns whether the user edited the state.
  bool draw(const Screen& screen);

 private:
  void draw_pixel(const Screen& screen);

  Playable& game_;
  Engine* engine_;
  std::optional<ActivationMap> rules_;
  std::optional<ActivationMap> picture_;
  std::optional<Cell> pixel_;
  std::array<float, 2> point_ = {0, 0};
  bool pinned_ = false;
};

}  // namespace neuralengine::player
