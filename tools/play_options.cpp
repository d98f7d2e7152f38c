#include "play_options.hpp"

#include <algorithm>

#include "neuralengine/inputs_file.hpp"
#include "neuralengine/program.hpp"

namespace neuralengine::tools {
namespace {

Result<std::vector<HeldControl>> held_by(const PlayOptions& options, const Cartridge& cartridge) {
  std::string names;
  for (const std::string& text : options.hold) names += text + ",";
  return parse_held(names, cartridge).within("--hold");
}

// A loaded save has held controls too, but here the options alone say what is held.
void hold_only(Engine& engine, std::span<const HeldControl> controls) {
  for (std::uint32_t i = 0; i < engine.cartridge().controls().size(); ++i)
    engine.release(ControlHandle{i});
  for (const HeldControl& held : controls) engine.hold(held.control, held.value);
}

struct Settings {
  std::vector<GivenState> state;
  bool debug = false;
  bool paused = false;
};

Result<Settings> settings_of(const Cartridge& cartridge, const PlayOptions& options) {
  std::vector<Input> settable(cartridge.states().begin(), cartridge.states().end());
  for (const Binding& binding : cartridge.bindings()) {
    if (binding.source == Binding::Source::debug) settable.push_back({"debug", 0, 1, 1, 0});
    if (binding.source == Binding::Source::paused) settable.push_back({"paused", 0, 1, 1, 0});
  }
  Settings settings;
  for (const std::string& text : options.set) {
    const Result<Setting> setting = parse_setting(text, "state", settable);
    if (!setting) return setting.error().within("--set");
    if (setting->index < cartridge.states().size()) {
      settings.state.push_back({{static_cast<std::uint32_t>(setting->index)}, setting->value});
    } else {
      (settable[setting->index].name == "debug" ? settings.debug : settings.paused) =
          setting->value == 1;
    }
  }
  return settings;
}

class Player {
 public:
  Player(Engine& engine, const PlayOptions& options, const PlayHooks& hooks)
      : engine_(engine), cartridge_(engine.cartridge()), options_(options), hooks_(hooks) {}

  Status run() {
    if (Status status = check_outputs(options_); !status) return status;
    for (const auto stage : {&Player::load, &Player::replay, &Player::set, &Player::plan,
                             &Player::run_ticks, &Player::write}) {
      if (Status status = (this->*stage)(); !status) return status;
    }
    return {};
  }

 private:
  Status load() {
    if (options_.load.empty()) return {};
    return detail::decode_file(options_.load, [&](ByteView save) { return engine_.restore(save); });
  }

  Status replay() {
    if (options_.replay.empty()) return {};
    const Result<std::uint64_t> ticks = start_replay(engine_, options_.replay);
    if (!ticks) return ticks.error();
    replay_ticks_ = *ticks;
    return {};
  }

  Status set() {
    const Result<Settings> settings = settings_of(cartridge_, options_);
    if (!settings) return settings.error();
    engine_.set_debug(settings->debug);
    shown_paused_ = settings->paused;
    if (settings->state.empty()) return {};
    if (!options_.replay.empty()) return Error{"--set: a replay brings its own starting state"};
    if (!options_.load.empty()) {
      for (const auto [state, value] : settings->state) engine_.set_state(state, value);
      return {};
    }
    const std::vector<float> start = *NewGame(cartridge_).start(settings->state);
    for (std::uint32_t i = 0; i < start.size(); ++i) engine_.set_state(StateHandle{i}, start[i]);
    return {};
  }

  Status plan() {
    const Result<std::vector<HeldControl>> held = held_by(options_, cartridge_);
    if (!held) return held.error();
    Result<std::vector<Stretch>> opening = parse_inputs(options_.opening, cartridge_);
    if (!opening) return opening.error();
    Result<std::vector<Stretch>> stretches = options_.inputs.empty()
                                                 ? parse_inputs(options_.demo, cartridge_)
                                                 : load_inputs(options_.inputs, cartridge_);
    if (!stretches) return stretches.error();
    stretches->push_back({options_.ticks, {}});
    stretches_ = *std::move(opening);
    for (Stretch& stretch : *stretches) {
      stretch.held.insert(stretch.held.begin(), held->begin(), held->end());
      stretches_.push_back(std::move(stretch));
    }
    total_ticks_ = replay_ticks_;
    for (const Stretch& stretch : stretches_)
      total_ticks_ += std::min(stretch.ticks, UINT64_MAX - total_ticks_);
    if (options_.record.empty()) return {};
    return engine_.start_recording(total_ticks_).within(options_.record);
  }

  Status run_ticks() {
    engine_.set_paused(shown_paused_);
    if (Status status = hooks_.on_start(total_ticks_); !status) return status;
    if (Status status = step(replay_ticks_, options_.replay); !status) return status;
    for (const Stretch& stretch : stretches_) {
      if (stretch.ticks == 0) continue;
      hold_only(engine_, stretch.held);
      if (Status status = step(stretch.ticks, options_.target); !status) return status;
    }
    return {};
  }

  Status step(std::uint64_t ticks, const std::string& blamed_file) {
    for (; ticks > 0; --ticks) {
      if (const Status status = engine_.step(); !status) return status.error().within(blamed_file);
      engine_.set_paused(shown_paused_);  // The end of a replay pauses.
      if (Status status = hooks_.on_tick(); !status) return status;
      if (Status status = HeldSignals::check(); !status) return status;
    }
    return {};
  }

  Status write() {
    const Bytes save = engine_.save();
    const Bytes replay =
        options_.record.empty() ? Bytes() : encode_replay(*engine_.stop_recording());
    std::vector<FileContent> files;
    if (Status status = hooks_.on_end(files); !status) return status;
    if (!options_.save.empty()) files.push_back({options_.save, save, save_file});
    if (!options_.record.empty()) files.push_back({options_.record, replay, replay_file});
    return uninterrupted([&] { return write_files(files); });
  }

  Engine& engine_;
  const Cartridge& cartridge_;
  const PlayOptions& options_;
  const PlayHooks& hooks_;
  std::uint64_t replay_ticks_ = 0;
  std::uint64_t total_ticks_ = 0;
  std::vector<Stretch> stretches_;
  bool shown_paused_ = false;
};

}  // namespace

Status check_output(const std::string& path, const FileKind& kind) {
  return path.empty() ? Status() : uninterrupted([&] { return check_writable(path, kind); });
}

Status check_outputs(const PlayOptions& options) {
  const Status status = check_output(options.save, save_file);
  return status ? check_output(options.record, replay_file) : status;
}

Result<std::vector<GivenState>> given_state(const Cartridge& cartridge,
                                            const PlayOptions& options) {
  const Result<Settings> settings = settings_of(cartridge, options);
  return settings ? Result(settings->state) : settings.error();
}

Status hold_controls(Engine& engine, const PlayOptions& options) {
  const Result<std::vector<HeldControl>> held = held_by(options, engine.cartridge());
  if (!held) return held.error();
  hold_only(engine, *held);
  return {};
}

Result<std::uint64_t> start_replay(Engine& engine, const std::string& file) {
  const Result<Replay> replay = load_replay(file);
  if (!replay) return replay.error();
  if (const Status status = engine.play(*replay); !status) return status.error().within(file);
  return replay->ticks();
}

Status play(Engine& engine, const PlayOptions& options, const PlayHooks& hooks) {
  return Player(engine, options, hooks).run();
}

}  // namespace neuralengine::tools
