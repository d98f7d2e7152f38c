// A task joined to its game's rules, once, for every back end. It is immutable, and copies share
// it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "neuralengine/task.hpp"

namespace neuralengine {

/// How the episode of each seed starts: its states, and then its unscaled observation.
struct TaskStarts {
  std::vector<float> first;            ///< All those values, for seed 0.
  std::vector<std::uint32_t> varying;  ///< The places of those that some seed changes.
  std::vector<float> table;            ///< Their values, seed after seed.

  /// Fills a span as long as `first`.
  void fill(std::uint32_t seed, std::span<float> values) const;
};

/// The networks that an Environment runs, and so do the back ends for accelerators.
class PreparedTask {
 public:
  /// Of the cartridge's task, or else of its default_task. It works out every start.
  static Result<PreparedTask> make(const Cartridge& game);

  /// What it was made from.
  [[nodiscard]] const Cartridge& game() const { return parts_->game; }
  /// That game's task.
  [[nodiscard]] const GameTask& task() const { return parts_->task; }
  /// One tick, with the game's state and picture. Its one control is a *move*: with n actions, a
  /// for the first tick of action a, and n + a for a later one. Its readouts are the reward, the
  /// end, and the observation.
  [[nodiscard]] const Cartridge& stepper() const { return parts_->stepper; }
  /// The stepper, whose readouts go on with the game's controls and the game's readouts.
  [[nodiscard]] const Cartridge& tracer() const { return parts_->tracer; }
  /// Its controls are the game's states and the seed; its readouts, the observation and any pilot's
  /// action.
  [[nodiscard]] const Cartridge& viewer() const { return parts_->viewer; }
  /// Where episodes start.
  [[nodiscard]] const TaskStarts& starts() const { return parts_->starts; }

 private:
  struct Parts {
    Cartridge game;
    GameTask task;
    Cartridge stepper;
    Cartridge tracer;
    Cartridge viewer;
    TaskStarts starts;
  };

  explicit PreparedTask(Parts parts) : parts_(std::make_shared<const Parts>(std::move(parts))) {}

  std::shared_ptr<const Parts> parts_;
};

}  // namespace neuralengine
