#include "neuralengine/host/play.hpp"

#include <algorithm>

#include "host/play_steps.hpp"
#include "neuralengine/host/output.hpp"
#include "neuralengine/inputs_file.hpp"

#ifdef NEURALENGINE_HAS_JIT
#include "neuralengine/jit.hpp"
#endif

namespace neuralengine::host {
namespace {

Result<std::vector<HeldControl>> held_by(const PlayOptions& options, const GameDeclaration& game) {
  std::string names;
  for (const std::string& text : options.hold) names += text + ",";
  return parse_held(names, game).within("--hold");
}

// A loaded save has held controls too, but here the options alone say what is held.
void hold_only(Playable& game, std::span<const HeldControl> controls) {
  for (std::uint32_t i = 0; i < game.declaration().controls().size(); ++i)
    game.release(ControlHandle{i});
  for (const HeldControl& held : controls) game.hold(held.control, held.value);
}

void note(const std::string& file, const std::string& words) {
  std::fprintf(stderr, "%s: %s\n", file.c_str(), words.c_str());
}

/// Tells standard error what was left out.
Status told(const Result<RestoreReport>& report, const std::string& file) {
  if (!report) return report.error();
  for (const std::string& skipped : report->skipped) note(file, skipped);
  return {};
}

Status with_hint(const Status& status, const char* hint) {
  Error error = status.error();
  if (error.code != ErrorCode::mismatch && error.code != ErrorCode::unknown_name) return status;
  error.message += strings::concat(". ", hint);
  return error;
}

constexpr const char* play_on_hint = "--play-on plays it all the same";

class ScriptedPlay {
 public:
  ScriptedPlay(Playable& game, const PlayOptions& options, const PlayHooks& hooks)
      : game_(game), declared_(game.declaration()), options_(options), hooks_(hooks) {}

  Status run() {
    if (Status status = check_outputs(options_); !status) return status;
    for (const auto stage : {&ScriptedPlay::load, &ScriptedPlay::replay, &ScriptedPlay::set,
                             &ScriptedPlay::plan, &ScriptedPlay::run_ticks, &ScriptedPlay::write}) {
      if (Status status = (this->*stage)(); !status) return status;
    }
    return {};
  }

 private:
  Status load() {
    if (options_.load.empty()) return {};
    return decode_file(options_.load, [&](ByteView save) {
      return options_.by_name
                 ? told(game_.restore_by_name(save, RestoreFrom::any_game), options_.load)
                 : with_hint(game_.restore(save), "--by-name takes what fits");
    });
  }

  Status replay() {
    if (options_.replay.empty()) return {};
    const Result<std::uint64_t> ticks = start_replay(game_, options_);
    if (!ticks) return ticks.error();
    replay_ticks_ = *ticks;
    return {};
  }

  Status set() {
    const Result<Settings> settings = settings_of(declared_, options_);
    if (!settings) return settings.error();
    game_.set_debug(settings->debug);
    shown_paused_ = settings->paused;
    if (settings->state.empty()) return {};
    if (!options_.replay.empty())
      return Error{"--set: a replay brings its own starting state", ErrorCode::bad_call};
    if (options_.load.empty()) return game_.start_new_game(settings->state);
    for (const auto [state, value] : settings->state) game_.set_state(state, value);
    return {};
  }

  Status plan() {
    const Result<std::vector<HeldControl>> held = held_by(options_, declared_);
    if (!held) return held.error();
    Result<std::vector<Stretch>> opening = parse_inputs(options_.opening, declared_);
    if (!opening) return opening.error();
    Result<std::vector<Stretch>> stretches = options_.inputs.empty()
                                                 ? parse_inputs(options_.script, declared_)
                                                 : load_inputs(options_.inputs, declared_);
    if (!stretches) return stretches.error();
    stretches->push_back(
        {options_.until && !has_ticks(options_) ? UINT64_MAX : options_.ticks, {}});
    stretches_ = *std::move(opening);
    for (Stretch& stretch : *stretches) {
      stretch.held.insert(stretch.held.begin(), held->begin(), held->end());
      stretches_.push_back(std::move(stretch));
    }
    total_ticks_ = replay_ticks_;
    for (const Stretch& stretch : stretches_)
      total_ticks_ += std::min(stretch.ticks, UINT64_MAX - total_ticks_);
    if (options_.until) {
      if (*options_.until < game_.tick())
        return make_error(ErrorCode::bad_value, "--until: the play starts at tick ", game_.tick(),
                          ", after ", *options_.until);
      total_ticks_ = std::min(total_ticks_, *options_.until - game_.tick());
    }
    if (options_.record.empty()) return {};
    return game_.start_recording(total_ticks_).in_file(options_.record);
  }

