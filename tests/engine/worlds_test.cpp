// The quick tick and Worlds, against the reference evaluator and the engine.
#include "neuralengine/json.hpp"
#include "support/back_ends.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

/// Full of the pairs and chains that are rewritten, on a lattice or off it.
Cartridge random_function(Dice& dice, bool on_lattice) {
  NetworkSpec spec;
  for (int i = 0; i < 4; ++i)
    spec.inputs.push_back({strings::concat("in", i), -8, 8, on_lattice ? 0.5 : 0, 0});
  const auto number = [&] {
    return static_cast<float>(on_lattice ? dice.between(-4, 4) / 2.0 : dice.uniform(-2, 2));
  };
  const auto last = [&] {
    return static_cast<std::uint32_t>(spec.inputs.size() + spec.neurons.size() - 1);
  };
  const auto any_weights = [&] {
    std::vector<Weight> weights(dice.below(dice.one_in(8) ? 14 : 4));
    for (Weight& weight : weights)
      weight = {static_cast<std::uint32_t>(dice.below(last() + 1)), number()};
    return weights;
  };
  for (int circuits = dice.one_in(4) ? 60 : 14; circuits > 0; --circuits) {
    const std::vector<Weight> weights = any_weights();
    spec.neurons.add(number(), weights);
    if (dice.one_in(2)) {
      spec.neurons.add(number(), weights);
      spec.neurons.add(number(), std::array<Weight, 2>{{{last() - 1, -1}, {last(), 1}}});
    }
    while (dice.one_in(2))
      spec.neurons.add(number(), std::array{Weight{last(), dice.one_in(2) ? 1.0F : -1.0F}});
  }
  for (int i = 0; i < 8; ++i) {
    spec.outputs.add(number(), any_weights());
    spec.output_names.push_back(strings::concat("out", i));
  }
  return *cartridge_around(*Network::make(spec), "random");
}

bool have_same_bits(std::span<const float> a, std::span<const float> b) {
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  return std::ranges::equal(a, b, {}, bits, bits);
}

/// Each world has its own random play, beside an engine and the reference.
void check_worlds(const Cartridge& game, const WorldsOptions& options, std::size_t count,
                  int ticks) {
  Worlds worlds = *Worlds::make(game, count, options);
  Engine engine(game, {.compiler = options.compiler});
  Cell reference(game.rules());
  Dice dice(count);
  std::vector<float> state(game.states().size());
  for (std::size_t world = 1; world < count; world += 2) {
    randomise_state(engine, dice);
    CHECK_OK(worlds.set(world, engine.state()));
  }
  for (int tick = 0; tick < ticks; ++tick) {
    std::vector<std::vector<float>> expected;
    for (std::size_t world = 0; world < count; ++world) {
      worlds.get(world, state);
      std::vector<float> controls;
      for (const Input& control : game.controls()) {
        const float value = control.step == 0 ? static_cast<float>(dice.uniform(-8, 8))
                                              : random_value(control, dice);
        controls.push_back(control.name == "reset" && !dice.one_in(20) ? 0 : value);
        worlds.control({static_cast<std::uint32_t>(controls.size() - 1)})[world] = controls.back();
      }
      const std::span<const float> outputs = reference.run(state, controls);
      expected.emplace_back(outputs.begin(), outputs.end());
      for (std::uint32_t i = 0; i < state.size(); ++i) engine.set_state(StateHandle{i}, state[i]);
      engine.step(controls);
      REQUIRE(have_same_bits(engine.state(), outputs.first(state.size())));
      REQUIRE(have_same_bits(engine.readouts(), outputs.subspan(state.size())));
    }
    REQUIRE(std::ranges::equal(engine.activations(), reference.activations()));
    REQUIRE(worlds.step().message() == "");
    for (std::size_t world = 0; world < count; ++world) {
      std::vector<float> got = state;
      worlds.get(world, got);
      for (std::uint32_t i = 0; i < game.readouts().size(); ++i)
        got.push_back(worlds.readout({i})[world]);
      REQUIRE(have_same_bits(got, expected[world]));
    }
  }
}

TEST_CASE("worlds and the engine equal the reference on the games, with every back end") {
  for (const std::string& name : sample_of_games({"flappy", "isles", "parkour", "cup-pong"})) {
    for (const WorldsOptions& options : back_ends()) {
      CAPTURE(name);
      CAPTURE(options.kernel.name);
      CAPTURE(options.compiler.name);
      check_worlds(built_game(name), options, 70, sample_size(4, 40));
    }
  }
  check_worlds(*open_cartridge(NEURALENGINE_DATA "/samples/bounce.json"), {.threads = 3}, 700, 3);
}

TEST_CASE("worlds and the engine equal the reference on random networks") {
  Dice dice(1);
  for (int trial = 0; trial < sample_size(300, 5'000); ++trial) {
    CAPTURE(trial);
    const Cartridge game = random_function(dice, trial % 4 != 0);
    for (const WorldsOptions& options : back_ends()) check_worlds(game, options, 20, 1);
  }
}

TEST_CASE("sums that round, round as the reference does") {
  const Cartridge game = *cartridge_around(*network_from_json(R"({"format": "sparse-relu-net-v1",
      "inputs": [{"name": "x", "min": 0, "max": 16777215, "step": 1}],
      "nodes": [{"weights": [[0, 16777213]]}, {"weights": [[1, 16777211]]}],
      "outputs": [{"name": "y", "weights": [[2, 1], [1, -16777211]]}]})"),
                                           "large");
  for (const WorldsOptions& options : back_ends()) check_worlds(game, options, 64, 1);
}

