// The command lines. Each returns its exit status: 1 for a failure, 2 for wrong usage.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "neuralengine/model/file.hpp"

namespace neuralengine::tools {

struct PlayOptions;
struct WindowOptions;

/// The `neuralengine` command.
int command_main(int argc, const char* const* argv);

/// Lets an example have options without compiling CLI11 again.
struct Option {
  struct Path {
    std::string* value;
    const char* kind = "FILE";
    const FileKind* written = nullptr;  // If given, the path is checked before the work starts.
  };
  struct Count {
    std::uint64_t* value;
    std::uint64_t least = 0;
    std::uint64_t most = UINT64_MAX;
  };
  struct Choice {
    std::string* value;
    std::vector<std::string> among;
  };

  std::string name;  // such as "-o,--output"
  std::string help;
  std::variant<bool*, Path, Count, Choice, std::vector<std::string>*> value;
};

struct GameExtras {
  std::string name = {};                        // the cartridge's id, if empty
  std::vector<std::string> demo_settings = {};  // as for --set
  std::vector<Option> options = {};
  /// Runs once the options are read. Returns whether to play even with no -o or --play.
  std::function<Result<bool>(PlayOptions&, WindowOptions&)> prepare = {};
};

/// A game's own program: `render` or `play`, for an embedded cartridge. Given no play, it draws the
/// end of `demo`, which is in the form of an inputs file.
int game_main(int argc, const char* const* argv, ByteView cartridge, const std::string& demo,
              const GameExtras& extras = {});

struct Subcommand {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<Status()> action;  // An exception from it is a failure too.
};

int program_main(int argc, const char* const* argv, const std::string& name,
                 const std::string& about, const std::vector<Subcommand>& subcommands);

}  // namespace neuralengine::tools
