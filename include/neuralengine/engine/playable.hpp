// Something that ticks: a running game, with its controls, its clock, saves and replays. Engine
// gives it a cartridge's rules, and CustomGame any others.
//
// Its state always lies within its declaration: a call that would take it outside is refused and
// changes nothing. Stepping, saving into a buffer and restoring allocate nothing, unless they fail
// and build a message.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "neuralengine/engine/clock.hpp"
#include "neuralengine/engine/snapshot.hpp"
#include "neuralengine/engine/tape.hpp"
#include "neuralengine/eval/cpu.hpp"
#include "neuralengine/model/declaration.hpp"

namespace neuralengine {

namespace detail {

inline Error foreign_handle() {
  return {"the handle is from another cartridge", ErrorCode::bad_call};
}

inline Status check_value(std::span<const Input> declared, std::size_t index, float value) {
  return index < declared.size() ? declared[index].check(value) : foreign_handle();
}

}  // namespace detail

/// How a running game stands.
struct EngineInfo {
  std::uint64_t tick = 0;           ///< How many ticks have run.
  std::uint64_t dropped_ticks = 0;  ///< Those that advance() left out, so as not to fall behind.
  double speed = 1;                 ///< Of advance(), as a multiple of real time.
  bool paused = false;              ///< Whether advance() is stopped.
  bool recording = false;           ///< Whether the next tick will be recorded.
  bool replaying = false;           ///< Whether the next tick comes from a replay.
  std::size_t rule_neurons = 0;     ///< Only an Engine has any.
  std::size_t picture_neurons = 0;  ///< Only an Engine has any.
};

/// A value that a new game is to start with.
struct GivenState {
  StateHandle state;  ///< Which state.
  float value = 0;    ///< One that the state allows.
};

/// A running game, whatever its rules. It is for one thread at a time.
class Playable {
 public:
  /// What start_recording() makes room for, unless it is told: five minutes.
  static constexpr std::uint64_t default_recording_ticks = 18'000;

  virtual ~Playable() = default;

  /// The game's state, controls and readouts, by name.
  [[nodiscard]] const GameDeclaration& declaration() const { return game_; }

  /// Keeps a control at a value until it is released.
  Status hold(ControlHandle control, float value = 1) {
    Status status = detail::check_value(game_.controls(), control.index, value);
    if (status) now_.controls[control.index].held = value;
    return status;
  }
  Status hold(std::string_view name, float value = 1) {
    const Result<ControlHandle> control = game_.find_control(name);
    return control ? hold(*control, value) : control.error();
  }

  /// The value that a control is kept at. The handle must come from this game.
  [[nodiscard]] float held(ControlHandle control) const {
    return now_.controls[control.index].held;
  }

  /// Returns a control to its initial value.
  Status release(ControlHandle control) {
    if (control.index >= controls_.size()) return detail::foreign_handle();
    return hold(control, game_.controls()[control.index].initial);
  }
  Status release(std::string_view name) {
    const Result<ControlHandle> control = game_.find_control(name);
    return control ? release(*control) : control.error();
  }

  /// Gives a control a value for the next tick alone, however long that is in coming.
  Status pulse(ControlHandle control, float value = 1) {
    Status status = detail::check_value(game_.controls(), control.index, value);
    if (status) {
      now_.controls[control.index].pulse = value;
      now_.controls[control.index].pulsed = true;
    }
    return status;
  }
  Status pulse(std::string_view name, float value = 1) {
    const Result<ControlHandle> control = game_.find_control(name);
    return control ? pulse(*control, value) : control.error();
  }

  /// Runs ticks now, paused or not. It stops early at an error or at the end of a replay.
  Status step(std::uint64_t ticks = 1) {
    const bool was_replaying = replaying();
    for (; ticks > 0 && replaying() == was_replaying; --ticks) {
      if (Status status = was_replaying ? step_replay() : step_live(); !status) return status;
    }
    return {};
  }

