// Recorded games of the scripted thrower, and their .npy file.
#pragma once

#include <neuralengine/learning/matrix.hpp>
#include <neuralengine/model/result.hpp>
#include <vector>

#include "table.hpp"

namespace learned_pong {

/// The state that it leads to is the next step's. The last step of a game has no action.
struct Step {
  State state;
  Action action = {};
  Events events = {};
};
using Game = std::vector<Step>;
using Games = std::vector<Game>;

/// Held-out games come from a stream that no seed of `record_games` gives.
Games record_games(int count, std::uint64_t seed);
Games held_out_games(int count);

/// A row for each step: the game's number, the 21 values, the 5 buttons and the 7 events.
neuralengine::learning::Matrix rows_of(const Games& games);
neuralengine::Result<Games> games_of(const neuralengine::learning::Matrix& rows);

}  // namespace learned_pong
