// Random games that are small enough to know everything about, by ordinary means.
#pragma once

#include <map>
#include <vector>

#include "neuralengine/authoring.hpp"
#include "support/dice.hpp"

namespace neuralengine::testing {

/// The states are a and b, and the controls are go, turn and reset.
inline Cartridge small_game(Dice& dice) {
  ReLUBuilder game;
  const State a = game.state("a", {.min = 0, .max = 12});
  const State b = game.state("b", {.min = -2, .max = 2, .step = 0.5});
  const Bit go = game.button("go");
  const Signal turn = game.number("turn", {.min = -1, .max = 1});
  const std::array numbers = {dice.between(1, 3), dice.between(0, 4), dice.between(7, 13),
                              dice.between(0, 12)};
  game.when(go && b >= 0, [&] { a = mod(numbers[0] * a + 2 * b + numbers[1], numbers[2]); });
  game.when(a != numbers[3], [&] { b = clamp(b + turn / 2, -2, 2); });
  return game.build();
}

/// The fewest ticks to each (a, b) that play reaches.
inline std::map<std::vector<float>, std::uint64_t> distances_in(const Cartridge& game) {
  std::map<std::vector<float>, std::uint64_t> distances = {{{0, 0}, 0}};
  Cell rules(game.rules());
  std::vector<std::vector<float>> found = {{0, 0}};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (int move = 0; move < 6; ++move) {
      const auto [turn, go] = std::div(move, 2);
      const std::span<const float> next =
          rules.run(found[i], std::array{1.0F * go, turn - 1.0F, 0.0F});
      if (distances.try_emplace({next[0], next[1]}, distances[found[i]] + 1).second)
        found.push_back({next[0], next[1]});
    }
  }
  return distances;
}

/// The engine after it has played all of a replay, which must go as it was recorded.
inline Engine after(const Cartridge& game, const Replay& replay) {
  Engine engine(game);
  if (!engine.play(*load_replay(encode_replay(replay))) || !engine.step(replay.ticks()) ||
      !engine.divergence())
    std::abort();
  return engine;
}

}  // namespace neuralengine::testing
