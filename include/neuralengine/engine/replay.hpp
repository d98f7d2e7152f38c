// A recording: a save to start from, the controls of every tick, and the final state's hash.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine {

struct Replay {
  Bytes start;
  std::vector<std::string> control_names;
  std::vector<std::uint32_t> stretch_ticks;  ///< How long each stretch of equal controls lasts.
  std::vector<float> stretch_controls;       ///< Each stretch's controls, end to end.
  std::uint64_t final_hash = 0;

  [[nodiscard]] std::uint64_t ticks() const {
    std::uint64_t total = 0;
    for (const std::uint32_t count : stretch_ticks) total += count;
    return total;
  }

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

inline Bytes encode_replay(const Replay& replay) {
  return detail::seal(detail::replay_format, [&](detail::ByteWriter& out) {
    out.block(replay.start);
    out.varint(replay.control_names.size());
    for (const std::string& name : replay.control_names) out.text(name);
    out.varint(replay.stretch_ticks.size());
    for (const std::uint32_t ticks : replay.stretch_ticks) out.u32(ticks);
    out.varint(replay.stretch_controls.size());
    for (const float value : replay.stretch_controls) out.f32(value);
    out.u64(replay.final_hash);
  });
}

inline Result<Replay> load_replay(ByteView bytes) {
  Result<detail::ByteReader> in = detail::unseal(bytes, detail::replay_format);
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
  Status status = in->finish();
  if (status) status = replay.check();
  if (!status) return status.error();
  return replay;
}

inline Result<Replay> load_replay(const std::filesystem::path& path) {
  return detail::decode_file(path, [](ByteView bytes) { return load_replay(bytes); });
}

[[nodiscard]] inline Status save_replay(const Replay& replay, const std::filesystem::path& path) {
  return write_file(path, encode_replay(replay), replay_file);
}

}  // namespace neuralengine
