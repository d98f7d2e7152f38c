// Many episodes of a game's task, stepped together. See docs/tasks.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "neuralengine/prepared_task.hpp"

namespace neuralengine {

/// Some of a task's seeds, such as those to train on.
struct SeedRange {
  std::uint32_t first = 0;  ///< The least.
  std::uint32_t count = 0;  ///< 0 for all from the first on.
};

/// What an Environment changes of its task, and how it does its work.
struct EnvironmentOptions {
  SeedRange seeds = {};          ///< Those that episodes start from.
  std::uint32_t frame_skip = 1;  ///< A step repeats the task's step so many times.
  std::optional<std::uint32_t> time_limit =
      {};                     ///< In steps; 0 for none. Else it is the task's, over the frame skip.
  bool scaled = true;         ///< Observations go from their ranges to -1..1.
  bool traced = false;        ///< The worlds are of PreparedTask::tracer.
  WorldsOptions worlds = {};  ///< The kernel, the threads and the compiler.

  /// With the count of seeds and the time limit filled in. It fails if one does not suit the task.
  [[nodiscard]] Result<EnvironmentOptions> settled(const GameTask& task) const;
};

/// Where a step leaves its results: an entry for each world.
struct StepResults {
  std::span<float> observations;       ///< World after world. It may be empty.
  std::span<float> rewards;            ///< Summed over the step's ticks, up to any end.
  std::span<std::uint8_t> terminated;  ///< 1 where the task's end came.
  std::span<std::uint8_t> truncated;   ///< 1 where the time is up, and it did not.
};

/// How far one world has come.
struct Episode {
  std::uint64_t origin = 0;  ///< What Environment::seed gave it.
  std::uint32_t number = 0;  ///< How many episodes it has started since.
  std::uint32_t seed = 0;    ///< That of the latest.
};

/// It resets no world unasked, so the last state of an episode stays until you do. It is for one
/// thread at a time.
class Environment {
 public:
  /// Every world is at its first episode after seed(0).
  static Result<Environment> make(const PreparedTask& task, std::size_t count,
                                  const EnvironmentOptions& options = {});

  /// Decides the episodes to come. World i's next has the seed `origin + i`, counted round the
  /// range of seeds; its later ones are drawn at random, from that number alone.
  void seed(std::uint64_t origin);

  /// Starts the next episode of each world whose entry in `mask` is not 0, or of all if that is
  /// empty, and fills in their observations if there is room. `seeds` may give each world's seed.
  Status reset(std::span<const std::uint8_t> mask = {}, std::span<float> observations = {},
               std::span<const std::int64_t> seeds = {});

  /// Returns how many episodes ended. If an action is not one of the task's, nothing happens.
  Result<std::size_t> step(std::span<const std::int64_t> actions, const StepResults& results,
                           const std::function<Status()>& after_each_tick = {});

  /// From the states as they are now, which you may have changed.
  Status observe(std::span<float> observations);
  /// The action that the task's pilot would take in each world.
  Status pilot(std::span<std::int64_t> actions);

  /// What it plays.
  [[nodiscard]] const PreparedTask& task() const { return task_; }
  /// As EnvironmentOptions::settled gives them.
  [[nodiscard]] const EnvironmentOptions& options() const { return options_; }
  /// How many numbers each world's observation has.
  [[nodiscard]] std::size_t observation_size() const { return scales_.size(); }
  /// They have the game's states and its picture.
  [[nodiscard]] Worlds& worlds() { return worlds_; }
  /// With the states and steps(), this is all that an Environment remembers.
  [[nodiscard]] std::span<Episode> episodes() { return episodes_; }
  /// How many steps each episode has had.
  [[nodiscard]] std::span<std::uint32_t> steps() { return steps_; }

 private:
  Environment(PreparedTask task, Worlds worlds, const EnvironmentOptions& options);

  Status check_actions(std::span<const std::int64_t> actions) const;
  Status tick(std::span<const std::int64_t> actions, bool is_first, const StepResults& results,
              bool adds);
  void set_aside_ended(std::span<const std::uint8_t> terminated);
  void put(std::size_t world, std::span<const float> values, std::span<float> observations);
  void scale(const Worlds& from, std::uint32_t first_readout, std::span<float> observations) const;
  Status view();

  PreparedTask task_;
  Worlds worlds_;
  std::optional<Worlds> viewer_;
  EnvironmentOptions options_;
  std::vector<ObservationScale> scales_;
  std::vector<Episode> episodes_;
  std::vector<std::uint32_t> steps_;
  std::vector<float> start_;
  // The worlds that ended before the last repeat of a step, and their values then.
  std::vector<std::uint8_t> is_aside_;
  std::vector<std::size_t> aside_;
  std::vector<float> aside_values_;
};

}  // namespace neuralengine
