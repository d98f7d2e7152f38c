// Proofs of all play, and Z3 as a judge of the checker.
#include "neuralengine/host/play.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/prove.hpp"
#include "support/checks.hpp"
#include "support/mutants.hpp"
#include "support/small_game.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("what one tick cannot show is proved of all play") {
  for (const auto& [name, property] : {std::pair{"flappy", "best >= score"},
                                       {"flappy", "!started -> score == 0 && bird_y == 4800"},
                                       {"parkour", "grounded -> vy == 0"}}) {
    CAPTURE(property);
    const Cartridge game = built_game(name);
    CHECK(prove(game, {.property = property})->verdict == Proof::Verdict::refuted);
    const Proof proof = *prove(game, {.property = property, .seconds = 900, .reachable = true});
    CHECK(proof.verdict == Proof::Verdict::proved);
    CHECK_SAYS(proof.reason, "by induction");
  }
}

TEST_CASE("a Sokoban level keeps its number of crates") {
  const Cartridge game = built_game("sokoban");
  ProofOptions options = {.property = "sum(crate*) == level + 2", .seconds = 900};
  CHECK(prove(game, options)->verdict == Proof::Verdict::refuted);
  options.reachable = true;
  if (sample_size(0, 1) == 0) options.within = 30;
  options.worlds.compiler = host::best_compiler();
  CHECK(prove(game, options)->verdict == Proof::Verdict::proved);
}

