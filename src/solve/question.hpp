// A search as `solve` and `prove` both ask for it.
#pragma once

#include "neuralengine/solve.hpp"
#include "questions/expression.hpp"
#include "questions/recording.hpp"

namespace neuralengine::detail {

/// The choices that a search has at each position.
struct Moves {
  /// Each move's value for each control, in its first tick and in any later ones.
  Ticks first;
  Ticks later;
  std::uint32_t ticks = 1;   // that each lasts
  bool is_complete = false;  // They are all that the controls in use can do in a tick.
};

/// Every mixture of the values of the controls in use. Where those are too many, a sample.
Moves moves_of_a_tick(const Cartridge& game, const std::vector<bool>& in_use);
/// The actions of the game's own task, if it has one in which they last more than a tick.
std::optional<Moves> moves_of_the_task(const Cartridge& game);

struct Question {
  Expression goal;
  Expression keeping = {Expression::Kind::all};  // of nothing, so always true
  std::vector<float> start;
  std::vector<bool> ignored;  // for each state
  std::uint32_t within = UINT32_MAX;
  /// After so many, the search of all play has the time to itself, for as long as it has room.
  std::uint64_t explorers_turns = UINT64_MAX;

  /// For each input of the rules, whether it can bear on the answer.
  [[nodiscard]] std::vector<bool> inputs_that_matter(const Cartridge& game) const;
  [[nodiscard]] std::vector<std::size_t> places() const;
};

struct Finding {
  /// `shortest` and `none` are of these moves alone.
  Solution::Verdict verdict = Solution::Verdict::gave_up;
  Ticks play = {};
  std::uint64_t positions = 0;
  std::uint64_t tried_ticks = 0;  // All play of up to so many has been tried.
  bool ran_out_of_memory = false;
  bool was_exact = true;  // as Evaluator has it
};

/// For play of at least one tick. Of `limits`, it reads those from `shortest` on.
Result<Finding> search_for(const Cartridge& game, const Question& question, const Moves& moves,
                           const SolveOptions& limits);

}  // namespace neuralengine::detail
