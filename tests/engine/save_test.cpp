#include "support/checks.hpp"
#include "support/counter.hpp"
#include "support/reseal.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("a save holds the tick, the held controls and the pending pulses, at a fixed size") {
  Engine engine(counter());
  const std::size_t size = engine.save().size();
  engine.hold("up");
  engine.step(2);
  engine.pulse("boost", 2);
  CHECK(engine.save().size() == size);
  Engine other(counter());
  CHECK_OK(other.restore(engine.save()));
  other.step();
  CHECK(other.tick() == 3);
  CHECK(*other.state("n") == 8);
  Bytes small(size - 1);
  CHECK_FAILS(engine.save(small), "a save takes");
}

TEST_CASE("a save outlives other weights and other controls") {
  Engine engine(counter());
  engine.set_state("n", 7);
  Engine later(counter(replaced(replaced(counter_json, "-8", "-7"), "boost", "turbo")));
  CHECK_OK(later.restore(engine.save()));
  CHECK(*later.state("n") == 7);
}

TEST_CASE("a refused restore says why, and changes nothing") {
  Engine engine(counter());
  engine.hold("up");
  engine.step(2);
  const Bytes before = engine.save();
  const auto restore_from = [&](const Cartridge& cartridge) {
    return engine.restore(Engine(cartridge).save());
  };
  CHECK_FAILS(restore_from(counter(counter_json, "other")),
              R"(from the game "other", not "counter")");
  CHECK_FAILS(restore_from(counter(counter_json, "counter", 2)), "from revision 2");
  CHECK_FAILS(restore_from(counter(replaced(counter_json, "\"max\": 9", "\"max\": 12"))),
              "the save has \"n\" (0..12");
  const Bytes fresh = Engine(counter()).save();
  for (std::size_t size = 0; size < fresh.size(); ++size) {
    CHECK_FALSE(engine.restore(ByteView(fresh).first(size)));
    CHECK_FALSE(engine.restore(resealed({fresh.data(), fresh.data() + size})));
  }
  Bytes wrong = fresh;
  const std::array<std::uint8_t, 4> three = {0, 0, 0x40, 0x40};
  std::ranges::search(wrong, three).begin()[3] = 0x42;
  CHECK_FAILS(engine.restore(wrong), "corrupted");
  CHECK_FAILS(engine.restore(resealed(wrong)), "\"n\" cannot be 48");
  CHECK(engine.save() == before);
}

TEST_CASE("restoring by name keeps what fits and reports the rest") {
  Engine wider(counter(replaced(counter_json, "\"max\": 9", "\"max\": 12"), "counter", 2));
  Engine engine(counter());
  wider.set_state("n", 8);
  CHECK(engine.restore_by_name(wider.save())->skipped.empty());
  CHECK(*engine.state("n") == 8);
  wider.set_state("n", 11);
  CHECK_SAYS(engine.restore_by_name(wider.save())->skipped.at(0), "cannot be 11");
  CHECK(*engine.state("n") == 3);
  const Bytes renamed = Engine(counter(replaced(counter_json, "\"n\"", "\"m\""))).save();
  CHECK(engine.restore_by_name(renamed)->skipped ==
        std::vector<std::string>{"\"m\" is no longer in the game", "\"n\" is not in the save"});
  CHECK_FAILS(engine.restore_by_name(Engine(counter(counter_json, "other")).save()),
              "from the game");
}

}  // namespace
}  // namespace neuralengine::testing
