#include "neuralengine/prove.hpp"

#include <atomic>
#include <csignal>
#include <future>

#include "neuralengine/json.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

using Verdict = Proof::Verdict;

Verdict verdict_on(const Cartridge& game, const std::string& property) {
  return prove(game, {.property = property})->verdict;
}

TEST_CASE("the games are proved closed") {
  for (const std::string& name : sample_of_games({"flappy", "pong", "isles"})) {
    CAPTURE(name);
    CHECK(prove(built_game(name))->verdict == Verdict::proved);
    // Z3 gives up on large games.
    const bool is_small = built_game(name).rules().neurons().size() < 300;
    const Verdict alone =
        prove(built_game(name), {.seconds = is_small ? 900.0 : 5, .z3_alone = true})->verdict;
    CHECK((alone == Verdict::proved || (!is_small && alone == Verdict::unknown)));
  }
}

TEST_CASE("a planted wrong weight is caught, with a counterexample that the engine refuses") {
  const Cartridge flappy = built_game("flappy");
  for (const auto& [state, factor] :
       {std::pair{4U, 2.0F}, {0U, 0.5F}}) {  // Out of range; off its lattice.
    NetworkSpec spec = flappy.rules().spec();
    spec.outputs = {};
    for (std::size_t i = 0; i < spec.output_names.size(); ++i) {
      const Sum sum = flappy.rules().outputs()[i];
      std::vector<Weight> weights(sum.weights.begin(), sum.weights.end());
      if (i == state) weights[0].coefficient *= factor;
      spec.outputs.add(sum.bias, weights);
    }
    const Cartridge broken = *Cartridge::make(flappy.manifest(), *Network::make(spec));
    const Proof proof = *prove(broken);
    REQUIRE(proof.verdict == Verdict::refuted);
    CHECK_SAYS(proof.reason, flappy.states()[state].name);
    CHECK_FALSE(flappy.states()[state].allows(Cell(broken.rules()).run(proof.inputs)[state]));
  }
}

TEST_CASE("properties of Flappy") {
  const Cartridge flappy = built_game("flappy");
  for (const char* holds :
       {"next.best >= best", "!reset && alive -> next.score - score <= 1 && next.score >= score",
        "reset => next.bird_y / 16 == 300", "(next.score > score) -> scored || next.scored",
        "!(alive || flap || reset) implies next.bird_y == bird_y", "-2 * next.velocity <= 208.5",
        "\"flap\" + reset <= 2"}) {
    CAPTURE(holds);
    CHECK(verdict_on(flappy, holds) == Verdict::proved);
  }
  const Proof proof = *prove(flappy, {.property = "next.score >= score"});
  REQUIRE(proof.verdict == Verdict::refuted);
  CHECK(proof.outputs[4] < proof.inputs[4]);
  CHECK(verdict_on(flappy, "false") == Verdict::refuted);
  CHECK(verdict_on(flappy, "bird_y != 1234 || next.velocity != 7") == Verdict::refuted);
}

TEST_CASE("the tightest bound that is proved is the one that trying every input finds") {
  Dice dice(1);
  for (int trial = 0; trial < sample_size(20, 300); ++trial) {
    NetworkSpec spec;
    spec.inputs = {{"a", -3, 3, 0.5, 0}, {"b", 0, 12, 3, 0}};
    for (std::size_t values = 2; values <= 14; ++values) {
      std::vector<Weight> weights(3);
      for (Weight& weight : weights)
        weight = {static_cast<std::uint32_t>(dice.below(values)),
                  static_cast<float>(dice.between(-2, 2)) / (values < 6 ? 2.0F : 1.0F)};
      (values < 14 ? spec.neurons : spec.outputs)
          .add(static_cast<float>(dice.between(-4, 4)), weights);
    }
    spec.output_names = {"y"};
    const Cartridge function = *cartridge_around(*Network::make(spec), "function");
    Cell cell(function.rules());
    double most = -1e9;
    for (int a = -6; a <= 6; ++a) {
      for (int b = 0; b <= 12; b += 3)
        most = std::max<double>(most, cell.run(std::array{a / 2.0F, static_cast<float>(b)})[0]);
    }
    CHECK(verdict_on(function, strings::concat("32 * y <= ", 32 * most)) == Verdict::proved);
    CHECK(verdict_on(function, strings::concat("32 * y < ", 32 * most)) == Verdict::refuted);
  }
}

