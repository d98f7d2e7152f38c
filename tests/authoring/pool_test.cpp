// Pools and tile bodies, against the same in ordinary code.
#include "games/against_oracle.hpp"
#include "games/tile_world.hpp"
#include "neuralengine/authoring.hpp"

namespace neuralengine::testing {
namespace {

struct Counter {
  State value;
  State tag;
};

struct CountersOracle {
  struct Slot {
    int alive = 0, value = 5, tag = 0;
  };
  std::array<Slot, 5> slots;
  int failures = 0;

  std::vector<int*> state() {
    std::vector<int*> values;
    for (Slot& slot : slots) values.insert(values.end(), {&slot.alive, &slot.value, &slot.tag});
    values.push_back(&failures);
    return values;
  }

  Slot* spawn() {
    const auto slot = std::ranges::find(slots, 0, &Slot::alive);
    return slot == slots.end() ? nullptr : &(*slot = {1, 5, 0});
  }

  void step(std::span<const float> controls) {
    if (controls[0] != 0) {
      Slot* const first = spawn();
      Slot* const second = first != nullptr ? spawn() : nullptr;
      if (first != nullptr) first->value = 3 + static_cast<int>(controls[2]);
      if (second != nullptr) second->tag = 1;
      if (first == nullptr) failures = (failures + 1) % 10;
    }
    Slot* least = nullptr;
    for (Slot& slot : slots) {
      if (slot.alive != 0 && slot.value < 20) ++slot.value;
      if (slot.alive != 0 && (least == nullptr || slot.value < least->value)) least = &slot;
    }
    if (least != nullptr) least->tag = 2;
    const auto full = std::ranges::find_if(
        slots, [](const Slot& slot) { return slot.alive != 0 && slot.value >= 18; });
    if (full != slots.end() && controls[1] != 0) full->value -= 9;
    if (full != slots.end() && controls[1] == 0) full->alive = 0;
    if (controls[3] != 0) *this = {};
  }
};

TEST_CASE("a pool spawns, visits and removes as a loop over slots does") {
  ReLUBuilder game;
  Pool pool(game, "counter", 5, [&] {
    return Counter{game.state("value", {.min = 3, .max = 20, .initial = 5}),
                   game.state("tag", {.max = 2})};
  });
  const State failures = game.state("failures", {.max = 9});
  const Bit add = game.button("add");
  const Bit spare = game.button("spare");
  const Signal start = game.number("start", {.max = 12});
  game.when(add, [&] {
    const Bit spawned = pool.spawn([&](const Counter& first) {
      first.value = 3 + start;
      pool.spawn([](const Counter& second) { second.tag = 1; });
    });
    failures = (failures + !spawned) % 10;
  });
  pool.for_each([&](const Counter& one) { game.when(one.value < 20, [&] { ++one.value; }); });
  pool.for_least([](const Counter& one) { return Signal(one.value); },
                 [](const Counter& one) { one.tag = 2; });
  pool.for_first([](const Counter& one) { return one.value >= 18; },
                 [&](const Counter& one) {
                   game.when(spare && one.value >= 18, [&] { one.value -= 9; });
                   game.when(!spare, [&] { pool.remove(one); });
                 });
  const Cartridge cartridge = game.build();
  CHECK(cartridge.states()[4].name == "counter1_value");
  check_mixed_play(cartridge, CountersOracle(), 5000);
  check_random_states(cartridge, CountersOracle(), 5000, [](Engine&, Dice&) {});
}

TEST_CASE("a body moves through any map as one that goes a step at a time, however fast") {
  for (int seed = 0; seed < sample_size(12, 200); ++seed) {
    Dice dice(static_cast<std::uint64_t>(seed));
    TileWorld world = {12, dice.one_of(std::vector{4, 5, 8}), {}, {0, 2}, {1}};
    for (int cell = 0; cell < 12 * 9; ++cell)
      world.cells.push_back(dice.one_in(4) ? dice.between(0, 3) : -1);
    WorldBody plain = {dice.between(1, 40), dice.between(1, 40), 80, 80};
    ReLUBuilder game;
    const TileMap map(world.columns, world.cells, world.side);
    const TileTerrain terrain(game, map, {.solid = world.solid, .ledges = world.ledges});
    const TileBody body = terrain.body(
        "body",
        {.size = {plain.width / 4.0, plain.height / 4.0}, .top_speed = {20, 20}, .step = 0.25});
    game.readout("under", map.tile_at(body.at));
    const auto [left, right, ceiling, floor] = terrain.move(body);
    game.readout("met", left + 2 * right + 4 * ceiling + 8 * floor);
    Engine engine(game.build());
    for (int trial = 0; trial < 500; ++trial) {
      randomise_state(engine, dice);
      copy_state(engine, plain);
      const int under = world.tile_at(plain.x, plain.y);
      const int met = world.move(plain);
      engine.step();
      for (std::size_t i = 0; i < plain.state().size(); ++i)
        REQUIRE(in_steps(engine, i) == *plain.state()[i]);
      REQUIRE(std::ranges::equal(engine.readouts(), std::array{under, met}));
    }
  }
}

}  // namespace
}  // namespace neuralengine::testing
