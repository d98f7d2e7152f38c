// The state after each tick of a recording, in few bytes. Each state is expected to change by as
// much as it did in the tick before, and only the surprises are written. See docs/formats.md.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "neuralengine/engine/snapshot.hpp"

namespace neuralengine::detail {

/// Writes a trace or reads one, tick by tick, and allocates only when it is made.
class Trace {
 public:
  Trace() = default;

  explicit Trace(std::span<const SaveEntry> start) {
    for (const SaveEntry& entry : start) {
      const Input& allowed = entry.allowed;
      const bool is_counted = is_finite(allowed.step) && allowed.step > 0 &&
                              is_finite(entry.value) && allowed.min >= -most_steps * allowed.step &&
                              allowed.max <= most_steps * allowed.step;
      Track& track = tracks_.emplace_back(Track{is_counted ? allowed.step : 0});
      track.now = track.code_of(entry.value);
    }
  }

  [[nodiscard]] std::size_t most_bytes_a_tick() const { return 10 * tracks_.size() + 1; }

  void write_tick(ByteWriter& out, std::span<const float> state) {
    std::size_t passed = 0;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      Track& track = tracks_[i];
      const std::uint64_t surprise = track.code_of(state[i]) - track.now - track.change;
      track.change += surprise;
      track.now += track.change;
      if (surprise == 0) continue;
      out.varint(i + 1 - std::exchange(passed, i + 1));
      out.varint((surprise << 1U) ^ (0 - (surprise >> 63U)));
    }
    out.varint(0);
  }

  void read_tick(ByteReader& in) {
    std::size_t passed = 0;
    for (std::uint64_t gap = in.varint(); gap != 0 && !in.failed(); gap = in.varint()) {
      if (gap > tracks_.size() - passed) return in.reject("it names a state that is not there");
      passed += static_cast<std::size_t>(gap);
      const std::uint64_t zigzag = in.varint();
      tracks_[passed - 1].change += (zigzag >> 1U) ^ (0 - (zigzag & 1U));
    }
    for (Track& track : tracks_) track.now += track.change;
  }

  /// After the latest tick.
  [[nodiscard]] bool has(std::size_t state, float value) const {
    return canonical_bits(value) == canonical_bits(this->value(state));
  }
  [[nodiscard]] float value(std::size_t state) const {
    const Track& track = tracks_[state];
    if (track.step == 0) return std::bit_cast<float>(static_cast<std::uint32_t>(track.now));
    const double value = static_cast<double>(static_cast<std::int64_t>(track.now)) * track.step;
    return static_cast<float>(clamped<double>(value, -FLT_MAX, FLT_MAX));
  }

 private:
  static constexpr double most_steps = 0x1p40;

  /// One state, as a count of its steps; or as the bits of its float, if `step` is 0.
  struct Track {
    double step = 0;
    std::uint64_t now = 0;
    std::uint64_t change = 0;

    [[nodiscard]] std::uint64_t code_of(float value) const {
      if (step == 0) return canonical_bits(value);
      const double steps = clamped(std::floor(value / step + 0.5), -most_steps, most_steps);
      return static_cast<std::uint64_t>(static_cast<std::int64_t>(steps));
    }
  };

  std::vector<Track> tracks_;
};

}  // namespace neuralengine::detail