  /// Runs one tick with exactly these controls, ignoring held and pending input: for rollback. It
  /// ends any replay.
  Status step(std::span<const float> controls) {
    if (controls.size() != controls_.size()) {
      return make_error(ErrorCode::bad_call, "the game has ", controls_.size(), " controls, not ",
                        controls.size());
    }
    const std::span<const Input> declared = game_.controls();
    for (std::size_t i = 0; i < controls.size(); ++i) {
      const auto bits = std::bit_cast<std::uint32_t>(controls[i]);
      const bool is_bit = bits == 0 || bits == std::bit_cast<std::uint32_t>(1.0F);
      if (!(is_bit && declared[i].is_button()) && !declared[i].allows(controls[i]))
        return declared[i].check(controls[i]);
    }
    playback_.stop();
    return run_tick(controls);
  }

  /// Runs the ticks that `seconds` of real time make due, calling any `on_tick()` after each.
  template <class OnTick>
  Status advance(double seconds, OnTick&& on_tick) {
    for (int due = paused_ ? 0 : clock_.advance(seconds); due > 0 && !paused_; --due) {
      if (Status status = step(); !status) return status;
      on_tick();
    }
    return {};
  }
  Status advance(double seconds) {
    return advance(seconds, [] {});
  }

  /// Stops advance(), or lets it go on. A picture may show it.
  void set_paused(bool paused) { paused_ = paused; }
  /// Whether advance() is stopped.
  [[nodiscard]] bool paused() const { return paused_; }
  /// Of advance(), as a multiple of real time: above 0, and at most 4.
  Status set_speed(double speed) { return clock_.set_speed(speed); }
  /// How many ticks have run.
  [[nodiscard]] std::uint64_t tick() const { return now_.tick; }

  /// Every state in order, which stays valid as the game goes on; or one, by its name or by a
  /// handle from this game.
  [[nodiscard]] std::span<const float> state() const { return {now_.state.data(), state_count_}; }
  [[nodiscard]] float state(StateHandle handle) const { return now_.state[handle.index]; }
  Result<float> state(std::string_view name) const {
    const Result<StateHandle> handle = game_.find_state(name);
    return handle ? Result<float>(state(*handle)) : handle.error();
  }
  /// What the rules remember and do not show. An Engine has none.
  [[nodiscard]] std::span<const float> memory() const {
    return std::span(now_.state).subspan(state_count_);
  }

  /// Changes one value alone, and ends any recording or replay. A handle may be of the memory too.
  Status set_state(StateHandle handle, float value) {
    Status status = detail::check_value(game_.stored(), handle.index, value);
    if (status) {
      cut_tape();
      now_.state[handle.index] = value;
    }
    return status;
  }
  Status set_state(std::string_view name, float value) {
    const Result<StateHandle> handle = game_.find_state(name);
    return handle ? set_state(*handle, value) : handle.error();
  }

  /// Puts the state at the start of a game with these values. In an Engine the rest follows from
  /// them as NewGame says; otherwise it takes its initial values. The count of ticks stays.
  Status start_new_game(std::span<const GivenState> given) {
    for (const auto [state, value] : given) {
      if (Status status = detail::check_value(game_.stored(), state.index, value); !status)
        return status;
    }
    cut_tape();
    for (std::size_t i = 0; i < now_.state.size(); ++i) now_.state[i] = game_.stored()[i].initial;
    for (const auto [state, value] : given) now_.state[state.index] = value;
    complete_start(given, now_.state);
    return {};
  }

  /// Covers the state's values alone, and is the same on every machine.
  [[nodiscard]] std::uint64_t state_hash() const { return detail::hash_state(state()); }

