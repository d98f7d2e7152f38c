// Draws the game into a texture, behind the interface. It needs the OpenGL context to be current.
#pragma once

#include <imgui.h>

#include <array>

#include "neuralengine/neuralengine.hpp"
#include "resolution.hpp"

namespace neuralengine::player {

class Screen {
 public:
  /// Pixel art is drawn at its own size, and enlarged by a whole number.
  Screen(FrameSource& frames, bool is_pixel_art, bool coarsens);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  /// Fills this much of the window, from its top left.
  void show(const Playable& game, ImVec2 size);

  /// The game as it is now, in every pixel that the display has for it.
  Result<Bytes> png(const Playable& game);

  [[nodiscard]] int divisor() const { return coarsens_ ? resolution_.divisor() : 1; }
  [[nodiscard]] std::string describe() const;

  /// Where a point of the window lies, as shares of the picture's logical width and height.
  [[nodiscard]] std::array<double, 2> shares_at(ImVec2 point) const;
  /// The x and y of that picture which the pixel at a point of the window samples.
  [[nodiscard]] std::optional<std::array<float, 2>> sample_at(const Network& picture,
                                                              ImVec2 point) const;

 private:
  /// Sets where the image lies, and returns its size.
  std::array<int, 2> lay_out(ImVec2 room);
  void draw(const Playable& game);

  FrameSource& frames_;
  bool is_pixel_art_;
  bool coarsens_;
  Image image_ = {1, 1};
  Resolution resolution_;
  ImVec2 corner_ = {0, 0};
  ImVec2 size_ = {1, 1};
  std::array<int, 2> full_size_ = {1, 1};
  double seconds_ = 0;
  unsigned texture_ = 0;
  std::optional<Status> drawn_;  // the outcome of the latest frame, if the image holds that
};

}  // namespace neuralengine::player
