// The checks that every game passes. An oracle has state(), a list of pointers to its values in the
// cartridge's order and in whole steps, and step(controls).
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "support/checks.hpp"

namespace neuralengine::testing {

inline std::ptrdiff_t lines_in(const char* file) {
  return std::ranges::count(*read_file(file), '\n');
}

inline int in_steps(const Engine& engine, std::size_t state) {
  return static_cast<int>(engine.state()[state] / engine.cartridge().states()[state].step);
}

template <class Oracle>
void step_both(Engine& engine, Oracle& oracle, std::span<const float> controls) {
  REQUIRE(engine.step(controls).message() == "");
  oracle.step(controls);
  const auto expected = oracle.state();
  REQUIRE(expected.size() == engine.state().size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (in_steps(engine, i) == *expected[i]) continue;
    FAIL("tick ", engine.tick(), ": ", engine.cartridge().states()[i].name, " is ",
         in_steps(engine, i), ", not ", *expected[i]);
  }
}

template <class Oracle>
void copy_state(const Engine& engine, Oracle& oracle) {
  const auto values = oracle.state();
  for (std::size_t i = 0; i < values.size(); ++i) *values[i] = in_steps(engine, i);
}

template <class Oracle>
void check_mixed_play(const Cartridge& game, Oracle oracle, int ticks) {
  Engine engine(game);
  Masher masher(game, 1);
  for (int tick = 0; tick < ticks; ++tick) step_both(engine, oracle, masher.next());
}

/// `steer` may move a random state to where more happens.
template <class Oracle>
void check_random_states(const Cartridge& game, Oracle oracle, int count,
                         const std::function<void(Engine&, Dice&)>& steer) {
  Engine engine(game);
  Dice dice(2);
  for (int trial = 0; trial < count; ++trial) {
    randomise_state(engine, dice);
    if (dice.one_in(2)) steer(engine, dice);
    copy_state(engine, oracle);
    std::vector<float> controls;
    for (const Input& control : game.controls()) {
      controls.push_back(control.name == "reset" && !dice.one_in(10) ? 0
                                                                     : random_value(control, dice));
    }
    step_both(engine, oracle, controls);
  }
}

inline void check_replay(const Cartridge& game, int ticks) {
  Engine engine(game);
  Masher masher(game, 3);
  CHECK_OK(engine.start_recording());
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < ticks; ++tick) {
    engine.step(masher.next());
    hashes.push_back(engine.state_hash());
  }
  Engine again(game);
  CHECK_OK(again.play(*load_replay(encode_replay(*engine.stop_recording()))));
  for (const std::uint64_t hash : hashes) {
    REQUIRE(again.step().message() == "");
    REQUIRE(again.state_hash() == hash);
  }
  CHECK_FALSE(again.replaying());
}

}  // namespace neuralengine::testing