  /// What the latest tick reported; 0 before the first, and after a restore.
  [[nodiscard]] std::span<const float> readouts() const { return readouts_; }
  /// One of them, by its name or by a handle from this game.
  [[nodiscard]] float readout(ReadoutHandle handle) const { return readouts_[handle.index]; }
  Result<float> readout(std::string_view name) const {
    const Result<ReadoutHandle> handle = game_.find_readout(name);
    return handle ? Result<float>(readout(*handle)) : handle.error();
  }
  /// Calls `on_event(ReadoutHandle)` for each event that happened in the latest tick.
  template <class OnEvent>
  void for_each_event(OnEvent&& on_event) const {
    for (std::uint32_t i = 0; i < readouts_.size(); ++i) {
      if (readouts_[i] != 0 && game_.readouts()[i].is_event) on_event(ReadoutHandle{i});
    }
  }

  /// The clock and the tape, at a glance.
  [[nodiscard]] EngineInfo info() const {
    return {.tick = now_.tick,
            .dropped_ticks = clock_.dropped_ticks(),
            .speed = clock_.speed(),
            .paused = paused_,
            .recording = recorder_.open(),
            .replaying = replaying()};
  }

  /// Switches the picture's outlines, if it has any.
  void set_debug(bool debug) { debug_ = debug; }
  /// Whether the outlines are on.
  [[nodiscard]] bool debug() const { return debug_; }

  /// In bytes; the same for every save of this game.
  [[nodiscard]] std::size_t save_size() const { return save_size_; }

  /// The tick, the state, the held controls and the pending pulses: into a buffer of save_size()
  /// bytes, or into a new one.
  [[nodiscard]] Status save(std::span<std::uint8_t> buffer) const {
    if (buffer.size() != save_size_) {
      return make_error(ErrorCode::bad_call, "a save takes ", save_size_, " bytes, not ",
                        buffer.size());
    }
    detail::seal_into(buffer, detail::save_format, [this](binary::ByteWriter& out) { write(out); });
    return {};
  }
  [[nodiscard]] Bytes save() const {
    return detail::seal(detail::save_format, [this](binary::ByteWriter& out) { write(out); });
  }

  /// From a save of this revision of the game. It ends any recording or replay.
  [[nodiscard]] Status restore(ByteView save) {
    Status status = detail::read_snapshot(save, game_, incoming_, nullptr);
    if (status) adopt_incoming();
    return status;
  }

  /// From a save of another revision: keeps the states that fit, and starts the rest afresh.
  Result<RestoreReport> restore_by_name(ByteView save, RestoreFrom from = RestoreFrom::this_game) {
    RestoreReport report;
    const Status status = detail::read_snapshot(save, game_, incoming_, &report, from);
    if (!status) return status.error();
    adopt_incoming();
    return report;
  }

  /// Records until it is full, or the state is set or restored. It drops an earlier recording.
  Status start_recording(std::uint64_t most_ticks = default_recording_ticks) {
    return recorder_.start(game_, save(), state_hash(), most_ticks);
  }
  /// Hands over what was recorded, even if the recording has ended already.
  Result<Replay> stop_recording() { return recorder_.take(); }

  /// Goes to the replay's start; `step` and `advance` then play it, in place of live input.
  /// It ends paused. The first tick whose state is seen to differ from the recording's runs, and
  /// then fails and ends it.
  [[nodiscard]] Status play(const Replay& replay) { return start_replay(replay, nullptr); }
  /// As play(), under rules or state that have changed. The start and the controls go by name, and
  /// the replay goes on to its end whatever comes of it.
  Result<RestoreReport> play_on(const Replay& replay) {
    RestoreReport report;
    const Status status = start_replay(replay, &report);
    return status ? Result(std::move(report)) : status.error();
  }
  /// Success, until the latest replay is seen to differ from its recording; then, where it did.
  [[nodiscard]] const Status& divergence() const { return divergence_; }
  /// Whether the next tick comes from a replay.
  [[nodiscard]] bool replaying() const { return playback_.active(); }

 protected:
  /// At tick 0, with every value at its initial one.
  explicit Playable(GameDeclaration game)
      : game_(std::move(game)),
        state_count_(game_.states().size()),
        now_(game_),
        incoming_(game_),
        controls_(game_.controls().size()),
        readouts_(game_.readouts().size()),
        save_size_(detail::save_size_of(game_)) {}
  Playable(const Playable&) = default;
  Playable(Playable&&) = default;
  Playable& operator=(const Playable&) = default;
  Playable& operator=(Playable&&) = default;

