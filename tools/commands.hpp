// The subcommands, a file each. Each adds itself to the command line, with options of its own, and
// calls a library. Results go to standard output and notes to standard error.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "neuralengine/host/options.hpp"

namespace neuralengine::tools {

void add_new(CLI::App& app);
void add_scene(CLI::App& app);
void add_play(CLI::App& app);
void add_run(CLI::App& app);
void add_render(CLI::App& app);
void add_export(CLI::App& app);
void add_import(CLI::App& app);
void add_gallery(CLI::App& app);
void add_info(CLI::App& app);
void add_bench(CLI::App& app);
void add_check(CLI::App& app);
void add_solve(CLI::App& app);
void add_prove(CLI::App& app);
void add_rollout(CLI::App& app);

/// What the check shows, a line for each network.
std::string check_text(const Cartridge& cartridge, std::string_view indent = "");

/// A subcommand whose first argument is a game.
inline CLI::App& add_on_target(CLI::App& app, const char* name, const char* help,
                               std::string& target) {
  CLI::App& command = *app.add_subcommand(name, help);
  host::add_path(command, "TARGET", target, "A .cart, a cartridge.json, or one network as JSON")
      ->required();
  return command;
}

/// Opens the play's target, and gives it to `work` unless an output would replace an input.
inline Status with_target(const host::PlayOptions& play, std::vector<host::NamedFile> outputs,
                          const std::function<Status(const Cartridge&)>& work) {
  const Result<Cartridge> cartridge =
      open_cartridge(play.target, [&](const std::filesystem::path& part) {
        outputs.push_back({part.string(), "a part of the target"});
      });
  host::refuse_overwrites(play, std::move(outputs));
  return cartridge ? work(*cartridge) : cartridge.error();
}

/// Writes a file that Ctrl-C does not cut in half, and says so.
inline Status write_output(const std::string& output, const host::Observer& write) {
  Status status = uninterrupted(write);
  if (status) std::fprintf(stderr, "Wrote %s\n", output.c_str());
  return status;
}

/// Nothing, if the path is empty.
inline Status write_replay(const Replay& replay, const std::string& path) {
  return path.empty() ? Status() : write_output(path, [&] { return save_replay(replay, path); });
}

/// The state that --load and --set give.
inline Result<std::vector<float>> starting_state(const Cartridge& cartridge,
                                                 const host::PlayOptions& start) {
  Engine engine(cartridge);
  if (const Status status = host::play(engine, start); !status) return status.error();
  return std::vector(engine.state().begin(), engine.state().end());
}

inline CLI::Option* add_expression(CLI::App& command, const char* name, std::string& text,
                                   const char* help) {
  return command.add_option(name, text, help)
      ->type_name("EXPR")
      ->check([](const std::string& given) { return given.empty() ? "it is empty" : ""; });
}

inline Error missing_onnx() {
  return host::missing_part("ONNX", "its schema and protobuf (libonnx-dev, libprotobuf-dev)");
}

/// With no character that a terminal would act on.
inline std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '?');
  return text;
}

}  // namespace neuralengine::tools
