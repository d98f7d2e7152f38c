#include <set>

#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

std::vector<float> state_of(const Engine& engine) {
  return {engine.state().begin(), engine.state().end()};
}

TEST_CASE("a condition narrows the result") {
  ReLUBuilder game;
  const State x = game.state("x", {.min = -100, .max = 719});
  const State n = game.state("n", {.min = 0, .max = 9});
  const Bit go = game.button("go");
  CHECK(select(x < 0, x + 720, x).range() == Range{0, 719});
  CHECK(select(n == 9, 0, n + 1).range() == Range{0, 9});
  CHECK(select(go && n > 0, n - 1, n).range() == Range{0, 9});
  game.when(n < 9, [&] { game.when(go, [&] { n += 1; }).otherwise([&] { n = 2; }); });
  CHECK(Signal(n).range() == Range{1, 9});
  const StateArray counts = game.array("count", 3, {.min = 0, .max = 5});
  counts[x] = minimum(counts[x] + 1, 5);
  counts[0] = counts[1];
  CHECK_NOTHROW((void)game.build());
}

TEST_CASE("circuits cost what they say") {
  const auto neurons =
      [](const std::function<Signal(const Signal&, const Signal&, const Bit&)>& circuit) {
        ReLUBuilder game;
        const Signal x = game.number("x", {.min = -100, .max = 100});
        const Signal y = game.number("y", {.min = 0, .max = 15});
        game.readout("out", circuit(x, y, game.button("b")));
        return game.build().rules().neurons().size();
      };
  CHECK(neurons([](const auto& x, const auto&, const auto&) { return x >= 3; }) == 2);
  CHECK(neurons([](const auto& x, const auto& y, const auto& b) {
          return x > 3 && x < 9 && y > 2 && b;
        }) == 4);
  CHECK(neurons([](const auto& x, const auto& y, const auto& b) { return select(b, x, y); }) == 1);
  CHECK(neurons([](const auto&, const auto&, const auto& b) { return select(b, 4, 9); }) == 0);
  CHECK(neurons([](const auto& x, const auto& y, const auto&) { return x * y; }) <= 12);
  CHECK(neurons([](const auto& x, const auto&, const auto&) { return (x > 3) + (x > 3); }) == 2);
  CHECK(neurons([](const auto& x, const auto&, const auto&) {
          return (x > 3) - (x > 3) + (x > 100);
        }) == 0);
}

TEST_CASE("a long sum that many neurons read is held once") {
  ReLUBuilder game;
  const Signal total = sum(game.array("cell", 20, {.min = 0, .max = 9, .kept = true}));
  for (int i = 1; i <= 10; ++i) game.readout(strings::concat("over", i), relu(total - 10 * i));
  Engine engine(game.build());
  CHECK(engine.cartridge().rules().neurons().weight_count() == 20 + 10);
  for (const char* cell : {"cell3", "cell19"}) engine.set_state(cell, 8);
  engine.step();
  CHECK(*engine.readout("over1") == 6);
}

TEST_CASE("the bytes do not depend on the order in which signals are made") {
  const auto build = [](bool reversed) {
    ReLUBuilder game;
    const State x = game.state("x", {.min = 0, .max = 99});
    std::vector<Signal> parts(6);
    for (std::size_t k = 0; k < parts.size(); ++k) {
      const std::size_t i = reversed ? parts.size() - 1 - k : k;
      game.scope(strings::concat("part", i), [&] { parts[i] = mod(x * (i + 1), 7) * (x > 50); });
    }
    x = sum(parts);
    return encode_cartridge(game.build());
  };
  CHECK(build(false) == build(true));
}

TEST_CASE("reset gives the initial values, which may depend on kept state") {
  ReLUBuilder game;
  const State level = game.state("level", {.min = 0, .max = 9, .initial = 2, .kept = true});
  const State fuel = game.state("fuel", {.min = 0, .max = 99});
  const State steps = game.state("steps", {.min = 5, .max = 8});
  steps += 1;
  fuel = maximum(fuel - 1, 0);
  game.when(steps > 8, [&] { level = minimum(level + 1, 9); });
  game.reset_when(steps > 8);
  game.event("ticked");
  game.on_reset([&] { fuel = 10 * level + 1; });
  Engine engine(game.build());
  CHECK(state_of(engine) == std::vector<float>{2, 21, 5});
  engine.step(3);
  CHECK(state_of(engine) == std::vector<float>{2, 18, 8});
  const Bytes before = engine.save();
  engine.step();
  CHECK(state_of(engine) == std::vector<float>{3, 31, 5});
  CHECK(*engine.readout("ticked") == 1);
  CHECK_OK(engine.restore(before));
  engine.pulse("reset");
  engine.step();
  CHECK(state_of(engine) == std::vector<float>{2, 21, 5});
  CHECK(*engine.readout("ticked") == 0);
}

