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

}  // namespace
}  // namespace neuralengine::testing
