// Who plays a batch of worlds: chance, or the game's own pilots.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "neuralengine/model/split_mix.hpp"
#include "neuralengine/task.hpp"

namespace neuralengine {

/// Holds every pilot of every world, and leaves the other controls as they are.
void engage_pilots(Worlds& worlds);

/// Presses and turns the game's actions at random, and leaves the controls of other roles alone.
/// A world's play follows from the seed and its number, so it is the same however worlds are
/// grouped.
class RandomPolicy {
 public:
  /// The worlds must outlive it. `first_world` is the number of their first, in a larger whole.
  RandomPolicy(Worlds& worlds, std::uint64_t seed, std::uint64_t first_world = 0);

  /// Sets the controls of the next tick. A button goes down once in 20 ticks, and stays for 8.
  void choose();
  /// Or changes each world's action for the next step of a task: once in 8 steps, or on every step
  /// if those are longer than a tick.
  void choose(const GameTask& task, std::span<std::int64_t> actions);

  /// Any of the values that an input allows, from a world's own stream; -1 to 1 if it is unbounded.
  float any_value(const Input& input, std::size_t world);

 private:
  double uniform(std::size_t world);

  Worlds& worlds_;
  std::vector<SplitMix64> streams_;
};

}  // namespace neuralengine
