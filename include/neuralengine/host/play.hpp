// Scripted play: from a start, through a replay or an inputs file, to a save and a recording.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"

/// What a program does with a game.
namespace neuralengine::host {

/// Is told that something has happened, and stops the work if it fails.
using Observer = std::function<Status()>;

/// The command's PLAY options. They apply in this order, and one that is empty does nothing.
struct PlayOptions {
  std::string target = {};            ///< The game's file or name, for messages.
  std::string load = {};              ///< A save to start from.
  std::vector<std::string> set = {};  ///< Starting state, `debug` or `paused`, as "name=value".
  std::string replay = {};            ///< A recording to play.
  std::string opening = {};  ///< The text of an inputs file, to which `hold` does not apply.
  std::vector<std::string> hold =
      {};                    ///< Controls to hold from here on, as "left" or "paddle=120".
  std::string inputs = {};   ///< An inputs file.
  std::string script = {};   ///< The text of an inputs file, played if `inputs` is empty.
  std::uint64_t ticks = 0;   ///< So many more ticks.
  std::string record = {};   ///< Where to write a recording of it all.
  std::string save = {};     ///< Where to write a save of the final state.
  Observer after_tick = {};  ///< Runs after every tick, before any frame of it is drawn.
  /// The play stops when the count of ticks reaches this. With no other play, it runs until then.
  std::optional<std::uint64_t> until = {};
  bool by_name = false;  ///< `load` takes what fits from any save, and says what it leaves.
  /// `replay` goes on under changed rules or state, and says where it differs.
  bool play_on = false;
};

/// For a caller that writes something of its own as the play goes, or at its end.
struct PlayHooks {
  /// Once the start is set and every file is read.
  std::function<Status(std::uint64_t planned_ticks)> on_start = [](auto) { return Status(); };
  /// After every tick.
  Observer on_tick = [] { return Status(); };
  /// May add files, which are written together with the save and the recording.
  std::function<Status(std::vector<FileContent>&)> on_end = [](auto&) { return Status(); };
};

/// Every file is read, and every output checked, before the first tick.
Status play(Playable& game, const PlayOptions& options, const PlayHooks& hooks = {});

/// jit_compiler() if neuralengine::jit was built, and otherwise the default, which compiles
/// nothing.
RulesCompiler best_compiler();

}  // namespace neuralengine::host
