// Plays many worlds, and writes them as .npy shards. docs/research.md describes the files.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "neuralengine/host/frames.hpp"

namespace neuralengine::host {

/// The options of `neuralengine rollout`.
struct RolloutOptions {
  std::string directory = {};     ///< It is made if need be, and must hold no other rollout.
  std::uint64_t worlds = 64;      ///< How many episodes.
  std::uint64_t ticks = 600;      ///< Of each.
  std::string policy = "random";  ///< "random" or "pilot"; with `choose`, any name for the index.
  /// A policy of your own. Before each tick it sets the controls of a group of the worlds, whose
  /// first has the number `first_world`. A group plays all its ticks before the next starts.
  std::function<void(Worlds& group, std::uint64_t first_world)> choose = {};
  std::uint64_t seed = 1;              ///< Of random play, and of `vary`.
  std::vector<std::string> vary = {};  ///< States that start at a random value in each world.
  FrameOptions frame = {};             ///< Frames are written only if it has a size.
  std::uint64_t shard_mebibytes = 64;  ///< About how much is in memory at a time.
};

/// Every world starts where `start` leaves the game. It tells standard error how far it has come.
/// Ctrl-C waits until no file is half written.
Status rollout(const Cartridge& cartridge, const PlayOptions& start, const RolloutOptions& options);

}  // namespace neuralengine::host
