#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {

/// One run of the counter, as a host has it.
struct Sitting {
  explicit Sitting(const Bytes& stored, const std::string& json = counter_json,
                   const std::string& name = "n")
      : engine(*Cartridge::make({.id = "counter", .title = "", .controls = {}, .saved = {name}},
                                *network_from_json(json))) {
    CHECK_OK(engine.start_new_game(*saved.read(stored)));
  }

  void count(int ticks) {
    engine.hold("up");
    saved.before_ticks(engine);
    for (int tick = 0; tick < ticks; ++tick) {
      engine.step();
      saved.after_tick(engine);
    }
  }

  void store(Bytes& stored) {
    stored = *saved.update(stored);
    saved.forget_changes();
  }

  Engine engine;
  SavedState saved{engine.declaration()};
};

float value_in(const Bytes& stored) { return Sitting(stored).engine.state()[0]; }

Bytes stored_after(int ticks) {
  Bytes stored;
  Sitting sitting(stored);
  sitting.count(ticks);
  sitting.store(stored);
  return stored;
}

TEST_CASE("saved state outlives a run, and a version that lacks it or has less room") {
  Bytes stored = stored_after(5);
  CHECK(value_in(stored) == 8);
  Sitting narrow(stored, replaced(replaced(counter_json, "\"max\": 9", "\"max\": 5"), "-9", "-5"));
  CHECK(narrow.engine.state()[0] == 5);
  narrow.count(2);
  CHECK_FALSE(narrow.saved.has_changes());
  Sitting renamed(stored, replaced(counter_json, "\"n\"", "\"m\""), "m");
  renamed.count(1);
  renamed.store(stored);
  CHECK(value_in(stored) == 8);
  CHECK(Engine(counter()).restore_by_name(stored)->skipped.size() == 1);
}

TEST_CASE("no replay, edit or other window lowers a best") {
  Bytes stored = stored_after(1);
  Sitting one(stored);
  Sitting other(stored);
  one.engine.start_recording();
  one.count(4);
  const Replay replay = *one.engine.stop_recording();
  one.engine.set_state("n", 0);
  one.count(1);
  one.store(stored);
  other.count(1);
  other.store(stored);
  CHECK(value_in(stored) == 8);
  CHECK_OK(other.engine.play(replay));
  other.count(4);
  CHECK_FALSE(other.saved.has_changes());
  other.count(1);
  other.store(stored);
  CHECK(value_in(stored) == 9);
}

TEST_CASE("stored bytes that are damaged, or another game's, are refused") {
  Bytes stored = stored_after(1);
  const Sitting sitting({});
  stored.pop_back();
  CHECK_FAILS(sitting.saved.read(stored), "cut short");
  CHECK_FAILS(sitting.saved.update(Engine(counter(counter_json, "other")).save()),
              "from the game \"other\"");
}

TEST_CASE("a stored cartridge keeps its sounds and its saved state, and a stored best opens") {
  const Cartridge chimes = *load_cartridge(NEURALENGINE_DATA "/version_2/chimes.cart");
  CHECK(chimes.manifest().saved == std::vector<std::string>{"best"});
  REQUIRE(chimes.manifest().sounds.size() == 3);
  CHECK(chimes.manifest().sounds[1].sweep.constant == -200);
  CHECK(chimes.manifest().sounds[1].pan.readout == "missed.pan");
  const Bytes stored = *read_file(NEURALENGINE_DATA "/version_1/flappy.saved");
  CHECK(SavedState(built_game("flappy")).read(stored)->at(0).value == 2);
}

}  // namespace
}  // namespace neuralengine::testing
