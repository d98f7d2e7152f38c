// The command's groups of options, for a program that has a command line of its own in CLI11.
// Include <CLI/CLI.hpp> yourself, in the version that the library was built with: the system's, or
// else the one that cmake/dependencies.cmake pins.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "neuralengine/host.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace neuralengine::host {

/// A whole number in decimal. CLI11's own conversion would take "010" as octal, and "-1" as huge.
CLI::Option* add_count(CLI::App& app, const std::string& name, std::uint64_t& value,
                       std::uint64_t least, std::uint64_t most, const std::string& help);
CLI::Option* add_count(CLI::App& app, const std::string& name, int& value, int least, int most,
                       const std::string& help);

/// A path. It refuses an empty one, which is most often a shell variable that was not set.
CLI::Option* add_path(CLI::App& app, const std::string& name, std::string& path,
                      const std::string& help);

/// --load, --by-name and --set.
void add_start_options(CLI::App& app, PlayOptions& play);
/// Those, and the rest of PLAY.
void add_play_options(CLI::App& app, PlayOptions& play);
/// --size and --threads.
void add_frame_options(CLI::App& app, FrameOptions& frame);
/// --backend.
void add_backend_option(CLI::App& app, FrameOptions& frame);
/// --size, --threads, --every and -o, which it returns.
CLI::Option* add_render_options(CLI::App& app, RenderOptions& render);
/// --only, which it returns.
CLI::Option* add_only_option(CLI::App& app, std::vector<std::string>& only);
/// --inspect, --trace, --only, --mute, --saved-state and --dir.
void add_window_options(CLI::App& app, WindowSettings& window);

/// A file that a command reads or writes.
struct NamedFile {
  std::string path;         ///< Empty if it was not given.
  std::string purpose;      ///< Such as "the target". Files of one purpose may be the same.
  bool is_written = false;  ///< Otherwise it is only read.
};

/// Throws CLI::ValidationError if a file that is written has another purpose too, among those of
/// the play and the `others`.
void refuse_overwrites(const PlayOptions& play, std::vector<NamedFile> others);

/// Makes `action` what the program or the subcommand does once its options are read.
void on_run(CLI::App& app, Observer action);

/// Reads the arguments, runs the action, and prints any error or exception. If the program has
/// subcommands, one is required. Returns the exit status: 1 for a failure, and 2 for wrong usage.
int run_command_line(CLI::App& app, int argc, const char* const* argv);

/// What game_main runs, for a program that adds options of its own.
class GameProgram {
 public:
  /// Names `app`, and gives it the options, which point into this.
  GameProgram(CLI::App& app, Cartridge cartridge, std::string demo, GameExtras extras = {});
  GameProgram(const GameProgram&) = delete;
  GameProgram& operator=(const GameProgram&) = delete;

  /// Once the options are read: whether they ask for no play, so that the demonstration runs.
  [[nodiscard]] bool shows_demo() const;
  /// Writes the frames, or opens the window.
  Status run();

  PlayOptions play;   ///< Yours to add to, before run().
  PlayerHooks hooks;  ///< For the window.

 private:
  CLI::App& app_;
  Cartridge cartridge_;
  std::string demo_;
  GameExtras extras_;
  RenderOptions frames_;
  WindowSettings window_;
  bool in_window_ = false;
};

}  // namespace neuralengine::host