TEST_CASE("pressed is true for one tick of a hold; locals and readouts follow their blocks") {
  ReLUBuilder game;
  const State presses = game.state("presses", {.min = 0, .max = 9});
  const Bit fire = game.button("fire");
  const State bonus = game.local(1);
  game.when(presses > 0, [&] {
    bonus = 3;
    game.readout("earlier", presses + 10);
  });
  game.when(game.pressed(fire), [&] { presses = minimum(presses + bonus, 9); });
  Engine engine(game.build());
  engine.hold("fire");
  engine.step();
  CHECK(*engine.readout("earlier") == 0);
  engine.step(4);
  CHECK(*engine.readout("earlier") == 11);
  engine.pulse("fire", 0);
  engine.step(3);
  CHECK(*engine.state("presses") == 4);
}

TEST_CASE("a button held through a restart is not pressed again") {
  ReLUBuilder game;
  const State games = game.state("games", {.min = 0, .max = 9, .kept = true});
  const Bit start = game.pressed(game.button("start"));
  games = minimum(games + start, 9);
  game.reset_when(start);
  Engine engine(game.build());
  engine.hold("start");
  engine.step(4);
  CHECK(*engine.state("games") == 1);
}

TEST_CASE("a frozen tick changes only kept state, and the reset control still resets") {
  ReLUBuilder game;
  const State count = game.state("count", {.min = 0, .max = 9, .initial = 2});
  const State ticks = game.state("ticks", {.min = 0, .max = 9, .kept = true});
  const Bit up = game.button("up");
  game.freeze_when(game.button("freeze"));
  count = minimum(count + game.pressed(up), 9);
  ticks = minimum(ticks + 1, 9);
  game.reset_when(ticks == 1);
  game.readout("seven", 7);
  Engine engine(game.build());
  engine.set_state("count", 5);
  engine.hold("up");
  engine.pulse("freeze");
  engine.step();
  CHECK(state_of(engine) == std::vector<float>{5, 1, 1});
  CHECK(*engine.readout("seven") == 0);
  engine.step();
  CHECK(state_of(engine) == std::vector<float>{5, 2, 1});
  CHECK(*engine.readout("seven") == 7);
  engine.step(std::array{0.0F, 1.0F, 1.0F});
  CHECK(state_of(engine) == std::vector<float>{2, 2, 0});
}

TEST_CASE("a pause button that is held counts once, unless the freeze is hidden from presses") {
  for (const bool hidden : {false, true}) {
    ReLUBuilder game;
    const Flag halted = game.flag("halted", {.kept = true});
    const State presses = game.state("presses", {.min = 0, .max = 99, .kept = true});
    game.when(game.pressed(game.button("p")), [&] {
      halted = !halted;
      presses = minimum(presses + 1, 99);
    });
    game.freeze_when(halted, {.presses = hidden});
    Engine engine(game.build());
    engine.hold("p");
    engine.step(3);
    CHECK(state_of(engine) == (hidden ? std::vector<float>{0, 2, 1} : std::vector<float>{1, 1, 1}));
  }
}

TEST_CASE("ordinary C++ means what it says: enums, int variables, auto, bits from select") {
  enum class Mode { idle, busy };
  ReLUBuilder game;
  std::vector<int> start = {1, 2};
  const StateArray pair = game.array("pair", start, {.min = 0, .max = start[1]});
  const State mode = game.state("mode", {.min = Mode::idle, .max = Mode::busy});
  const Flag odd = game.flag("odd");
  const Flag seen = game.local_flag();
  const auto first = pair[0];
  pair[0] = pair[1];
  pair[1] = first;
  game.when(mode == Mode::idle, [&] { seen = true; });
  mode = Mode::busy;
  odd = select(seen, !odd, odd);
  game.readout("count", sum(std::vector<Bit>{odd, seen}) + lookup({start[0], 10}, mode));
  Engine engine(game.build());
  engine.step();
  CHECK(state_of(engine) == std::vector<float>{2, 1, 1, 1});
  CHECK(*engine.readout("count") == 12);
  CHECK(game.array("one", {3}, {.min = 0, .max = 3}).size() == 1);
}

TEST_CASE("a shallow spline stays within a quarter") {
  for (const double step : {1.0, 1.0 / 16}) {
    ReLUBuilder game;
    game.readout("y", spline({{0, 1}, {999, 4}, {1254, 3}},
                             game.number("x", {.min = 0, .max = 1300, .step = step})));
    Engine engine(game.build());
    for (int x = 0; x <= 1300; ++x) {
      engine.step(std::array{static_cast<float>(x), 0.0F});
      const double expected = 1 + std::min(x, 999) / 333.0 - std::clamp(x - 999, 0, 255) / 255.0;
      REQUIRE(std::abs(engine.readouts()[0] - expected) <= 0.25);
    }
  }
}

