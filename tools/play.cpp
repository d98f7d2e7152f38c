// `neuralengine play`: a window, which opens once the options have been played.
#include "commands.hpp"

#ifdef NEURALENGINE_HAS_PLAYER
#include "neuralengine/player.hpp"
#endif

namespace neuralengine::tools {

#ifdef NEURALENGINE_HAS_PLAYER

Status play_window(const Cartridge& cartridge, const PlayOptions& play_options,
                   const WindowOptions& options) {
  const Size size = options.frame.size.value_or(Size{});
  if (Status fits = check_image_size(size.width, size.height); options.frame.size && !fits)
    return fits;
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
                          .directory = options.directory};
  if (options.trace) {
    player.hooks.on_tick = [&](const Engine& playing) {
      printed = print_state(playing);
      return printed && std::fflush(stdout) == 0;
    };
  }
  if (Status status = play_in_window(engine, player); !status) return status;
  if (!play_options.save.empty()) {
    if (Status status = write_file(play_options.save, engine.save()); !status) return status;
  }
  return printed;
}

#else

Status play_window(const Cartridge&, const PlayOptions&, const WindowOptions&) {
  return Error{missing_part("play", "SDL2 and Dear ImGui (libsdl2-dev, libimgui-dev)").message +
               ". `render` and `export --to html` need no display"};
}

#endif

}  // namespace neuralengine::tools
