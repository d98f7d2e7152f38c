// Plays the worlds of a rollout, and gives them as arrays in memory. docs/research.md describes
// those. host::rollout and the Python package write them to files.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "neuralengine/environment.hpp"
#include "neuralengine/output_folder.hpp"
#include "neuralengine/policy.hpp"

namespace neuralengine {

/// What a policy is shown at the start of a step, world after world.
struct PolicyView {
  std::uint64_t first_world = 0;        ///< The number of the group's first.
  std::uint64_t tick = 0;               ///< How many the group has played.
  std::span<const float> observations;  ///< Scaled into -1..1.
  ByteView frames;                      ///< As they are recorded; empty if they are not.
};

/// Who plays, and for how long.
struct RecordingPlan {
  std::uint64_t worlds = 64;      ///< How many play.
  std::uint64_t ticks = 600;      ///< Of each.
  std::string policy = "random";  ///< "random" or "pilot"; for your own, any name for the index.
  /// A policy of your own for the task: it fills in an action for each world of a group. A group
  /// plays all its ticks before the next starts.
  std::function<Status(const PolicyView& view, std::span<std::int64_t> actions)> act = {};
  /// Or one that leaves the task out, and sets the controls of a group before each tick.
  std::function<void(Worlds& group, std::uint64_t first_world)> choose = {};
  bool plays_task = true;  ///< If the game declares one, or there is an `act`.
  std::uint64_t seed = 1;  ///< Of random play, and of the episodes' seeds.
  /// With a count, every episode starts from one of these seeds. With none, only a world's first is
  /// seeded, and later ones follow the game's own reset, so that every entry follows by a tick.
  SeedRange seeds = {};
  std::uint64_t shard_mebibytes = 64;  ///< About how much is in memory at a time.
};

/// How a Recorder does the rest.
struct RecorderOptions {
  int frame_width = 0;        ///< Frames are recorded only if they have a size.
  int frame_height = 0;       ///< Likewise.
  WorldsOptions worlds = {};  ///< The kernel, the threads and the compiler.
  /// Puts a world at its start, in place of the task's.
  std::function<Status(Worlds& group, std::size_t world, RandomPolicy& chance)> place = {};
  std::function<Status()> check = {};  ///< Asked after each tick whether to go on.
};

/// The kinds of number in a shard.
enum class NumberType : std::uint8_t {
  float32,  ///< States, controls, readouts, observations and rewards.
  int32,    ///< Actions and seeds.
  uint8,    ///< Frames.
  boolean   ///< The ends of episodes, a byte each.
};

/// Such as "states", as [world][tick][value].
struct ShardArray {
  std::string name;                       ///< Its files are NAME-00000.npy and so on.
  NumberType type = NumberType::float32;  ///< Of each element.
  std::vector<std::size_t> shape;         ///< In row-major order.
  ByteView bytes;                         ///< Valid only during the call that is given them.
};

/// Is given each shard's arrays, and its number as the names of its files have it.
using ShardSink =
    std::function<Status(const std::string& number, std::span<const ShardArray> arrays)>;

inline constexpr const char* rollout_index_name = "rollout.json";  ///< It is written last.

/// Makes the directory if need be. It fails if that holds a rollout, or is receiving one.
Result<OutputFolder> open_rollout_folder(const std::filesystem::path& directory);

/// The worlds fall into groups, each of which gives the same shards wherever and whenever it is
/// played. Several threads may play groups at once, if its functions allow that.
class Recorder {
 public:
  /// It fails for a plan that the game cannot follow.
  static Result<Recorder> make(const Cartridge& game, RecordingPlan plan,
                               RecorderOptions options = {});

  /// How many groups there are.
  [[nodiscard]] std::uint64_t groups() const {
    return (plan_.worlds + group_size_ - 1) / group_size_;
  }
  /// A group has one shard, unless a world alone is too large for one.
  [[nodiscard]] Status play(std::uint64_t group, const ShardSink& sink) const;
  /// The text of rollout.json.
  [[nodiscard]] std::string index() const;

 private:
  Recorder(Cartridge game, std::optional<PreparedTask> task, RecordingPlan plan,
           RecorderOptions options);

  [[nodiscard]] std::uint64_t stretches() const { return (plan_.ticks + stretch_ - 1) / stretch_; }

  Cartridge game_;
  std::optional<PreparedTask> task_;
  RecordingPlan plan_;
  RecorderOptions options_;
  std::uint64_t group_size_ = 1;
  std::uint64_t stretch_ = 1;  // the ticks of a shard
};

}  // namespace neuralengine