TEST_CASE("a spline stays within a quarter wherever its knots fall") {
  Dice dice(1);
  for (int trial = 0; trial < 60; ++trial) {
    const auto step = dice.one_of<double>({1.0 / 256, 1.0 / 16, 1});
    std::vector<Knot> knots = {{0, 0}, {0.1, 100}, {0.2, 0}};
    while (knots.size() < 8)
      knots.push_back({knots.back().x + dice.uniform(0.01, 0.7), dice.uniform(-50, 50)});
    ReLUBuilder game;
    game.readout("y", spline(knots, game.number("x", {.min = -1, .max = 4, .step = step})));
    Engine engine(game.build());
    for (int index = 0; index * step <= 5; ++index) {
      const double x = index * step - 1;
      double expected = 0;
      for (std::size_t i = 1; i < knots.size(); ++i)
        expected += (knots[i].y - knots[i - 1].y) *
                    std::clamp((x - knots[i - 1].x) / (knots[i].x - knots[i - 1].x), 0.0, 1.0);
      engine.step(std::array{static_cast<float>(x), 0.0F});
      REQUIRE(std::abs(engine.readouts()[0] - expected) <= 0.25);
    }
  }
}

TEST_CASE("a small disc is as round as a large one") {
  ReLUBuilder game;
  game.readout("inside", within_radius(game.number("x", {.min = 0, .max = 1, .step = 1.0 / 4096}),
                                       0, 1.0 / 128));
  Engine engine(game.build());
  for (const float steps : {31.0F, 34.0F}) {
    engine.step(std::array{steps / 4096, 0.0F});
    CHECK(engine.readouts()[0] == (steps < 32 ? 1 : 0));
  }
}

TEST_CASE("write_cartridge reports any exception") {
  const TempDirectory directory;
  const std::string file = (directory.path / "game.cart").string();
  const std::array<const char*, 2> arguments = {"compiler", file.c_str()};
  CHECK(write_cartridge(2, arguments.data(),
                        []() -> Cartridge { throw std::out_of_range("expected by a test"); }) == 1);
  CHECK(write_cartridge(2, arguments.data(), []() -> Cartridge { throw 7; }) == 1);
  CHECK(is_empty(directory.path));
}

TEST_CASE("rounding, tables of functions, and digits in any base") {
  ReLUBuilder game;
  const Signal x = game.number("x", {.min = -40, .max = 40, .step = 0.25});
  game.readout("rounded", round_div(x, 3));
  game.readout("sine", tabulate(x, [](double angle) { return 1000 * std::sin(angle / 8); }));
  game.readout("digit", digits(x + 40, 3, 3)[1]);
  Engine engine(game.build());
  for (int quarters = -160; quarters <= 160; ++quarters) {
    const double value = quarters / 4.0;
    engine.step(std::array{static_cast<float>(value), 0.0F});
    REQUIRE(engine.readouts()[0] == std::floor(value / 3 + 0.5));
    REQUIRE(std::abs(engine.readouts()[1] - 1000 * std::sin(value / 8)) <= 0.5);
    REQUIRE(engine.readouts()[2] == (quarters + 160) / 12 % 3);
  }
}

TEST_CASE("the generator follows its formula through all 65,536 positions") {
  ReLUBuilder game;
  const Random random = game.random("z", {.seed = 7});
  game.readout("die", random.next(1, 6));
  Engine engine(game.build());
  int z = 7;
  std::set<int> seen;
  for (int i = 0; i < 65'536; ++i) {
    z = (75 * z + 74) % 65'537;
    seen.insert(z);
    REQUIRE(bool(engine.step()));
    REQUIRE(engine.state()[0] == z);
    REQUIRE(engine.readouts()[0] == 1 + z % 6);
  }
  CHECK(seen.size() == 65'536);
}

TEST_CASE("long tables, long chains and wide digits stay exact") {
  Dice dice(1);
  std::vector<double> table(3000);
  for (double& entry : table) entry = dice.between(0, 255);
  ReLUBuilder game({.on_remark = [](const std::string&) {}});
  const Signal i = game.number("i", {.min = -5, .max = 3005});
  Signal chain = 0;
  for (int k = 0; k < 3000; ++k)
    chain = select(i == k, table[static_cast<std::size_t>(k)] + i, chain);
  game.readout("table", lookup(table, i));
  game.readout("chain", chain);
  game.readout("digit", digits(i * 333 + 1665, 7)[2]);
  Engine engine(game.build());
  for (int k = -5; k <= 3005; k += 7) {
    const bool inside = k >= 0 && k < 3000;
    engine.step(std::array{static_cast<float>(k), 0.0F});
    REQUIRE(engine.readouts()[0] == (inside ? table.begin()[k] : 0));
    REQUIRE(engine.readouts()[1] == (inside ? table.begin()[k] + k : 0));
    REQUIRE(engine.readouts()[2] == (k * 333 + 1665) / 10'000 % 10);
  }
}

TEST_CASE("scopes name neurons and their costs") {
  ReLUBuilder game;
  const Signal x = game.number("x", {.min = 0, .max = 9});
  game.scope("outer", [&] { game.scope("inner", [&] { game.readout("big", x > 4); }); });
  const std::vector<PartCost> costs = cost_by_part(game.build().rules());
  REQUIRE(costs.size() == 1);
  CHECK(costs[0].name == "outer/inner");
  CHECK(costs[0].neurons == 2);
}

}  // namespace
}  // namespace neuralengine::testing