  Status run_ticks() {
    game_.set_paused(shown_paused_);
    if (Status status = hooks_.on_start(total_ticks_); !status) return status;
    if (Status status = step(replay_ticks_, options_.replay); !status) return status;
    if (!game_.divergence() && !options_.replay.empty())
      note(options_.replay, game_.divergence().message());
    for (const Stretch& stretch : stretches_) {
      if (stretch.ticks == 0 || game_.tick() == options_.until) continue;
      hold_only(game_, stretch.held);
      if (Status status = step(stretch.ticks, options_.target); !status) return status;
    }
    return {};
  }

  Status step(std::uint64_t ticks, const std::string& blamed_file) {
    for (; ticks > 0 && game_.tick() != options_.until; --ticks) {
      const Status stepped = game_.step();
      if (!stepped && stepped.error().code != ErrorCode::mismatch)
        return stepped.in_file(blamed_file);
      game_.set_paused(shown_paused_);  // The end of a replay pauses.
      if (Status status = options_.after_tick ? options_.after_tick() : Status(); !status)
        return status;
      if (Status status = hooks_.on_tick(); !status) return status;
      // The tick in which a replay differs has run, and is worth seeing.
      if (!stepped) return with_hint(stepped, play_on_hint).in_file(blamed_file);
      if (Status status = HeldSignals::check(); !status) return status;
    }
    return {};
  }

  Status write() {
    const Bytes save = game_.save();
    const Bytes replay = options_.record.empty() ? Bytes() : encode_replay(*game_.stop_recording());
    std::vector<FileContent> files;
    if (Status status = hooks_.on_end(files); !status) return status;
    if (!options_.save.empty()) files.push_back({options_.save, save, save_file});
    if (!options_.record.empty()) files.push_back({options_.record, replay, replay_file});
    return uninterrupted([&] { return write_files(files); });
  }

  Playable& game_;
  const GameDeclaration& declared_;
  const PlayOptions& options_;
  const PlayHooks& hooks_;
  std::uint64_t replay_ticks_ = 0;
  std::uint64_t total_ticks_ = 0;
  std::vector<Stretch> stretches_;
  bool shown_paused_ = false;
};

}  // namespace

Result<Settings> settings_of(const GameDeclaration& game, const PlayOptions& options) {
  std::vector<Input> settable(game.stored().begin(), game.stored().end());
  for (const char* flag : {"debug", "paused"}) {
    if (!game.has_state(flag)) settable.push_back({flag, 0, 1, 1, 0});
  }
  Settings settings;
  for (const std::string& text : options.set) {
    const Result<Setting> setting = parse_setting(text, "state", settable);
    if (!setting) return setting.error().within("--set");
    if (setting->index < game.stored().size()) {
      settings.state.push_back({{static_cast<std::uint32_t>(setting->index)}, setting->value});
    } else {
      (settable[setting->index].name == "debug" ? settings.debug : settings.paused) =
          setting->value == 1;
    }
  }
  return settings;
}

Status check_apart(const std::string& output, const std::string& other) {
  if (output.empty() || other.empty() || !is_same_file(output, other)) return {};
  return Error{"two outputs cannot be one file", ErrorCode::bad_call}.in_file(output);
}

Status check_outputs(const PlayOptions& options) {
  Status status = check_apart(options.save, options.record);
  if (status) status = check_output(options.save, save_file);
  return status ? check_output(options.record, replay_file) : status;
}

Status hold_controls(Playable& game, const PlayOptions& options) {
  const Result<std::vector<HeldControl>> held = held_by(options, game.declaration());
  if (!held) return held.error();
  hold_only(game, *held);
  return {};
}

bool has_ticks(const PlayOptions& options) {
  return options.ticks > 0 ||
         !(options.replay + options.opening + options.inputs + options.script).empty();
}

Result<std::uint64_t> start_replay(Playable& game, const PlayOptions& options) {
  const Result<Replay> replay = load_replay(options.replay);
  if (!replay) return replay.error();
  const Status status = options.play_on ? told(game.play_on(*replay), options.replay)
                                        : with_hint(game.play(*replay), play_on_hint);
  if (!status) return status.error().in_file(options.replay);
  return replay->ticks();
}

Status play(Playable& game, const PlayOptions& options, const PlayHooks& hooks) {
  return ScriptedPlay(game, options, hooks).run();
}

RulesCompiler best_compiler() {
#ifdef NEURALENGINE_HAS_JIT
  return jit_compiler();
#else
  return {};
#endif
}

}  // namespace neuralengine::host
