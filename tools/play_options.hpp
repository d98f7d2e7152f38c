// The options that say how a game is played before it is printed, drawn or timed.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::tools {

/// They apply in this order.
struct PlayOptions {
  std::string target;  // the file of the game, for messages
  std::string load;
  std::vector<std::string> set;
  std::string replay;
  std::string opening;  // the text of an inputs file
  std::vector<std::string> hold;
  std::string inputs;
  std::string demo;  // the text of an inputs file, played if nothing else is asked for
  std::uint64_t ticks = 0;
  std::string record;
  std::string save;
};

using Observer = std::function<Status()>;

struct PlayHooks {
  std::function<Status(std::uint64_t planned_ticks)> on_start = [](auto) { return Status(); };
  Observer on_tick = [] { return Status(); };
  /// May add files, which are written together with the save and the recording.
  std::function<Status(std::vector<FileContent>&)> on_end = [](auto&) { return Status(); };
};

/// As check_writable, for an option that may not have been given.
Status check_output(const std::string& path, const FileKind& kind);
/// Of --save and --record.
Status check_outputs(const PlayOptions& options);

/// What --set gives the state, in order.
Result<std::vector<GivenState>> given_state(const Cartridge& cartridge, const PlayOptions& options);

/// Holds what --hold names, and nothing else.
Status hold_controls(Engine& engine, const PlayOptions& options);
/// Returns its length in ticks.
Result<std::uint64_t> start_replay(Engine& engine, const std::string& file);

/// Every file is read and checked before the first tick.
Status play(Engine& engine, const PlayOptions& options, const PlayHooks& hooks = {});

}  // namespace neuralengine::tools
