// Finds play that reaches a goal, by search over many worlds at once. See docs/questions.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "neuralengine/kernels.hpp"
#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// How far a search has come.
struct SolveProgress {
  std::uint64_t positions = 0;  ///< How many different ones it holds.
  std::uint64_t ticks = 0;      ///< It has tried all play of up to so many ticks.
  std::uint64_t bytes = 0;      ///< The memory that those positions take.
  double seconds = 0;           ///< Since it began.
};

/// What to look for, and within what limits.
struct SolveOptions {
  /// Such as "score >= 3": a condition on the state and the readouts after a tick.
  std::string goal = {};
  /// If given, another such condition, which must hold after every tick.
  std::string keeping = {};
  /// Every state, in the cartridge's order. If empty, the initial state.
  std::vector<float> start = {};
  /// The most ticks that the play may take.
  std::optional<std::uint32_t> within = {};
  /// States that do not make two positions differ, as names or as patterns such as "timer_*". One
  /// that cannot bear on the goal is left out without this.
  std::vector<std::string> ignore = {};
  /// The controls that it may use, in the same form. If empty, those whose role is `action`.
  std::vector<std::string> controls = {};
  bool every_tick = false;  ///< It counts ticks, even if the game's task has longer moves.
  bool shortest = false;    ///< It gives up sooner than find play that may not be the shortest.
  double seconds = 60;      ///< It gives up after so long.
  std::uint64_t bytes = std::uint64_t{1} << 30U;     ///< The most memory for its positions.
  WorldsOptions worlds = {.kernel = best_kernel()};  ///< How it steps the worlds.
  /// Is called every few milliseconds. If it returns false, the search gives up.
  std::function<bool(const SolveProgress&)> on_progress = {};
};

/// The outcome of solve(), whether or not there is any such play.
struct Solution {
  /// How far the question was settled.
  enum class Verdict : std::uint8_t {
    shortest,  ///< Here is the play, and none is shorter.
    found,     ///< Here is some play.
    none,      ///< There is no such play.
    gave_up,   ///< It ran out of time, of memory or of things to try.
  };

  Verdict verdict = Verdict::gave_up;  ///< The first two come with a replay.
  std::string summary = {};            ///< A sentence that says so, and what it rests on.
  Replay replay = {};                  ///< The engine has played it, and it ends at the goal.
  std::uint64_t moves = 0;             ///< Its length in the task's moves, or else in ticks.
  std::uint64_t positions = 0;         ///< How many different ones the search held.

  /// Whether there is a replay.
  [[nodiscard]] bool is_solved() const { return verdict <= Verdict::found; }
};

/// As the command and Python write them, in the order of Solution::Verdict.
inline constexpr std::array<std::string_view, 4> solution_verdict_names = {"shortest", "found",
                                                                           "none", "gave up"};

/// It fails for options that do not fit the game, and for rules that leave their declarations. But
/// for the time limit, the same question always gets the same answer.
Result<Solution> solve(const Cartridge& cartridge, const SolveOptions& options);

}  // namespace neuralengine
