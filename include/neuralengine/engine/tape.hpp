// The two ends of a replay: a Recorder makes one, and a Playback feeds one back tick by tick and
// compares what comes of it. Both allocate only when started, and for a message.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "neuralengine/engine/replay.hpp"
#include "neuralengine/engine/trace.hpp"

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
    trace_ = Trace(SaveContents::read(save)->states);
    replay_ = {};
    replay_.start = std::move(save);
    replay_.final_hash = hash;
    for (const Input& control : game.controls()) replay_.control_names.push_back(control.name);
    replay_.stretch_ticks.reserve(ticks);
    replay_.stretch_controls.reserve(ticks * controls);
    constexpr std::uint64_t usual_bytes_a_tick = 64;
    const std::uint64_t worst = trace_.most_bytes_a_tick();
    trace_room_ = static_cast<std::size_t>(smaller(
        ticks * smaller(worst, usual_bytes_a_tick) + smaller<std::uint64_t>(ticks, 64) * worst,
        (most - ticks) * 4 * (controls + 1)));
    replay_.trace.reserve(trace_room_);
    room_ = ticks;
    return {};
  }

  void record(std::span<const float> controls, std::span<const float> state_after) {
    if (room_ == 0) return;
    --room_;
    replay_.append(controls);
    replay_.final_hash = hash_state(state_after);
    const std::size_t used = replay_.trace.size();
    if (used + trace_.most_bytes_a_tick() > trace_room_) return;
    replay_.trace.resize(used + trace_.most_bytes_a_tick());
    ByteWriter out(std::span(replay_.trace).subspan(used));
    trace_.write_tick(out, state_after);
    replay_.trace.resize(used + out.size());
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
  Trace trace_;
  std::uint64_t room_ = 0;
  std::size_t trace_room_ = 0;
};

/// Compares a game with its recording, state by state and by name.
class Comparison {
 public:
  Comparison() = default;

  Comparison(const GameDeclaration& game, const Replay& replay, const SaveContents& start)
      : trace_(start.states),
        packed_(replay.trace),
        final_hash_(replay.final_hash),
        first_unsure_(start.header.tick + 1) {
    for (const SaveEntry& entry : start.states) {
      places_.push_back(game.has_state(entry.name)
                            ? std::optional(game.find_state(entry.name)->index)
                            : std::nullopt);
    }
    gathered_.resize(places_.size());
  }

  /// Call it after every tick.
  Status check_tick(const GameDeclaration& game, std::span<const float> state, std::uint64_t tick) {
    if (read_ == packed_.size()) return {};
    ByteReader in(packed_, read_);
    trace_.read_tick(in);
    if (in.failed()) return in.status().within("the replay's trace");
    read_ = packed_.size() - in.rest().size();
    first_unsure_ = tick + 1;
    constexpr std::size_t most_named = 6;
    std::string named;
    std::size_t count = 0;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      if (!places_[i] || trace_.has(i, state[*places_[i]]) || ++count > most_named) continue;
      named += concat(count > 1 ? "; " : "", quote(game.states()[*places_[i]].name), " is ",
                      state[*places_[i]], ", not ", trace_.value(i));
    }
    if (count == 0) return {};
    if (count > most_named) named += concat("; and ", count - most_named, " more differ");
    return changed(concat("at tick ", tick, " the replay leaves its recording"),
                   concat(": ", named), tick);
  }

  /// For a trace that ended early. The hash tells nothing if a state has left the game.
  Status check_ending(std::span<const float> state, std::uint64_t tick) {
    for (std::size_t i = 0; i < places_.size(); ++i) {
      if (!places_[i]) return {};
      gathered_[i] = state[*places_[i]];
    }
    if (hash_state(gathered_) == final_hash_) return {};
    return changed(concat("in one of the ticks ", smaller(first_unsure_, tick), " to ", tick,
                          " the replay leaves its recording"),
                   "; the file holds too little to tell which", tick);
  }

 private:
  static Error changed(const std::string& place, const std::string& how, std::uint64_t tick) {
    return {concat(place, ", so the rules have changed", how), ErrorCode::mismatch, {.tick = tick}};
  }

  Trace trace_;
  Bytes packed_;
  std::size_t read_ = 0;
  std::vector<std::optional<std::uint32_t>> places_;  // in the game, of each recorded state
  std::vector<float> gathered_;
  std::uint64_t final_hash_ = 0;
  std::uint64_t first_unsure_ = 0;
};

class Playback {
 public:
  Playback() = default;

  /// Binds the replay's controls by name; those that it lacks stay at rest. With a report, a
  /// control that is gone is left out, and a value that no longer fits becomes the nearest.
  static Result<Playback> make(const GameDeclaration& game, const Replay& replay,
                               RestoreReport* report) {
    if (const Status status = replay.check(); !status) return status.error();
    const Result<SaveContents> start = SaveContents::read(replay.start);
    if (!start) return start.error();
    Playback playback;
    playback.comparison = Comparison(game, replay, *start);
    playback.replay_ = {{}, replay.control_names, replay.stretch_ticks, replay.stretch_controls};
    for (const Input& control : game.controls()) playback.controls_.push_back(control.initial);
    for (std::size_t column = 0; column < replay.control_names.size(); ++column) {
      const Status fits = playback.bind(game, column);
      if (!fits && report == nullptr) return fits.error();
      if (!fits) report->skipped.push_back(fits.message());
    }
    return playback;
  }

  [[nodiscard]] bool active() const { return stretch_ < replay_.stretch_ticks.size(); }
  void stop() { stretch_ = replay_.stretch_ticks.size(); }

  /// The controls of the next tick, while active.
  std::span<const float> next() {
    const std::span<const float> recorded = replay_.controls(stretch_);
    for (const auto& [column, control] : targets_) controls_[control] = recorded[column];
    if (++played_ == replay_.stretch_ticks[stretch_]) {
      played_ = 0;
      ++stretch_;
    }
    return controls_;
  }

  Comparison comparison;

 private:
  /// It binds what it can, even if it fails.
  Status bind(const GameDeclaration& game, std::size_t column) {
    const Result<ControlHandle> control = game.find_control(replay_.control_names[column]);
    if (!control) return control.error();
    targets_.emplace_back(column, control->index);
    const Input& declared = game.controls()[control->index];
    Status fits;
    std::vector<float>& values = replay_.stretch_controls;
    for (std::size_t i = column; i < values.size(); i += replay_.control_names.size()) {
      if (fits) fits = declared.check(values[i]);
      if (!fits) values[i] = is_finite(values[i]) ? declared.nearest(values[i]) : declared.initial;
    }
    return fits;
  }

  Replay replay_;
  std::vector<std::pair<std::size_t, std::uint32_t>> targets_;
  std::vector<float> controls_;
  std::size_t stretch_ = 0;
  std::uint32_t played_ = 0;
};

}  // namespace neuralengine::detail