  /// One tick. It replaces `stored`, which is the state and then the memory, with values that the
  /// declaration allows, and fills `readouts`. Or it fails, and changes neither.
  virtual Status run_rules(std::span<float> stored, std::span<const float> controls,
                           std::span<float> readouts) = 0;

  /// For start_new_game(): `stored` has the given values, and otherwise the initial ones.
  virtual void complete_start(std::span<const GivenState> /*given*/, std::span<float> /*stored*/) {}

  /// The error for a tick that would give one of the stored values this one.
  [[nodiscard]] NEURALENGINE_NOINLINE Error refuse_tick(std::size_t index, float value) const {
    const Input& declared = game_.stored()[index];
    Error error = make_error(ErrorCode::rules, "at tick ", now_.tick + 1, " the rules make ",
                             strings::quote(declared.name), " ", value, ", but it takes ",
                             declared.allowed_text());
    error.position.tick = now_.tick + 1;
    return error;
  }

 private:
  void write(binary::ByteWriter& out) const { detail::write_snapshot(out, game_, now_); }

  Status step_live() {
    for (std::size_t i = 0; i < controls_.size(); ++i) {
      const detail::ControlState& control = now_.controls[i];
      controls_[i] = control.pulsed ? control.pulse : control.held;
    }
    Status status = run_tick(controls_);
    if (status) drop_pulses();
    return status;
  }

  Status start_replay(const Replay& replay, RestoreReport* report) {
    Status status =
        detail::read_snapshot(replay.start, game_, incoming_, report, RestoreFrom::any_game);
    if (!status) return status;
    Result<detail::Playback> playback = detail::Playback::make(game_, replay, report);
    if (!playback) return playback.error();
    if (!playback->active())
      status = playback->comparison.check_ending(incoming_.state, incoming_.tick);
    if (!status && report == nullptr) return status;
    incoming_.controls = now_.controls;  // What the host holds is not the recording's to change.
    adopt_incoming();
    playback_ = *std::move(playback);
    plays_on_ = report != nullptr;
    divergence_ = std::move(status);
    paused_ = !replaying();
    return {};
  }

  NEURALENGINE_NOINLINE Status step_replay() {
    Status status = run_tick(playback_.next());
    drop_pulses();
    if (status && divergence_) {
      divergence_ = playback_.comparison.check_tick(game_, state(), now_.tick);
      if (divergence_ && !replaying())
        divergence_ = playback_.comparison.check_ending(state(), now_.tick);
      if (!plays_on_) status = divergence_;
    }
    if (!status) playback_.stop();
    if (!replaying()) paused_ = true;
    return status;
  }

  Status run_tick(std::span<const float> controls) {
    Status status = run_rules(now_.state, controls, readouts_);
    if (status) {
      ++now_.tick;
      recorder_.record(controls, state());
    }
    return status;
  }

  void drop_pulses() {
    for (detail::ControlState& control : now_.controls) control.pulsed = false;
  }

  // A jump in the state is not something that controls can reproduce.
  void cut_tape() {
    recorder_.close();
    playback_.stop();
  }

  void adopt_incoming() {
    cut_tape();
    now_ = incoming_;  // Copied in place, so that a span from state() stays valid.
    std::ranges::fill(readouts_, 0.0F);
  }

  GameDeclaration game_;
  std::size_t state_count_;
  detail::Snapshot now_;
  detail::Snapshot incoming_;  // A save is read here first, so that a refusal changes nothing.
  std::vector<float> controls_;
  std::vector<float> readouts_;
  std::size_t save_size_;
  Clock clock_;
  detail::Recorder recorder_;
  detail::Playback playback_;
  Status divergence_;
  bool plays_on_ = false;
  bool paused_ = false;
  bool debug_ = false;
};

}  // namespace neuralengine
