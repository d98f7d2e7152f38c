// The rules of a style sheet that play a game.
//
// The page is a chain of nested elements, the stages. A stage runs ticks if a checkbox before it is
// checked, which starts a move, or if its parent's last tick still changed the state. Any other
// stage only inherits, so the innermost has what the latest one found:
//
//   --status   0 at rest; 1 in the middle of a move; 2 if a number has left what the page can hold
//   --left     the moves that are left
//   --ended    1 if an ending shows
//   --shown0…  the outputs of the screen
//
// `--live` is 1 on each stage that has run, and is not inherited.
#pragma once

#include "export/css_circuit.hpp"
#include "export/play_sample.hpp"

namespace neuralengine::detail {

inline constexpr std::size_t css_moves = 200;
/// HTML parsers stop nesting at 512 levels.
inline constexpr std::size_t css_stages = 480;

/// A game that has passed every check. Its sample has moves.
struct CssGame {
  Cartridge cartridge;
  TileScreen screen;
  std::vector<ControlHandle> buttons;
  PlaySample sample;
  CssNetwork rules;
  CssNetwork view;  // the screen's network

  /// The name of the property that holds one of the screen's outputs.
  static std::string shown_name(std::size_t output) { return concat("--shown", output); }
  /// How it is held. Only a counter needs all its digits.
  [[nodiscard]] CssCoding shown_coding(std::size_t output) const;
};

std::string css_move_rules(const CssGame& game);

}  // namespace neuralengine::detail
