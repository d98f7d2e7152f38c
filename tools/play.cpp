// `neuralengine play`: a window, which opens once the options have been played.
#include "commands.hpp"

#ifdef NEURALENGINE_HAS_PLAYER
#include <csignal>
#endif

namespace neuralengine::tools {

#ifdef NEURALENGINE_HAS_PLAYER

Status play_window(const Cartridge& cartridge, const PlayOptions& play_options,
                   const WindowOptions& options) {
  const Size size = options.frame.size.value_or(Size{});
  if (Status fits = check_image_size(size.width, size.height); options.frame.size && !fits)
    return fits;
  if (Status status = check_outputs(play_options); !status) return status;
  if (std::error_code absent; std::filesystem::is_regular_file(options.directory, absent))
    return detail::fail("--dir: ", options.directory, " is a file");
  Engine engine(cartridge);
  PlayOptions before = play_options;
  before.replay = before.record = before.save = "";
  if (Status status = play(engine, before); !status) return status;
  if (Status status = hold_controls(engine, play_options); !status) return status;
  if (!play_options.replay.empty()) {
    if (const Result<std::uint64_t> ticks = start_replay(engine, play_options.replay); !ticks)
      return ticks.error();
  }
  Status printed;
  PlayerOptions player = {.width = static_cast<int>(size.width),
                          .height = static_cast<int>(size.height),
                          .threads = options.frame.threads,
                          .inspect = options.inspect,
                          .watch = options.watch ? play_options.target : "",
                          .record = play_options.record,
                          .directory = options.directory,
                          .replays = options.replays,
                          .hooks = options.hooks,
                          .looks = options.looks};
  if (options.trace) {
    player.hooks.on_tick = [&](Engine& playing) {
      if (options.hooks.on_tick && !options.hooks.on_tick(playing)) return false;
      printed = print_state(playing);
      return printed && std::fflush(stdout) == 0;
    };
  }
#ifdef SIGHUP
  std::signal(SIGHUP, [](int) { std::raise(SIGTERM); });  // which SDL takes as closing the window
#endif
  const std::uint64_t before_window = engine.tick();
  const Status played = play_in_window(engine, player);
  // A recording that could not be written must not cost the save.
  if (!play_options.save.empty() && (played || engine.tick() != before_window)) {
    const auto save = [&] { return write_file(play_options.save, engine.save(), save_file); };
    if (Status status = uninterrupted(save); !status) return status;
  }
  return played ? printed : played;
}

#else

Status play_window(const Cartridge&, const PlayOptions&, const WindowOptions&) {
  return Error{missing_part("play", "SDL2 and Dear ImGui (libsdl2-dev, libimgui-dev)").message +
               ". `render` and `export --to html` need no display"};
}

#endif

}  // namespace neuralengine::tools
