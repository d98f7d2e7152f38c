// The two searches take turns. All play is tried first, which settles most puzzles; the explorer
// joins in once that has grown large. Turns are counted in work, so the answer does not depend on
// the machine.
#include "neuralengine/stopwatch.hpp"
#include "solve/breadth_first.hpp"
#include "solve/explorer.hpp"

namespace neuralengine::detail {

Result<Finding> search_for(const Cartridge& game, const Question& question, const Moves& moves,
                           const SolveOptions& limits) {
  constexpr std::size_t positions_before_exploring = 500'000;
  constexpr int explorers_turn = 4;  // Its ticks cost about as much less.
  const Stopwatch watch;
  Result<SearchWorlds> lanes = SearchWorlds::make(game, question, moves, limits.worlds);
  if (!lanes) return lanes.error();
  const std::uint64_t explorers_bytes = limits.shortest ? 0 : limits.bytes / 4;
  BreadthFirst all(*std::move(lanes), moves, question.within, limits.bytes - explorers_bytes);
  std::optional<Explorer> explorer;
  std::uint64_t turns = 0;
  const auto progress = [&] {
    return SolveProgress{all.size() + (explorer ? explorer->size() : 0), all.tried_ticks(),
                         all.bytes() + (explorer ? explorer->bytes() : 0), watch.seconds()};
  };
  while (!all.is_solved() && !all.is_dry() && !(explorer && explorer->is_solved())) {
    if (watch.seconds() >= limits.seconds ||
        (limits.on_progress && !limits.on_progress(progress())) ||
        (all.is_over() && limits.shortest))
      break;
    if (const Status status = all.is_over() ? Status() : all.advance(); !status)
      return status.error();
    if (limits.shortest || all.is_solved() || all.is_dry() ||
        (all.size() < positions_before_exploring && !all.is_over()))
      continue;
    if (turns++ >= question.explorers_turns && !all.is_over()) continue;
    if (!explorer)
      explorer.emplace(*SearchWorlds::make(game, question, moves, limits.worlds), moves,
                       question.within, explorers_bytes);
    for (int tick = 0; tick < explorers_turn && !explorer->is_solved(); ++tick) {
      if (const Status status = explorer->advance(); !status) return status.error();
    }
  }
  Finding finding = {.positions = progress().positions,
                     .tried_ticks = all.tried_ticks(),
                     .was_exact = all.lanes().was_exact()};
  if (all.is_solved()) {
    finding.verdict = Solution::Verdict::shortest;
    finding.play = all.play();
  } else if (explorer && explorer->is_solved()) {
    finding.verdict = Solution::Verdict::found;
    finding.play = explorer->play();
  } else if (all.is_dry()) {
    finding.verdict = Solution::Verdict::none;
    finding.positions = all.size();
  } else {
    finding.ran_out_of_memory = all.is_over();
  }
  return finding;
}

}  // namespace neuralengine::detail
