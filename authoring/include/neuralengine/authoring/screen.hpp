// Declares which state is a game's screen, so that it can be a page with no script. See
// docs/css.md.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "neuralengine/authoring/painter.hpp"

namespace neuralengine {
namespace detail {
struct ScreenDraft;
}

/// What ReLUBuilder::screen gives its block. There, a state reads as it is once a move is over.
class ScreenBuilder {
 public:
  /// Internal.
  explicit ScreenBuilder(std::shared_ptr<detail::ScreenDraft> draft) : draft_(std::move(draft)) {}

  /// Shows tiles[cell] for each cell, row by row, as Painter::grid does. The cells are whole
  /// numbers, and the colours constants. A screen has one grid.
  void grid(int columns, const std::vector<Signal>& cells, const std::vector<Sprite>& tiles,
            const Palette& palette, const Color& background = {}, Where where = Where::current());
  /// Shows a whole number, within 2^23 of 0, beside its label.
  void counter(const std::string& label, const Operand& value);
  /// Shows the text while the condition holds.
  void message(const std::string& text, const Condition& condition);
  /// The same, and the game is then over: no button is offered but its reset, if that is listed.
  void ending(const std::string& text, const Condition& condition);
  /// Names the buttons that are moves. Left unsaid, they are all the game's actions.
  void buttons(const std::vector<std::string>& names);

 private:
  std::shared_ptr<detail::ScreenDraft> draft_;
};

}  // namespace neuralengine
