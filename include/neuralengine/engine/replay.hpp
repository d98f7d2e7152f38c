// A recording: a save to start from, the controls of every tick, and what the state became.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine {

/// Play as stretches: runs of ticks in which no control changes. Playable records and plays one.
struct Replay {
  Bytes start;                               ///< The save that it begins from.
  std::vector<std::string> control_names;    ///< In the order of each stretch's values.
  std::vector<std::uint32_t> stretch_ticks;  ///< How long each stretch of equal controls lasts.
  std::vector<float> stretch_controls;       ///< Each stretch's controls, end to end.
  std::uint64_t final_hash = 0;              ///< The state's hash after the last tick.
  /// The state after each tick, packed, to tell where a replay goes another way. It may end early.
  Bytes trace = {};

  /// Its length, summed over the stretches at each call.
  [[nodiscard]] std::uint64_t ticks() const {
    std::uint64_t total = 0;
    for (const std::uint32_t count : stretch_ticks) total += count;
    return total;
  }

  /// A stretch's value for each control. The index is not checked.
  [[nodiscard]] std::span<const float> controls(std::size_t stretch) const {
    return std::span(stretch_controls)
        .subspan(stretch * control_names.size(), control_names.size());
  }

  /// Adds one tick.
  void append(std::span<const float> values) {
    if (!stretch_ticks.empty() && std::ranges::equal(values, controls(stretch_ticks.size() - 1))) {
      ++stretch_ticks.back();
      return;
    }
    stretch_ticks.push_back(1);
    stretch_controls.insert(stretch_controls.end(), values.begin(), values.end());
  }

  /// Fails unless each stretch has at least one tick, and a value for each control.
  [[nodiscard]] Status check() const {
    if (stretch_controls.size() != stretch_ticks.size() * control_names.size()) {
      return Error{"each stretch of a replay needs a value for each control"};
    }
    if (std::ranges::find(stretch_ticks, 0U) != stretch_ticks.end()) {
      return Error{"a stretch of the replay has no ticks"};
    }
    return {};
  }
};

/// The bytes of a .replay file.
inline Bytes encode_replay(const Replay& replay) {
  return detail::seal(detail::replay_format, [&](binary::ByteWriter& out) {
    out.block(replay.start);
    out.varint(replay.control_names.size());
    for (const std::string& name : replay.control_names) out.text(name);
    out.varint(replay.stretch_ticks.size());
    for (const std::uint32_t ticks : replay.stretch_ticks) out.u32(ticks);
    out.varint(replay.stretch_controls.size());
    for (const float value : replay.stretch_controls) out.f32(value);
    out.u64(replay.final_hash);
    out.block(replay.trace);
  });
}

/// From the bytes of a .replay file. It refuses any that are corrupt or from a later release.
/// Whether the replay suits a game is checked when it is played.
inline Result<Replay> load_replay(ByteView bytes) {
  Result<binary::ByteReader> in = detail::unseal(bytes, detail::replay_format);
  if (!in) return in.error();
  Replay replay;
  const ByteView start = in->block();
  replay.start.assign(start.begin(), start.end());
  const std::size_t controls = in->count();
  if (controls > limits::ports) in->reject("there are too many controls");
  replay.control_names.resize(in->failed() ? 0 : controls);
  for (std::string& name : replay.control_names) name = in->text();
  replay.stretch_ticks.resize(in->count(4));
  for (std::uint32_t& ticks : replay.stretch_ticks) ticks = in->u32();
  replay.stretch_controls.resize(in->count(4));
  for (float& value : replay.stretch_controls) value = in->f32();
  replay.final_hash = in->u64();
  const ByteView trace = detail::version_of(bytes) == 1 ? ByteView() : in->block();
  replay.trace.assign(trace.begin(), trace.end());
  Status status = in->finish();
  if (status) status = replay.check();
  if (!status) return status.error();
  return replay;
}

}  // namespace neuralengine
