#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("kept state gives the start that a reset would, and other values given still apply") {
  for (const auto& [name, kept, other] :
       {std::tuple{"sokoban", "level", "moves"}, {"flappy-levels", "seed", "score"}}) {
    const Cartridge game = built_game(name);
    Engine engine(game);
    const std::vector<float> initial(engine.state().begin(), engine.state().end());
    engine.set_state(kept, 2);
    engine.pulse("reset");
    engine.step();
    engine.set_state(other, 7);
    NewGame new_game(game);
    const std::vector<float> start = *new_game.start(
        std::array{GivenState{*game.find_state(other), 7}, GivenState{*game.find_state(kept), 2}});
    CHECK(std::ranges::equal(start, engine.state()));
    CHECK(*new_game.start({}) == initial);
    CHECK_FAILS(new_game.start(std::array{GivenState{*game.find_state(kept), -1}}), "cannot be -1");
  }
}

TEST_CASE("kept state decides the start also where a reset reads state that is not kept") {
  ReLUBuilder game;
  const State level = game.state("level", {.min = 0, .max = 9, .kept = true});
  State x = game.state("x", {.min = 0, .max = 320});
  State server = game.state("server", {.min = 0, .max = 1});
  const State score = game.state("score", {.min = 0, .max = 9});
  State last = game.state("last", {.min = 0, .max = 9});
  const Signal other_server = 1 - server;
  const Signal final_score = score;
  game.on_reset([&] {
    x = 20 + 30 * level;
    server = other_server;
    last = final_score;
  });
  CHECK(*NewGame(game.build()).start(std::array{GivenState{{0}, 3}, GivenState{{3}, 5}}) ==
        std::vector<float>{3, 110, 1, 5, 0});
}

TEST_CASE("a control that is only named reset changes no start") {
  // y gains x on every tick, whatever the control is.
  const Cartridge drifting = counter(R"({"format": "sparse-relu-rnn-v1", "nodes": [],
      "inputs": [{"name": "x"}, {"name": "y"}, {"name": "reset", "min": 0, "max": 1, "step": 1}],
      "outputs": [{"name": "x", "weights": [[0, 1]]}, {"name": "y", "weights": [[0, 1], [1, 1]]}]})");
  CHECK(*NewGame(drifting).start(std::array{GivenState{{0}, 3}}) == std::vector<float>{3, 0});
}

}  // namespace
}  // namespace neuralengine::testing