TEST_CASE("a world can be got, set, cloned, reset and drawn") {
  const Cartridge flappy = built_game("flappy");
  Worlds worlds = *Worlds::make(flappy, 130, {.threads = 2});
  const std::span<float> score = worlds.state(*flappy.find_state("score"));
  worlds.control(*flappy.find_control("autopilot"))[129] = 1;
  CHECK_OK(worlds.step(300));
  CHECK_OK(worlds.clone(129, 5));
  CHECK_OK(worlds.step(100));
  Engine engine(flappy);
  engine.hold("autopilot");
  engine.step(400);
  std::vector<float> state(14);
  CHECK_OK(worlds.get(5, state));
  CHECK(std::ranges::equal(state, engine.state()));
  CHECK(score[4] == 0);

  Bytes frames(std::size_t{3} * 4 * 30 * 40);
  CHECK_OK(worlds.render(frames, 30, 40, PixelFormat::rgba, 3));
  CHECK(std::ranges::equal(std::span(frames).last(4 * 30 * 40), frame_of(engine, 30, 40).bytes()));
  CHECK_FAILS(worlds.render(frames, 30, 40, PixelFormat::rgba, 128), "not whole frames");

  Bytes mask(130);
  mask[129] = 1;
  CHECK_OK(worlds.reset(mask));
  CHECK(score[129] == 0);
  CHECK(worlds.state(*flappy.find_state("best"))[129] == score[5]);
  CHECK_OK(worlds.get(5, state));
  CHECK(std::ranges::equal(state, engine.state()));

  state[4] = 0.5;
  CHECK_FAILS(worlds.set(0, state), "\"score\" cannot be 0.5");
  CHECK_FAILS(worlds.clone(0, 130), "no world 130");
  CHECK_FAILS(worlds.reset(Bytes(3)), "3 entries");
  CHECK_FAILS(Worlds::make(flappy, 0), "not 0");
  CHECK_FAILS(Worlds::make(flappy, SIZE_MAX), "worlds of this game");
}

TEST_CASE("a world that is not as declared stops, and the others go on") {
  const Cartridge leaky =
      *cartridge_around(*network_from_json(R"({"format": "sparse-relu-rnn-v1", "nodes": [],
      "inputs": [{"name": "n", "min": 0, "max": 9, "step": 1}, {"name": "add", "min": 0, "max": 2, "step": 0.5, "initial": 1}],
      "outputs": [{"name": "n", "weights": [[0, 1], [1, 1]]}]})"),
                        "leaky");
  for (const WorldsOptions& options : back_ends()) {
    for (const auto& [n, add, words] :
         {std::tuple{9.0F, 1.0F, "world 70: its next state: \"n\" cannot be 10"},
          {3.0F, 0.5F, "its next state: \"n\" cannot be 3.5"},
          {3.0F, 3.0F, "world 70: \"add\" cannot be 3"},
          {3.0F, NAN, "\"add\" cannot be nan"},
          {0.5F, 0.5F, "world 70: \"n\" cannot be 0.5"}}) {
      Worlds worlds = *Worlds::make(leaky, 100, options);
      worlds.state({0})[70] = n;
      worlds.control({0})[70] = add;
      CHECK_FAILS(worlds.step(2), words);
      CHECK(worlds.state({0})[70] == n);
      CHECK(std::ranges::count(worlds.state({0}), 2.0F) == 99);
    }
    Worlds worlds = *Worlds::make(leaky, 100, options);
    worlds.state({0})[90] = 9;  // partway through a block
    CHECK_FAILS(worlds.step(), "world 90");
    CHECK(std::ranges::count(worlds.state({0}), 1.0F) == 99);
    Engine engine(leaky, {.compiler = options.compiler});
    CHECK_FAILS(engine.step(20), "at tick 10 the rules make \"n\" 10");
    CHECK_FAILS(engine.step(std::array{0.5F}), "\"n\" 9.5");
    CHECK((engine.tick() == 9 && engine.state()[0] == 9));
  }
}

TEST_CASE("a range whose end is between two steps admits no value beyond it") {
  const Cartridge game =
      *cartridge_around(*network_from_json(R"({"format": "sparse-relu-rnn-v1", "nodes": [],
      "inputs": [{"name": "n", "min": 0.5, "max": 9, "step": 1}],
      "outputs": [{"name": "n", "bias": -1, "weights": [[0, 1]]}]})"),
                        "countdown");
  for (const WorldsOptions& options : back_ends()) {
    CHECK_FAILS(Worlds::make(game, 64, options)->step(), "\"n\" cannot be 0");
    CHECK_FAILS(Engine(game, {.compiler = options.compiler}).step(), "\"n\" 0");
  }
}

}  // namespace
}  // namespace neuralengine::testing
