// The two ends of a replay: a Recorder makes one, and a Playback feeds one back tick by tick.
// Both allocate only when started.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "neuralengine/engine/replay.hpp"
#include "neuralengine/engine/snapshot.hpp"

namespace neuralengine::detail {

class Recorder {
 public:
  Status start(const GameDeclaration& game, Bytes save, std::uint64_t hash, std::uint64_t ticks) {
    // Every tick may be a stretch of its own, and the file must still open.
    const std::size_t controls = game.controls().size();
    const std::size_t fixed_bytes = smaller(2 * save.size() + 64, limits::file_bytes);
    const std::uint64_t most = (limits::file_bytes - fixed_bytes) / (4 * (controls + 1));
    if (ticks > most)
      return make_error(ErrorCode::over_limit, "a recording of this game holds ", most,
                        " ticks, not ", ticks);
    replay_ = {};
    replay_.start = std::move(save);
    replay_.final_hash = hash;
    for (const Input& control : game.controls()) replay_.control_names.push_back(control.name);
    replay_.stretch_ticks.reserve(ticks);
    replay_.stretch_controls.reserve(ticks * controls);
    room_ = ticks;
    return {};
  }

  void record(std::span<const float> controls, std::span<const float> state_after) {
    if (room_ == 0) return;
    --room_;
    replay_.append(controls);
    replay_.final_hash = hash_state(state_after);
  }

  /// Keeps what it has, and takes no more.
  void close() { room_ = 0; }
  [[nodiscard]] bool open() const { return room_ > 0; }

  Result<Replay> take() {
    if (replay_.start.empty()) return Error{"no recording was started", ErrorCode::bad_call};
    close();
    return std::exchange(replay_, {});
  }

 private:
  Replay replay_;
  std::uint64_t room_ = 0;
};

class Playback {
 public:
  Playback() = default;

  /// Binds the replay's controls by name; those that it lacks stay at rest.
  static Result<Playback> make(const GameDeclaration& game, const Replay& replay) {
    if (const Status status = replay.check(); !status) return status.error();
    Playback playback;
    for (const Input& control : game.controls()) playback.controls_.push_back(control.initial);
    for (const std::string& name : replay.control_names) {
      const Result<ControlHandle> control = game.find_control(name);
      if (!control) return control.error();
      playback.targets_.push_back(control->index);
    }
    for (std::size_t i = 0; i < replay.stretch_controls.size(); ++i) {
      const Input& control = game.controls()[playback.targets_[i % playback.targets_.size()]];
      if (const Status fits = control.check(replay.stretch_controls[i]); !fits) return fits.error();
    }
    playback.replay_ = replay;
    return playback;
  }

  [[nodiscard]] bool active() const { return stretch_ < replay_.stretch_ticks.size(); }
  void stop() { stretch_ = replay_.stretch_ticks.size(); }

  /// The controls of the next tick, while active.
  std::span<const float> next() {
    const std::span<const float> recorded = replay_.controls(stretch_);
    for (std::size_t i = 0; i < recorded.size(); ++i) controls_[targets_[i]] = recorded[i];
    if (++played_ == replay_.stretch_ticks[stretch_]) {
      played_ = 0;
      ++stretch_;
    }
    return controls_;
  }

  [[nodiscard]] Status check_ending(std::span<const float> state) const {
    if (hash_state(state) == replay_.final_hash) return {};
    return Error{"the replay ended in another state than its recording did: the rules have changed",
                 ErrorCode::mismatch};
  }

 private:
  Replay replay_;
  std::vector<std::uint32_t> targets_;
  std::vector<float> controls_;
  std::size_t stretch_ = 0;
  std::uint32_t played_ = 0;
};

}  // namespace neuralengine::detail
