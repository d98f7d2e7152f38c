// A game in ordinary code, with a picture in ordinary code: a dot that walks along a line.
#pragma once

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::testing {

/// Every third tick with "right" held moves it on, and it comes round after 8. The count is its
/// memory.
inline CustomGame dot_game() {
  const GameDeclaration game =
      *GameDeclaration::make({.id = "dot", .title = "Dot", .controls = {}, .events = {"stepped"}},
                             {.states = {{"place", 0, 7, 1}},
                              .controls = {{"right", 0, 1, 1}},
                              .readouts = {"stepped"},
                              .memory = {{"effort", 0, 2, 1}}});
  return {game, [](const CustomGame::Tick& tick) {
            tick.memory[0] += tick.controls[0];
            if (tick.memory[0] < 3) return;
            tick.memory[0] = 0;
            tick.state[0] = std::fmod(tick.state[0] + 1, 8.0F);
            tick.readouts[0] = 1;
          }};
}

/// 8 x 1 blue pixels, of which the dot's is red.
class DotFrames : public FrameSource {
 public:
  [[nodiscard]] std::array<float, 2> logical_size() const override { return {8, 1}; }

  Status draw(const Playable& game, const ImageView& image) override {
    Image line(8, 1, PixelFormat::rgb);
    for (int x = 0; x < 8; ++x)
      line.view().at(x, 0)[static_cast<float>(x) == game.state()[0] ? 0 : 2] = 255;
    return draw_fitted(line, image);
  }
};

}  // namespace neuralengine::testing
