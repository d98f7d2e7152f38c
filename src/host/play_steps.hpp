// The steps of scripted play that the window and rollouts take on their own.
#pragma once

#include "neuralengine/host/play.hpp"

namespace neuralengine::host {

struct Settings {
  std::vector<GivenState> state;
  bool debug = false;
  bool paused = false;
};

/// What PlayOptions::set gives, in order.
Result<Settings> settings_of(const GameDeclaration& game, const PlayOptions& options);

/// That the save and the recording can be written, and that no two outputs are one file.
Status check_outputs(const PlayOptions& options);
Status check_apart(const std::string& output, const std::string& other);

/// Holds what PlayOptions::hold names, and nothing else.
Status hold_controls(Playable& game, const PlayOptions& options);

/// Whether any option but `until` asks for ticks.
bool has_ticks(const PlayOptions& options);

/// Returns its length in ticks.
Result<std::uint64_t> start_replay(Playable& game, const PlayOptions& options);

}  // namespace neuralengine::host
