#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {

Replay counting(std::uint64_t most_ticks) {
  Engine engine(counter());
  CHECK_OK(engine.start_recording(most_ticks));
  engine.step(2);
  engine.hold("up");
  engine.step(3);
  return *load_replay(encode_replay(*engine.stop_recording()));
}

TEST_CASE("a replay ignores live input, and ends paused") {
  Engine engine(counter());
  engine.hold("boost", 4);
  CHECK_OK(engine.play(counting(100)));
  CHECK_OK(engine.advance(1));
  CHECK(engine.tick() == 5);
  CHECK(*engine.state("n") == 6);
  CHECK(engine.paused());
  CHECK_FALSE(engine.replaying());
}

TEST_CASE("a full recording stops, and still replays") {
  Engine engine(counter());
  CHECK_OK(engine.play(counting(3)));
  CHECK_OK(engine.step(100));
  CHECK(engine.tick() == 3);
  CHECK_FAILS(engine.start_recording(1'000'000'000), "a recording of this game holds");
  CHECK_FAILS(engine.stop_recording(), "no recording");
}

TEST_CASE("setting the state ends a recording where it was") {
  Engine engine(counter());
  engine.start_recording();
  engine.step(2);
  engine.set_state("n", 0);
  CHECK_FALSE(engine.info().recording);
  engine.step(2);
  CHECK_OK(engine.play(*engine.stop_recording()));
  CHECK_OK(engine.step(100));
  CHECK(engine.tick() == 2);
}

TEST_CASE("a replay notices other rules, another game and wrong controls") {
  Engine changed(counter(replaced(counter_json, "-9", "-5")));
  CHECK_OK(changed.play(counting(100)));
  CHECK_FAILS(changed.step(5), "the rules have changed");
  CHECK_FAILS(Engine(counter(counter_json, "other")).play(counting(100)), "from the game");
  CHECK_FAILS(Engine(counter(replaced(counter_json, "boost", "turbo"))).play(counting(100)),
              "unknown control \"boost\"");
  Replay wrong = counting(100);
  wrong.stretch_controls[0] = 2;
  CHECK_FAILS(changed.play(wrong), "\"up\" cannot be 2");
  wrong.stretch_controls.pop_back();
  CHECK_FAILS(changed.play(wrong), "a value for each control");
}

TEST_CASE("a replay names the first tick and state that differ, as nearly as its file allows") {
  Engine changed(counter(replaced(counter_json, "-9", "-4")));
  Replay replay = counting(100);
  CHECK_OK(changed.play(replay));
  const Status status = changed.step(5);
  CHECK_FAILS(
      status,
      "at tick 4 the replay leaves its recording, so the rules have changed: \"n\" is 4, not 5");
  CHECK(status.error().position.tick == 4);
  CHECK_FALSE(changed.replaying());
  replay.trace.resize(2);
  CHECK_OK(changed.play(replay));
  CHECK_FAILS(changed.step(5), "in one of the ticks 3 to 5");
}

TEST_CASE("on request a replay plays on, under other rules, state and controls") {
  const std::string grown =
      R"({"format": "sparse-relu-rnn-v1", "nodes": [{"bias": -7, "weights": [[1, 1], [2, 2]]}],
    "inputs": [{"name": "added", "min": 0, "max": 9, "step": 1}, {"name": "n", "min": 0, "max": 20, "step": 1},
               {"name": "up", "min": 0, "max": 1, "step": 1}],
    "outputs": [{"name": "added", "weights": [[2, 1]]}, {"name": "n", "weights": [[1, 1], [2, RATE]]}]})";
  for (const int rate : {1, 2}) {
    Engine engine(counter(replaced(grown, "RATE", std::to_string(rate))));
    CHECK_FAILS(engine.play(counting(100)), "state has changed");
    CHECK(engine.play_on(counting(100))->skipped.size() == 2);
    CHECK_OK(engine.step(100));
    CHECK(*engine.state("n") == 3 + 3 * rate);
    CHECK(engine.divergence().error().position.tick ==
          (rate == 1 ? std::nullopt : std::optional(3)));
  }
}

TEST_CASE("a trace follows any float, and both versions of the file open") {
  const Manifest manifest = {"drift", "", 1, false, {}};
  const auto drifting = [&](std::uint64_t slip) {
    return CustomGame(
        *GameDeclaration::make(manifest, {.states = {{"x"}, {"y", -1e6, 1e6, 0.1}}}),
        [slip](const CustomGame::Tick& tick) {
          tick.state[0] = tick.state[0] * -1.7F + (tick.number == slip ? 50.0F : 0.3F);
          tick.state[1] = static_cast<float>(0.1 * static_cast<double>(tick.number * tick.number));
        });
  };
  CustomGame game = drifting(0);
  game.start_recording();
  game.step(60);
  const Replay replay = *game.stop_recording();
  CHECK_OK(game.play(replay));
  CHECK_OK(game.step(60));
  CustomGame slipping = drifting(17);
  CHECK_OK(slipping.play(replay));
  CHECK_FAILS(slipping.step(60), "at tick 17");
  for (const std::string version : {"1", "2"}) {
    Engine engine(built_game("flappy"));
    CHECK_OK(engine.play(*load_replay(NEURALENGINE_DATA "/version_" + version + "/flappy.replay")));
    CHECK_OK(engine.step(100'000));
    CHECK(*engine.state("score") > 0);
  }
}

}  // namespace
}  // namespace neuralengine::testing
