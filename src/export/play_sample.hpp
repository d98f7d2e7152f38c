// What a seeded sample of play shows of a game that rests between presses.
//
// A move is one tick with a button down, and then ticks with none, until one changes no state.
// The sample only sizes a page: the page itself checks every move that is played on it.
#pragma once

#include <span>
#include <vector>

#include "neuralengine/tile_screen.hpp"

namespace neuralengine::detail {

struct PlaySample {
  std::vector<float> start;       // the state in which a new game comes to rest
  std::size_t usual_ticks = 0;    // of a move, the median, with the tick that changes nothing
  std::size_t longest_ticks = 0;  // likewise
  std::vector<double> peaks;      // the most that each neuron of the rules reached
};

/// Fails, and says what keeps changing, if the game does not rest. It starts again at an ending of
/// the screen, which may be null.
Result<PlaySample> sample_play(const Cartridge& cartridge, std::span<const ControlHandle> buttons,
                               const TileScreen* screen);

/// The outputs of the screen's network for a state of the game, which the screen must fit.
std::vector<float> shown_at(const TileScreen& screen, const GameDeclaration& game,
                            std::span<const float> state);

/// Whether those outputs show an ending.
bool shows_ending(const TileScreen& screen, std::span<const float> shown);

}  // namespace neuralengine::detail
