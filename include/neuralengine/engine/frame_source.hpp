// Something that draws a frame of a running game. The window, PNGs and GIFs take any.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "neuralengine/engine/playable.hpp"
#include "neuralengine/render/renderer.hpp"

namespace neuralengine {

/// Derive from it to show a game in your own way. draw_fitted() suits a picture of a fixed size.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// The width and the height that it is meant for; both 0 if there is nothing to draw.
  [[nodiscard]] virtual std::array<float, 2> logical_size() const = 0;
  /// Fills the whole image, whatever its size and format, with the game as it is now.
  virtual Status draw(const Playable& game, const ImageView& image) = 0;
  /// The same pixels, for an image that still holds this source's latest frame, untouched. It may
  /// write only what changes.
  virtual Status redraw(const Playable& game, const ImageView& image) { return draw(game, image); }
  /// Whether a frame now could differ from the latest. The window asks before each.
  virtual bool changed(const Playable& /*game*/) { return true; }
};

/// Draws with a cartridge's picture. The game must have the cartridge's states, but not its rules.
class PictureSource : public FrameSource {
 public:
  /// With a Renderer of its own.
  explicit PictureSource(const Cartridge& cartridge, const RendererOptions& options = {})
      : cartridge_(cartridge), renderer_(cartridge, options), view_(cartridge.bindings().size()) {}

  /// The picture's own, or 0 for a cartridge that has none.
  [[nodiscard]] std::array<float, 2> logical_size() const override {
    const Network* picture = cartridge_.picture();
    return picture != nullptr ? picture->spec().logical_size : std::array{0.0F, 0.0F};
  }

  /// It allocates nothing.
  Status draw(const Playable& game, const ImageView& image) override {
    return look_at(game) ? render(view_, image, false) : other_states(game);
  }
  /// With Renderer::redraw.
  Status redraw(const Playable& game, const ImageView& image) override {
    return look_at(game) ? render(view_, image, true) : other_states(game);
  }

  /// False while all that the picture reads is as it was.
  bool changed(const Playable& game) override { return !look_at(game) || renderer_.changed(view_); }

 protected:
  /// As Renderer::render or redraw. Override it to draw the same inputs with another back end.
  virtual Status render(std::span<const float> inputs, const ImageView& image, bool is_redraw) {
    return is_redraw ? renderer_.redraw(inputs, image) : renderer_.render(inputs, image);
  }

 private:
  [[nodiscard]] Error other_states(const Playable& game) const {
    return make_error(ErrorCode::mismatch, strings::quote(game.declaration().manifest().id),
                      " has other states than ", strings::quote(cartridge_.manifest().id),
                      ", whose picture this is");
  }

  bool look_at(const Playable& game) {
    if (game.declaration().states().data() != fitting_.states().data()) {
      if (!std::ranges::equal(game.declaration().states(), cartridge_.states(), {}, &Input::name,
                              &Input::name))
        return false;
      fitting_ = game.declaration();
    }
    const std::span<const float> state = game.state();
    cartridge_.fill_view(
        view_, [state](std::size_t i) { return state[i]; }, game.debug(), game.paused());
    return true;
  }

  Cartridge cartridge_;
  GameDeclaration fitting_ = cartridge_;  // the latest that was found to have its states
  Renderer renderer_;
  std::vector<float> view_;
};

}  // namespace neuralengine