TEST_CASE("a property that cannot be read names the column and the cause") {
  const Cartridge flappy = built_game("flappy");
  for (const auto& [text, words] :
       {std::pair{"next.bset >= best", "column 1: unknown name \"next.bset\""},
        {"score * best > 0", "not linear"},
        {"score = 1", "column 7: expected an operator"},
        {"(score > 1", "expected )"},
        {"0 < score < 9", "do not chain"},
        {"score / 0 > 1", "divides by 0"},
        {"score >", "expected a name"}}) {
    CHECK_FAILS(prove(flappy, {.property = text}), words);
  }
  CHECK_FAILS(prove(flappy, {.property = std::string(100'000, '(')}), "nested");
}

Cartridge keeping(const std::string& name, const std::string& declaration) {
  return *cartridge_around(
      *network_from_json(strings::concat(
          R"({"format": "sparse-relu-rnn-v1", "nodes": [], "inputs": [{"name": ")", name, R"(", )",
          declaration, R"(}], "outputs": [{"name": ")", name, R"(", "weights": [[0, 1]]}]})")),
      "kept");
}

TEST_CASE("the prover and the engine allow the same values") {
  for (const auto& [step, first] : {std::pair{"3", 0.0F},
                                    {"3", 16777200.0F},
                                    {"3", 49999984.0F},
                                    {"3000", 200000928.0F},
                                    {"0.1", 0.499999F}}) {
    const Cartridge game =
        keeping("x", strings::concat(R"("min": 0, "max": 900000000, "step": )", step));
    float value = first;
    for (int i = 0; i < 40; ++i, value = first == 0 ? value + 1 : std::nextafter(value, FLT_MAX)) {
      CAPTURE(value);
      std::array<char, 80> exactly{};
      std::snprintf(exactly.data(), exactly.size(), "x != %.40f", value);
      CHECK(verdict_on(game, exactly.data()) ==
            (game.states()[0].allows(value) ? Verdict::refuted : Verdict::proved));
    }
  }
  CHECK(verdict_on(*open_cartridge(NEURALENGINE_DATA "/cases/step3.json"), "x != 50000000") ==
        Verdict::refuted);
}

TEST_CASE("a name with two meanings is refused") {
  CHECK_FAILS(
      prove(*open_cartridge(NEURALENGINE_DATA "/cases/nextname.json"), {.property = "next.x == 0"}),
      R"("next.x" is both a name in this game and the next value of "x")");
  const Cartridge game = keeping("true", R"("min": 0, "max": 1, "step": 1)");
  CHECK_FAILS(prove(game, {.property = "true"}), "also a name");
  CHECK(verdict_on(game, R"("true")") == Verdict::refuted);
}

TEST_CASE("a host keeps its handler for Ctrl-C throughout a proof") {
  static std::atomic<int> heard = 0;
  const auto before = std::signal(SIGINT, [](int) { ++heard; });
  auto proof = std::async(std::launch::async, [] {
    return prove(built_game("snake"), {.seconds = 1, .z3_alone = true});
  });
  int raised = 0;
  while (proof.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout)
    raised += std::raise(SIGINT) == 0 ? 1 : 0;
  std::signal(SIGINT, before);
  CHECK(raised > 0);
  CHECK(heard == raised);
}

TEST_CASE("what is not settled is unknown") {
  CHECK(prove(built_game("snake"), {.seconds = 0, .z3_alone = true})->verdict == Verdict::unknown);
  // In exact arithmetic the sum is above 1; in float32 it is 1.
  const Cartridge rounding =
      *cartridge_around(*network_from_json(R"({"format": "sparse-relu-net-v1", "nodes": [],
      "inputs": [{"name": "x", "min": 0, "max": 1}], "outputs": [{"name": "y", "bias": 1, "weights": [[0, 1e-10]]}]})"),
                        "rounding");
  CHECK(verdict_on(rounding, "y <= 1") == Verdict::unknown);
  CHECK(verdict_on(rounding, "y >= 1") == Verdict::proved_unrounded);
  CHECK(verdict_on(rounding, "1e+10 * y < 1.0000000002E10 && x < 15e-1") ==
        Verdict::proved_unrounded);
}

TEST_CASE("sums that are too large for the engine give no false proof") {
  // y is x in exact arithmetic, and 0 in double.
  const Cartridge game = *cartridge_around(*network_from_json(R"({"format": "sparse-relu-net-v1",
      "inputs": [{"name": "x", "min": 0, "max": 9, "step": 1}],
      "nodes": [{"bias": 1152921504606846976, "weights": [[0, 1]]}, {"bias": -1152921504606846976, "weights": [[1, 1]]}],
      "outputs": [{"name": "y", "weights": [[2, 1]]}, {"name": "z", "bias": 16777215, "weights": [[0, 1]]}]})"),
                                           "large");
  CHECK(verdict_on(game, "y == 0") == Verdict::unknown);
  CHECK(verdict_on(game, "y == x") != Verdict::proved);
  CHECK(verdict_on(game, "z - x == 16777215") == Verdict::proved_unrounded);
}

}  // namespace
}  // namespace neuralengine::testing