TEST_CASE("a lemma carries a property that does not follow by itself") {
  ReLUBuilder builder;
  const State a = builder.state("a", {.min = 0, .max = 9'999});
  const State b = builder.state("b", {.min = 0, .max = 9'999});
  const Bit go = builder.button("go");
  a = minimum(a + go, 9'999);
  b = minimum(b + go, 9'999);
  const Cartridge game = builder.build();
  ProofOptions options = {.property = "b == 9999 -> a > 5000", .reachable = true, .z3_alone = true};
  const Proof open = *prove(game, options);
  REQUIRE(open.verdict == Proof::Verdict::unknown);
  CHECK_SAYS(open.reason, "a lemma could rule that state out");
  CHECK(*after(game, open.replay.value()).state("b") == 9'999);
  options.lemmas = {"a == b"};
  CHECK(prove(game, options)->verdict == Proof::Verdict::proved);
  options.lemmas = {"a == b", "a < 2"};
  const Proof misled = *prove(game, options);
  CHECK(misled.verdict == Proof::Verdict::unknown);
  CHECK_SAYS(misled.reason, R"(the lemma "a < 2" is false after tick 2)");
}

TEST_CASE("verdicts on all play, and on play within a bound, are those of a plain search") {
  Dice dice(1);
  std::map<Proof::Verdict, int> counts;
  for (int trial = 0; trial < sample_size(24, 400); ++trial) {
    const Cartridge game = small_game(dice);
    const auto distances = distances_in(game);
    const std::vector<float> place = {1.0F * dice.between(0, 12), dice.between(-4, 4) / 2.0F};
    ProofOptions options = {
        .property = strings::concat(trial % 3 == 0 ? "next.a != " : "a != ", place[0],
                                    trial % 3 == 0 ? " || next.b != " : " || b != ", place[1]),
        .reachable = true,
        .z3_alone = trial % 2 == 0};
    if (trial % 4 < 2) options.within = dice.between(1, 5);
    CAPTURE(trial);
    const bool is_reached =
        distances.contains(place) && distances.at(place) <= options.within.value_or(99);
    const Proof proof = *prove(game, options);
    ++counts[proof.verdict];
    if (proof.verdict == Proof::Verdict::unknown && options.z3_alone && !options.within) continue;
    REQUIRE(proof.verdict == (is_reached ? Proof::Verdict::refuted : Proof::Verdict::proved));
    if (is_reached) CHECK(std::ranges::equal(after(game, proof.replay.value()).state(), place));
  }
  CHECK((counts[Proof::Verdict::proved] > 3 && counts[Proof::Verdict::refuted] > 3));
}

TEST_CASE("a counterexample that is hundreds of ticks long is found, and replays") {
  const Cartridge game = built_game("flappy");
  const Proof proof = *prove(game, {.property = "score < 3", .seconds = 900, .reachable = true});
  REQUIRE(proof.verdict == Proof::Verdict::refuted);
  const Engine end = after(game, proof.replay.value());
  CHECK((*end.state("score") == 3 && end.tick() > 200));
  CHECK(prove(game, {.property = "score == 0", .seconds = 900, .within = 40})->verdict ==
        Proof::Verdict::proved);
  std::vector<float> start(end.state().begin(), end.state().end());
  CHECK_SAYS(prove(game, {.property = "score == 0", .within = 0, .start = start})->reason,
             "false at the start");
  CHECK_FAILS(prove(game, {.property = "score == 0", .start = start}), "over time");
}

TEST_CASE("ten thousand separate counters are proved apart") {
  constexpr std::uint32_t count = 10'000;
  NetworkSpec spec;
  spec.kind = NetworkKind::rules;
  std::string rising = "true";
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::string name = spec.output_names.emplace_back(strings::concat("n", i));
    spec.inputs.push_back({name, 0, 9.0F + i, 1});
    spec.neurons.add(-9.0F - i, std::array<Weight, 2>{{{i, 1}, {count, 1}}});
    spec.outputs.add(0, std::array<Weight, 3>{{{i, 1}, {count, 1}, {count + 1 + i, -1}}});
    rising += strings::concat(" && next.", name, " >= ", name);
  }
  spec.inputs.push_back({"up", 0, 1, 1});
  const Cartridge game = *cartridge_around(*Network::make(spec), "counters");
  REQUIRE_FALSE(check_cartridge(game).passes());
  CHECK(prove(game, {.seconds = 900})->verdict == Proof::Verdict::proved);
  if (sample_size(0, 1) == 1)
    CHECK(prove(game, {.property = rising, .seconds = 900})->verdict == Proof::Verdict::proved);
}

/// The rules with a readout for each row that plain intervals cannot show exact: the sizes of its
/// parts, less 2^24 of their step. `property` becomes that none of those is above 0.
Network with_sizes_as_readouts(const Network& rules, std::string& property) {
  const std::vector<detail::Interval> plain =
      detail::intervals_of(rules.inputs(), detail::ClampNetwork::of(rules)).values;
  NetworkSpec spec = rules.spec();
  for (std::size_t row = rules.inputs().size(); row < plain.size(); ++row) {
    REQUIRE(plain[row].step > 0);
    double room = detail::float_exact_steps * plain[row].step - std::abs(rules.sum_of(row).bias);
    double most = 0;
    std::vector<Weight> sizes;
    for (const auto [source, weight] : rules.sum_of(row).weights) {
      (source < rules.inputs().size() ? room : most) -= std::abs(weight) * plain[source].size();
      if (source >= rules.inputs().size()) sizes.push_back({source, std::abs(weight)});
    }
    if (-most <= room) continue;
    spec.outputs.add(0, sizes);
    property += strings::concat(
        " && ", spec.output_names.emplace_back(strings::concat("size", row)), " <= ", room);
  }
  return *Network::make(spec);
}

TEST_CASE("Z3 agrees that the mutants which pass the check are exact and closed") {
  ReLUBuilder builder;
  const State x = builder.state("x", {.min = 0, .max = 9'999});
  const State y = builder.state("y", {.min = -500, .max = 500, .step = 0.25});
  const Signal push = builder.number("push", {.min = -2'000, .max = 2'000});
  x = mod(x + push, 10'000);
  builder.when(x > 5'000 && y < 500, [&] { y += 0.25; }).otherwise([&] {
    y = maximum(y - x, -500);
  });
  builder.readout("large", 30'000 * abs(mod(x, 1'000) - 500));
  Painter(builder, {.width = 8, .height = 8}).text({0, 0}, "Room for certificates");
  Dice dice(1);
  int passed = 0;
  int sized = 0;
  for (const Network& rules : {builder.build().rules(), built_game("bounce").rules()}) {
    for (int trial = 0; trial < sample_size(100, 10'000); ++trial) {
      const std::optional<Network> mutant = mutant_of(rules, dice);
      if (!mutant || !check_network(*mutant).is_closed) continue;
      CAPTURE(trial);
      std::string property = "true";
      const Cartridge game = *cartridge_around(with_sizes_as_readouts(*mutant, property), "mutant");
      REQUIRE(prove(game, {.seconds = 900, .z3_alone = true})->verdict == Proof::Verdict::proved);
      REQUIRE(prove(game, {.property = property, .seconds = 900, .z3_alone = true})->verdict <=
              Proof::Verdict::proved_unrounded);
      ++passed;
      sized += property == "true" ? 0 : 1;
    }
  }
  CHECK((passed > 30 && sized > 10));
}

}  // namespace
}  // namespace neuralengine::testing
