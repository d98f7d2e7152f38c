// `neuralengine run`: plays, and prints the state as a line of JSON.
#include "commands.hpp"

namespace neuralengine::tools {
namespace {

struct RunCommand {
  host::PlayOptions play;
  bool trace = false;
  std::vector<std::string> only;

  Status operator()(const Cartridge& cartridge) const {
    const Result<NameFilter> is_shown = host::filter_of(cartridge, only);
    if (!is_shown) return is_shown.error();
    Engine engine(cartridge, {.compiler = host::best_compiler()});
    bool printed = false;
    host::PlayHooks hooks;
    if (trace) {
      hooks.on_tick = [&] {
        printed = true;
        return host::print_state(engine, *is_shown);
      };
    }
    const Status status = host::play(engine, play, hooks);
    return status && !printed ? host::print_state(engine, *is_shown) : status;
  }
};

}  // namespace

void add_run(CLI::App& app) {
  const auto run = std::make_shared<RunCommand>();
  CLI::App& command =
      add_on_target(app, "run", "Play, and print the state as JSON", run->play.target);
  host::add_play_options(command, run->play);
  command.add_flag("--trace", run->trace, "Print after every tick");
  host::add_only_option(command, run->only);
  host::on_run(command, [run] { return with_target(run->play, {}, *run); });
}

}  // namespace neuralengine::tools
