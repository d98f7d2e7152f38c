// Random play of the teacher, and its file of 90-byte rows. See README.md.
#pragma once

#include <neuralengine/learning/dataset.hpp>
#include <neuralengine/neuralengine.hpp>

#include "features.hpp"

namespace learned_parkour {

/// The published random player: it holds each choice of keys for 3 to 15 ticks, times its patience.
class RandomKeys {
 public:
  explicit RandomKeys(std::uint64_t seed, int patience = 1) : rng_(seed, 1), patience_(patience) {}
  Keys next();

 private:
  neuralengine::learning::Rng rng_;
  int patience_;
  Keys keys_ = {};
  int ticks_left_ = 0;
};

/// People hold a key for a second or so, and so lean on walls, as the published player seldom does.
constexpr int human_patience = 8;

/// Recordings have the maps below the first of these, the benchmark those below the second, and a
/// model's own rollouts in training the rest. So none is shared.
constexpr std::uint32_t first_bench_map = 120'000;
constexpr std::uint32_t first_practice_map = 122'000;
constexpr int practice_maps = 9000;
constexpr int most_rows = 2'900'000;  // within the limit of a file

inline constexpr neuralengine::FileKind recording_file = {
    "a recording", [](std::string_view head) { return head.starts_with("VPCK"); }};

/// In episodes of 400 steps, or until the player falls, each on a map of its own.
neuralengine::Bytes record(int rows, std::uint64_t seed);

/// A sample's episode is its map's seed.
neuralengine::Result<neuralengine::learning::Dataset> decode_recording(neuralengine::ByteView file);

}  // namespace learned_parkour
