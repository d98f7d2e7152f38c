// Gathers a group's ticks into shards, and hands each on as it fills.
#pragma once

#include <algorithm>
#include <vector>

#include "neuralengine/recorder.hpp"

namespace neuralengine::detail {

inline std::string shard_number(std::uint64_t shard) { return padded_text(shard, 5); }

class Reel {
 public:
  /// A value that holds between ticks has an entry before the first too.
  enum class Timing : std::uint8_t { between_ticks, during_ticks };

  Reel(std::size_t worlds, std::uint64_t ticks, std::uint64_t stretch, std::uint64_t first_shard,
       const ShardSink& sink)
      : worlds_(worlds), ticks_left_(ticks), stretch_(stretch), shard_(first_shard), sink_(sink) {}

  /// `latest` has each world's values in turn, and is read at each tick. An empty one is left out.
  template <class Number>
  void follow(const char* name, NumberType type, Timing timing, const std::vector<Number>& latest,
              std::vector<std::size_t> shape = {}) {
    if (latest.empty()) return;
    shape.insert(shape.begin(), {worlds_, 0});
    arrays_.push_back({name, type, std::move(shape), {}});
    tracks_.push_back(
        {{reinterpret_cast<const std::uint8_t*>(latest.data()), latest.size() * sizeof(Number)},
         timing,
         {}});
  }

  [[nodiscard]] bool is_full() const { return ticks_left_ == 0; }

  /// Begins a shard, with the values as they are before its first tick.
  void begin() {
    length_ = std::min(stretch_, ticks_left_);
    tick_ = 0;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      Track& track = tracks_[i];
      arrays_[i].shape[1] = length_ + track.lead();
      track.whole.resize(track.latest.size() * arrays_[i].shape[1]);
      arrays_[i].bytes = track.whole;
      if (track.lead() > 0) store(track, 0);
    }
  }

  /// Ticks past the last are dropped.
  Status add_tick() {
    if (is_full()) return {};
    for (Track& track : tracks_) store(track, tick_ + track.lead());
    --ticks_left_;
    if (++tick_ < length_) return {};
    Status status = sink_(shard_number(shard_++), arrays_);
    if (!is_full()) begin();
    return status;
  }

 private:
  struct Track {
    ByteView latest;
    Timing timing;
    Bytes whole;

    [[nodiscard]] std::size_t lead() const { return timing == Timing::between_ticks ? 1 : 0; }
  };

  void store(Track& track, std::size_t entry) const {
    const std::size_t size = track.latest.size() / worlds_;
    for (std::size_t world = 0; world < worlds_; ++world)
      std::copy_n(&track.latest[world * size], size,
                  &track.whole[(world * (length_ + track.lead()) + entry) * size]);
  }

  std::size_t worlds_;
  std::uint64_t ticks_left_;
  std::uint64_t stretch_;
  std::uint64_t shard_;
  const ShardSink& sink_;
  std::vector<Track> tracks_;
  std::vector<ShardArray> arrays_;
  std::size_t length_ = 0;
  std::size_t tick_ = 0;
};

}  // namespace neuralengine::detail
