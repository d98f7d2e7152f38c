#include "neuralengine/host/window.hpp"

#include <csignal>

#include "host/play_steps.hpp"
#include "neuralengine/host/output.hpp"

namespace neuralengine::host {

#ifdef NEURALENGINE_HAS_PLAYER

namespace {

/// All that comes before and after the window.
class Sitting {
 public:
  Sitting(Playable& game, const PlayOptions& play_options, const WindowSettings& settings)
      : game_(game), play_options_(play_options), settings_(settings) {}

  /// WindowOptions or PlayerOptions, without their hooks.
  template <class Options>
  [[nodiscard]] Options options() const {
    const Size size = settings_.frame.size.value_or(Size{});
    return {.width = static_cast<int>(size.width),
            .height = static_cast<int>(size.height),
            .inspect = settings_.inspect,
            .record = play_options_.record,
            .directory = settings_.directory,
            .muted = settings_.muted,
            .saved_state = saved_state_options()};
  }

  /// Returns whether to go on.
  bool after_tick() {
    if (play_options_.after_tick) observed_ = play_options_.after_tick();
    if (observed_ && settings_.trace) observed_ = print_state(game_, is_shown_);
    if (game_.tick() == play_options_.until) game_.set_paused(true);
    return observed_ && (!settings_.trace || std::fflush(stdout) == 0);
  }

  Status run(const Observer& open_window) {
    if (Status status = prepare(); !status) return status;
#ifdef SIGHUP
    std::signal(SIGHUP, [](int) { std::raise(SIGTERM); });  // which SDL takes as closing the window
#endif
    const std::uint64_t before_window = game_.tick();
    const Status played = open_window();
    // A recording that could not be written must not cost the save.
    if (!play_options_.save.empty() && (played || game_.tick() != before_window)) {
      const auto save = [&] { return write_file(play_options_.save, game_.save(), save_file); };
      if (Status status = uninterrupted(save); !status) return status;
    }
    return played ? observed_ : played;
  }

 private:
  /// What the options give comes before what is stored, and a game that they edit sets no record.
  [[nodiscard]] SavedStateOptions saved_state_options() const {
    const GameDeclaration& declared = game_.declaration();
    const Result<Settings> settings = settings_of(declared, play_options_);
    const auto is_saved = [&](const GivenState& given) {
      return std::ranges::count(declared.manifest().saved,
                                declared.stored()[given.state.index].name) > 0;
    };
    const std::vector<GivenState> given = settings ? settings->state : std::vector<GivenState>();
    return {.file = settings_.saved_state,
            .resume = play_options_.load.empty() && std::ranges::none_of(given, is_saved),
            .store = given.empty()};
  }

  Status prepare() {
    const Result<NameFilter> filter = filter_of(game_.declaration(), settings_.only);
    if (!filter) return filter.error();
    is_shown_ = *filter;
    if (const std::optional<Size>& size = settings_.frame.size) {
      if (Status fits = check_image_size(size->width, size->height); !fits) return fits;
    }
    if (Status status = check_outputs(play_options_); !status) return status;
    if (std::error_code absent; std::filesystem::is_regular_file(settings_.directory, absent))
      return make_error(ErrorCode::file, "--dir: ", settings_.directory, " is a file");
    PlayOptions before = play_options_;
    before.replay = before.record = before.save = "";
    if (!has_ticks(before)) before.until.reset();
    Status status = play(game_, before);
    if (status) status = hold_controls(game_, play_options_);
    if (status && !play_options_.replay.empty())
      status = start_replay(game_, play_options_).status();
    if (game_.tick() == play_options_.until) game_.set_paused(true);
    return status;
  }

  Playable& game_;
  const PlayOptions& play_options_;
  const WindowSettings& settings_;
  NameFilter is_shown_;
  Status observed_;
};

}  // namespace

Status play_window(Playable& game, FrameSource& frames, const PlayOptions& play_options,
                   const WindowSettings& settings, const WindowHooks& hooks) {
  Sitting sitting(game, play_options, settings);
  auto options = sitting.options<WindowOptions>();
  options.hooks = hooks;
  options.hooks.on_tick = [&] {
    return (!hooks.on_tick || hooks.on_tick()) && sitting.after_tick();
  };
  return sitting.run([&] { return play_in_window(game, frames, options); });
}

Status play_window(const Cartridge& cartridge, const PlayOptions& play_options,
                   const WindowSettings& settings, const PlayerHooks& hooks,
                   const std::vector<Cartridge>& looks) {
  Engine engine(cartridge, {.compiler = best_compiler()});
  Sitting sitting(engine, play_options, settings);
  auto options = sitting.options<PlayerOptions>();
  options.threads = settings.frame.threads;
  options.watch = settings.watch ? play_options.target : "";
  options.looks = looks;
  options.hooks = hooks;
  options.hooks.on_tick = [&](Engine& playing) {
    return (!hooks.on_tick || hooks.on_tick(playing)) && sitting.after_tick();
  };
  return sitting.run([&] { return play_in_window(engine, options); });
}

#else

namespace {

Error no_player() {
  Error error = missing_part("play", "SDL2 and Dear ImGui (libsdl2-dev, libimgui-dev)");
  error.message += ". `render` and `export --to html` need no display";
  return error;
}

}  // namespace

Status play_window(Playable&, FrameSource&, const PlayOptions&, const WindowSettings&,
                   const WindowHooks&) {
  return no_player();
}

Status play_window(const Cartridge&, const PlayOptions&, const WindowSettings&, const PlayerHooks&,
                   const std::vector<Cartridge>&) {
  return no_player();
}

#endif

}  // namespace neuralengine::host
