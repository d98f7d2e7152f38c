// `neuralengine play`: a window, which opens once the options have been played.
#include "commands.hpp"

namespace neuralengine::tools {
namespace {

struct PlayCommand {
  host::PlayOptions play;
  host::WindowSettings window;
  std::vector<std::string> look_files;

  Status operator()(const Cartridge& cartridge) const {
    std::vector<Cartridge> looks;
    for (const std::string& file : look_files) {
      const Result<Cartridge> look = open_cartridge(file);
      if (!look) return look.error();
      looks.push_back(*look);
    }
    return host::play_window(cartridge, play, window, {}, looks);
  }
};

}  // namespace

void add_play(CLI::App& app) {
  const auto play = std::make_shared<PlayCommand>();
  CLI::App& command = add_on_target(app, "play", "Play in a window", play->play.target);
  host::add_play_options(command, play->play);
  for (const char* name : {"--set", "--inputs", "--ticks", "--record"})
    command.get_option("--replay")->excludes(name);
  host::add_frame_options(command, play->window.frame);
  command.add_flag("--watch", play->window.watch, "Reload the cartridge whenever it changes");
  host::add_window_options(command, play->window);
  command
      .add_option("--look", play->look_files,
                  "The same game with another picture, for F4; repeatable")
      ->type_name("TARGET")
      ->allow_extra_args(false);
  host::on_run(command, [play] { return with_target(play->play, {}, *play); });
}

}  // namespace neuralengine::tools
