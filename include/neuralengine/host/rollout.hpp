// Plays many worlds, and writes them as .npy shards. docs/research.md describes the files.
#pragma once

#include <string>
#include <vector>

#include "neuralengine/host/frames.hpp"
#include "neuralengine/recorder.hpp"

namespace neuralengine::host {

/// The options of `neuralengine rollout`.
struct RolloutOptions {
  std::string directory = {};          ///< It is made if need be, and must hold no other rollout.
  RecordingPlan plan = {};             ///< Who plays, and for how long.
  std::vector<std::string> vary = {};  ///< States that start at a random value in each world.
  FrameOptions frame = {};             ///< Frames are written only if it has a size.
};

/// Worlds start where the task's seeds put them, unless `start` or `vary` asks for anything else.
/// It tells standard error how far it has come. Ctrl-C waits until no file is half written.
Status rollout(const Cartridge& cartridge, const PlayOptions& start, const RolloutOptions& options);

}  // namespace neuralengine::host
