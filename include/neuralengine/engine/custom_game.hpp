// A game whose rules are a function of yours, such as a trained model or an oracle to compare with.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "neuralengine/engine/playable.hpp"

namespace neuralengine {

/// A running game with rules in ordinary code. If they keep all that they remember in the tick's
/// state and memory, then saves, rewinding and replays work as they do for a cartridge.
class CustomGame : public Playable {
 public:
  /// What the rules work on, each in the order of the declaration.
  struct Tick {
    std::uint64_t number;             ///< From 1.
    std::span<const float> controls;  ///< As they are in this tick.
    std::span<float> state;           ///< As it was; the rules change it.
    std::span<float> memory;          ///< Likewise.
    std::span<float> readouts;        ///< All 0, for the rules to fill in.
  };
  /// A tick that leaves a value outside its declaration is refused, and undone.
  using Rules = std::function<void(const Tick&)>;

  /// At tick 0, with every value at its initial one.
  CustomGame(const GameDeclaration& game, Rules rules)
      : Playable(game),
        rules_(std::move(rules)),
        next_(game.stored().size()),
        reported_(game.readouts().size()) {}

 private:
  Status run_rules(std::span<float> stored, std::span<const float> controls,
                   std::span<float> readouts) final {
    if (!rules_) return Error{"the game has no rules", ErrorCode::bad_call};
    std::ranges::copy(stored, next_.begin());
    std::ranges::fill(reported_, 0.0F);
    const std::span<float> next = next_;
    rules_({tick() + 1, controls, next.first(state().size()), next.subspan(state().size()),
            reported_});
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (!declaration().stored()[i].allows(next[i])) return refuse_tick(i, next[i]);
    }
    std::ranges::copy(next, stored.begin());
    std::ranges::copy(reported_, readouts.begin());
    return {};
  }

  Rules rules_;
  std::vector<float> next_;
  std::vector<float> reported_;
};

}  // namespace neuralengine
