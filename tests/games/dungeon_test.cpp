#include "games/against_oracle.hpp"
#include "games/dungeon_oracle.hpp"

namespace neuralengine::testing {
namespace {

/// A living hero on the route, with the foes and the fireball close by.
void bring_together(Engine& engine, Dice& dice) {
  const dungeon::Spot spot = dungeon::route.at(dice.below(dungeon::route.size() - 1));
  const auto place = [&](const std::string& name, int spread, int parts) {
    for (const auto& [axis, middle] : {std::pair{"_x", spot.x}, {"_z", spot.z}}) {
      const double at = middle + 1.0 * dice.between(-spread * parts, spread * parts) / parts;
      CHECK_OK(engine.set_state(name + axis, static_cast<float>(std::clamp(at, 1.25, 30.75))));
    }
    engine.set_state(name + "_y", 0.375F + 0.25F * static_cast<float>(dice.between(-2, 4)));
  };
  place("hero", 1, 1024);
  place("fireball", 1, 4);
  for (int foe = 0; foe < 8; ++foe)
    place(strings::concat("enemy", foe), 1 + foe / 2, dice.one_in(2) ? 2 : 1024);
  engine.set_state("won", 0);
  engine.set_state("reload", 0);
}

TEST_CASE("the dungeon equals its oracle") {
  const Cartridge game = built_game("dungeon");
  Engine engine(game);
  DungeonOracle oracle;
  Masher masher(game, 1);
  Dice dice(1);
  const std::size_t autopilot = game.controls().size() - 2;
  int wins = 0;
  // A masher alone never leaves the first room, so it only interrupts the pilot.
  for (int tick = 0, mashed = 0; tick < sample_size(10'000, 50'000); ++tick) {
    const std::span<const float> mashing = masher.next();
    std::vector<float> controls(mashing.begin(), mashing.end());
    mashed = dice.one_in(400) ? dice.between(5, 60) : std::max(mashed - 1, 0);
    controls[autopilot] = mashed == 0 ? 1 : 0;
    controls.back() =
        (oracle.won == 1 || oracle.health == 0 || tick % 6000 == 0) && tick % 50 == 0 ? 1 : 0;
    wins += controls.back() == 1 ? oracle.won : 0;
    step_both(engine, oracle, controls);
  }
  CHECK(wins > 0);
  check_mixed_play(game, DungeonOracle(), sample_size(1000, 50'000));
  check_random_states(game, DungeonOracle(), sample_size(2000, 20'000), bring_together);
  check_replay(game, 300);
}

TEST_CASE("the dungeon's pilot takes both keys, slays all eight, and gets out") {
  Engine engine(built_game("dungeon"));
  engine.hold("autopilot");
  engine.step(4000);
  CHECK(*engine.state("won") == 1);
  CHECK(*engine.state("taken0") + *engine.state("taken1") == 2);
  for (int foe = 0; foe < 8; ++foe)
    CHECK(*engine.state(strings::concat("enemy", foe, "_health")) == 0);
}

TEST_CASE("a hero with no key is stopped by the blue door, and one who never fires is killed") {
  Engine engine(built_game("dungeon"));
  engine.set_state("hero_z", 12.5);
  engine.hold("up");
  engine.step(20);
  CHECK(*engine.state("hero_z") == 11.875);
  engine.step(1000);
  CHECK(*engine.state("health") == 0);
}

}  // namespace
}  // namespace neuralengine::testing
