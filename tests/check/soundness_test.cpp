// Whatever passes the check is tried at every input, in ordinary code.
#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"
#include "support/mutants.hpp"

namespace neuralengine::testing {
namespace {

/// Calls `visit(inputs)` for all that the network's declarations allow.
template <class Visit>
void for_every_input(const Network& network, const Visit& visit) {
  std::vector<std::vector<float>> choices;
  for (const Input& input : network.inputs()) {
    choices.emplace_back();
    for (double k = std::ceil(input.min / input.step); k * input.step <= input.max; ++k)
      choices.back().push_back(static_cast<float>(k * input.step));
  }
  std::vector<double> inputs(choices.size());
  for (std::size_t point = 0;; ++point) {
    std::size_t rest = point;
    for (std::size_t i = 0; i < choices.size(); rest /= choices[i++].size())
      inputs[i] = choices[i][rest % choices[i].size()];
    if (rest > 0) return;
    visit(inputs);
  }
}

/// How often a row that has passed leaves its bounds or rounds in float32, forwards or backwards,
/// and how often a state that is called closed leaves its declaration.
int count_falsehoods(const Network& network) {
  detail::Checker checker(network);
  checker.run();
  const bool is_closed = check_network(network).is_closed;
  const std::size_t states = detail::count_states(network.spec());
  int wrong = 0;
  for_every_input(network, [&](std::vector<double> values) {
    for (auto row = static_cast<std::uint32_t>(values.size()); row < checker.passed(); ++row) {
      const auto [bias, weights] = network.sum_of(row);
      double sum = bias;
      float forwards = bias;
      float backwards = 0;
      for (std::size_t i = 0; i < weights.size(); ++i) {
        const Weight other = weights[weights.size() - 1 - i];
        sum += weights[i].coefficient * values[weights[i].source];
        forwards += weights[i].coefficient * static_cast<float>(values[weights[i].source]);
        backwards += other.coefficient * static_cast<float>(values[other.source]);
      }
      const auto [low, high, step] = checker.bounds({detail::Quantity::Kind::sum, row});
      wrong += forwards != sum || backwards + bias != sum ? 1 : 0;
      wrong += sum < low || sum > high || sum / step != std::floor(sum / step) ? 1 : 0;
      const std::size_t output = row - network.value_count();
      if (is_closed && output < states && !network.inputs()[output].allows(forwards)) ++wrong;
      values.push_back(std::max(sum, 0.0));
    }
  });
  return wrong;
}

/// Small games that need every kind of hint, and come near the limit of float32.
std::vector<Network> small_rules() {
  std::vector<Network> rules;
  for (int variant = 0; variant < 4; ++variant) {
    ReLUBuilder game;
    const State a = game.state("a", {.min = -3, .max = 4});
    const State b = game.state("b", {.min = 0, .max = 2, .step = 0.5});
    const Bit go = game.button("go");
    if (variant == 0) game.when(go && a < 4, [&] { a += 1; }).otherwise([&] { b = 2 - b; });
    if (variant == 1) a = mod(5 * a + 2 * b, 7) - 3;
    if (variant == 2) b = minimum(abs(a), select(go, b, 2));
    if (variant == 3) a = floor_div(7 * a + go, 7);
    game.readout("large", 1'000'000 * mod(3 * a + go, 5) + b);
    Painter(game, {.width = 8, .height = 8}).text({0, 0}, "Room for certificates");
    rules.push_back(game.build().rules());
    REQUIRE(rules.back().certificate().size() > 20);
  }
  return rules;
}

TEST_CASE("a mutant that passes is exact and closed at every input") {
  Dice dice(1);
  std::array<int, 3> verdicts = {};  // inexact, exact, closed
  for (const Network& rules : small_rules()) {
    for (int trial = 0; trial < sample_size(5'000, 100'000); ++trial) {
      const std::optional<Network> mutant = mutant_of(rules, dice);
      if (!mutant) continue;
      const NetworkCheck check = check_network(*mutant);
      ++verdicts[check.is_closed ? 2 : check.is_exact ? 1 : 0];
      REQUIRE(count_falsehoods(*mutant) == 0);
    }
  }
  CHECK(std::ranges::min(verdicts) > 1'000);
}

Network random_rules(Dice& dice) {
  NetworkSpec spec;
  spec.kind = NetworkKind::rules;
  spec.inputs = {{"a", -4, 4, 1}, {"b", 0, 3, 0.5}};
  spec.output_names = {"a"};
  for (std::size_t values = 2; values <= 8; ++values) {
    std::vector<Weight> weights(2);
    for (Weight& weight : weights)
      weight = {static_cast<std::uint32_t>(dice.below(values)),
                static_cast<float>(dice.between(-2, 2))};
    (values < 8 ? spec.neurons : spec.outputs)
        .add(static_cast<float>(dice.between(-3, 3)), weights);
  }
  return *Network::make(spec);
}

TEST_CASE("no list of hints makes the checker believe what is false") {
  using detail::Hint;
  using detail::Quantity;
  Dice dice(2);
  int narrowed = 0;
  for (int trial = 0; trial < sample_size(10'000, 300'000); ++trial) {
    const Network plain = random_rules(dice);
    std::uint32_t lemmas = 0;
    const auto any = [&] {
      const auto kind = static_cast<Quantity::Kind>(dice.below(lemmas > 0 ? 4 : 3));
      const std::size_t count = kind == Quantity::Kind::lemma ? lemmas
                                : kind == Quantity::Kind::sum ? 9
                                                              : 8;
      return Quantity{kind, static_cast<std::uint32_t>(dice.below(count))};
    };
    std::vector<Hint> hints;
    std::vector<Hint::Kind> due;
    while (hints.size() < 60 || !due.empty()) {
      Hint hint = {Hint::Kind::narrow, any(), {}, any(), dice.between(-4, 4) / 2.0};
      const std::size_t roll = dice.below(10);
      if (roll < 2 && due.empty()) hint.kind = Hint::Kind::define;
      if (roll < 2 && !due.empty()) {
        hint.kind = due.back();
        due.pop_back();
      }
      if (roll == 2 && due.size() < 4) {
        hint.kind = Hint::Kind::suppose;
        due.insert(due.end(), {Hint::Kind::conclude, Hint::Kind::otherwise});
      }
      for (int terms = dice.between(0, 2); terms > 0; --terms)
        hint.terms.push_back({any(), dice.one_of<double>({1, -1, 2, -2, 0.5, 1.0 / 3})});
      if (hint.kind == Hint::Kind::define) ++lemmas;
      hints.push_back(hint);
    }
    NetworkSpec spec = plain.spec();
    spec.certificate = detail::encode_hints(hints, 2);
    const Network hinted = *Network::make(spec);
    REQUIRE(count_falsehoods(hinted) == 0);
    CHECK(check_network(hinted).is_closed >= check_network(plain).is_closed);
    narrowed += check_network(hinted).failure != check_network(plain).failure ? 1 : 0;
  }
  CHECK(narrowed > 200);
}

TEST_CASE("a certificate that is found from the weights alone shows nothing false") {
  Dice dice(3);
  int gained = 0;
  for (int trial = 0; trial < sample_size(1'000, 30'000); ++trial) {
    const Network plain = random_rules(dice);
    const Network found =
        with_certificates(*Cartridge::make({.id = "x", .title = "", .controls = {}}, plain))
            .rules();
    REQUIRE(count_falsehoods(found) == 0);
    gained += check_network(found).is_closed && !check_network(plain).is_closed ? 1 : 0;
  }
  CHECK(gained > 10);
}

}  // namespace
}  // namespace neuralengine::testing
