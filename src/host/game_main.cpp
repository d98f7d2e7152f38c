#include "neuralengine/host/game_main.hpp"

#include <CLI/CLI.hpp>

#include "neuralengine/host/options.hpp"

namespace neuralengine::host {

GameProgram::GameProgram(CLI::App& app, Cartridge cartridge, std::string demo, GameExtras extras)
    : app_(app),
      cartridge_(std::move(cartridge)),
      demo_(std::move(demo)),
      extras_(std::move(extras)) {
  const Manifest& manifest = cartridge_.manifest();
  app.name(extras_.name.empty() ? manifest.id : extras_.name);
  app.description("Plays " + manifest.title + " and writes a frame of it.");
  frames_.output = app.get_name() + ".png";
  add_play_options(app, play);
  add_render_options(app, frames_);
  add_backend_option(app, frames_.frame);
  app.add_flag("--play", in_window_, "Play in a window, and write no frame")
      ->excludes("--output", "--every", "--backend");
  add_window_options(app, window_);
  for (const char* option : {"--inspect", "--trace", "--mute", "--saved-state", "--dir"})
    app.get_option(option)->needs("--play");
}

bool GameProgram::shows_demo() const {
  return std::ranges::none_of(std::array{"--load", "--set", "--replay", "--hold", "--inputs",
                                         "--ticks", "--until", "--play"},
                              [this](const char* option) { return app_.count(option) > 0; });
}

Status GameProgram::run() {
  refuse_overwrites(play, {{in_window_ ? "" : frames_.output, "the output", true}});
  play.target = cartridge_.manifest().title;
  if (shows_demo()) {
    play.script = demo_;
    play.set = extras_.demo_settings;
  }
  if (!in_window_) return render(cartridge_, play, frames_);
  std::vector<Cartridge> looks;
  for (const ByteView bytes : extras_.looks) {
    const Result<Cartridge> look = load_cartridge(bytes).within("a look");
    if (!look) return look.error();
    looks.push_back(*look);
  }
  window_.frame = frames_.frame;
  return play_window(cartridge_, play, window_, hooks, looks);
}

int game_main(int argc, const char* const* argv, ByteView cartridge, const std::string& demo,
              const GameExtras& extras) {
  report_uncaught_exceptions();
  const Result<Cartridge> game = load_cartridge(cartridge);
  if (!game) {
    std::fprintf(stderr, "The program's own cartridge: %s\n", game.message().c_str());
    return 1;
  }
  CLI::App app;
  GameProgram program(app, *game, demo, extras);
  on_run(app, [&] { return program.run(); });
  return run_command_line(app, argc, argv);
}

}  // namespace neuralengine::host
