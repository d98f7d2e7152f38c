#include <limits>

#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("a held control lasts, and a pulse lasts one tick") {
  Engine engine(counter());
  CHECK_OK(engine.pulse("boost", 2));
  CHECK_OK(engine.step(3));
  CHECK(*engine.state("n") == 5);
  CHECK_OK(engine.hold("up"));
  engine.step(2);
  CHECK_OK(engine.release("up"));
  engine.step(2);
  CHECK(engine.state(*engine.cartridge().find_state("n")) == 7);
  CHECK(engine.tick() == 7);
}

TEST_CASE("readouts and activations are those of the latest tick") {
  Engine engine(counter());
  engine.set_state("n", 9);
  engine.step(std::array{1.0F, 3.0F});
  CHECK(*engine.readout("full") == 1);
  CHECK(engine.activations()[0] == 4);
  CHECK(engine.cartridge().rules().neuron_name(0) == "cap");
}

TEST_CASE("a wrong name or value is refused, and changes nothing") {
  Engine engine(counter());
  const Bytes before = engine.save();
  CHECK_FAILS(engine.hold("down"), R"(unknown control "down"; known: "up", "boost")");
  CHECK_FAILS(engine.state("m"), R"(unknown state "m"; known: "n")");
  CHECK_FAILS(engine.set_state("n", 10), "\"n\" cannot be 10: it takes 0..9 in steps of 1");
  CHECK_FAILS(engine.set_state("n", 0.5F), "cannot be 0.5");
  CHECK_FAILS(engine.pulse("up", std::numeric_limits<float>::quiet_NaN()), "cannot be nan");
  CHECK_FAILS(engine.hold(ControlHandle{7}), "another cartridge");
  CHECK_FAILS(engine.step(std::array{1.0F}), "2 controls, not 1");
  CHECK_FAILS(engine.step(std::array{2.0F, 0.0F}), "\"up\" cannot be 2");
  CHECK(engine.save() == before);
}

TEST_CASE("rules that leave the declared range stop with the tick and the name") {
  Engine engine(counter(replaced(counter_json, "[3, -1]", "[3, 0]")));
  engine.hold("up");
  CHECK_FAILS(engine.step(100), "at tick 7 the rules make \"n\" 10");
  CHECK(*engine.state("n") == 9);
  CHECK(engine.tick() == 6);
}

TEST_CASE("step(controls) ignores held and pending input, and the hash covers state alone") {
  Engine engine(counter());
  const std::uint64_t hash = engine.state_hash();
  engine.hold("up");
  engine.pulse("boost", 2);
  engine.step(std::array{0.0F, 0.0F});
  CHECK(engine.state_hash() == hash);
  engine.step();
  CHECK(*engine.state("n") == 6);
  CHECK(engine.state_hash() != hash);
  CHECK(detail::hash_state(std::array{-0.0F}) == detail::hash_state(std::array{0.0F}));
}

TEST_CASE("the game is the same at any display rate") {
  std::vector<std::uint64_t> hashes;
  for (const int rate : {30, 60, 75, 144, 240}) {
    Engine engine(built_game("flappy"));
    engine.hold("autopilot");
    int ticks = 0;
    int points = 0;
    for (int frame = 0; frame < 20 * rate; ++frame) {
      engine.advance(1.0F / static_cast<float>(rate), [&] {
        ++ticks;
        points += static_cast<int>(*engine.readout("scored"));
      });
    }
    CHECK(ticks == 1200);
    CHECK(points == *engine.state("score"));
    hashes.push_back(engine.state_hash());
    CHECK(hashes.back() == hashes.front());
  }
}

TEST_CASE("the clock catches up by 8 ticks at most, and honours pause and speed") {
  Engine engine(counter());
  engine.advance(1);
  CHECK(engine.info().tick == 8);
  CHECK(engine.info().dropped_ticks == 52);
  engine.set_paused(true);
  engine.advance(1);
  engine.step();
  engine.set_paused(false);
  for (const double nonsense : {-1.0, std::numeric_limits<double>::quiet_NaN()})
    engine.advance(nonsense);
  CHECK(engine.tick() == 9);
  CHECK_OK(engine.set_speed(4));
  engine.advance(1.0 / 60);
  CHECK(engine.tick() == 13);
  CHECK_FAILS(engine.set_speed(0), "above 0");
  CHECK_FAILS(engine.set_speed(4.5), "at most 4");
}

TEST_CASE("a pulse waits for a tick") {
  Engine engine(counter());
  engine.pulse("up");
  engine.advance(0.001);
  CHECK(*engine.state("n") == 3);
  engine.advance(0.1);
  CHECK(*engine.state("n") == 4);
}

}  // namespace
}  // namespace neuralengine::testing
