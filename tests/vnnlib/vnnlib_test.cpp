// The problem's model is run at every corner of its inputs, beside the property in ordinary code.
// tests/python/full_verifiers.py gives it to a real verifier.
#include "neuralengine/vnnlib.hpp"

#include <set>

#include "neuralengine/json.hpp"
#include "support/checks.hpp"
#include "support/small_game.hpp"

namespace neuralengine::testing {
namespace {

std::string witness_of(std::span<const float> inputs) {
  return "sat\n(" +
         strings::join(
             inputs.size(), "\n ",
             [&](std::size_t i) { return strings::concat("(X_", i, " ", inputs[i], ")"); }) +
         "\n (Y_0 0.5))";
}

TEST_CASE("the problem is satisfied just where the property is false") {
  using Tick = const std::vector<float>&;  // a, b, go, turn, reset, next.a, next.b
  using Meaning = bool (*)(Tick);
  Dice dice(1);
  const Cartridge game = small_game(dice);
  for (const auto& [property, holds] : std::initializer_list<std::pair<const char*, Meaning>>{
           {"next.a >= a", [](Tick t) { return t[5] >= t[0]; }},
           {"go && !reset -> next.b / 3 < 0.1 * next.a || a == 4",
            [](Tick t) { return t[2] == 0 || t[4] == 1 || 10 * t[6] < 3 * t[5] || t[0] == 4; }},
           {"(next.a > 3) + (next.b != b) - turn",
            [](Tick t) { return (t[5] > 3 ? 1 : 0) + (t[6] != t[1] ? 1 : 0) != t[3]; }}}) {
    CAPTURE(property);
    const VerifierProblem problem = *to_verifier_problem(game, property);
    Cell model(problem.model);
    Cell rules(game.rules());
    std::vector<float> digits(problem.model.inputs().size());
    std::set<std::vector<float>> broken;
    for (std::size_t corner = 0; corner < std::size_t{1} << digits.size(); ++corner) {
      for (std::size_t i = 0; i < digits.size(); ++i)
        digits[i] = static_cast<float>(corner >> i & 1U);
      const Proof played = *replay_witness(game, property, witness_of(digits));
      REQUIRE((model.run(digits)[0] >= 0) == (played.verdict == Proof::Verdict::refuted));
      if (played.replay) broken.insert(played.inputs);
    }
    int expected = 0;
    for (int point = 0; point < 13 * 9 * 2 * 3 * 2; ++point) {
      std::vector<float> tick;
      int rest = point;
      for (const Input& input : game.rules().inputs()) {
        const auto [further, steps] =
            std::div(rest, static_cast<int>((input.max - input.min) / input.step) + 1);
        tick.push_back(static_cast<float>(input.min + steps * input.step));
        rest = further;
      }
      const std::vector<float> inputs = tick;
      std::ranges::copy(rules.run(inputs), std::back_inserter(tick));
      // An input that the property cannot depend on is no part of the problem.
      const bool is_in_problem = inputs[3] == 0 || digits.size() > 10;
      expected += is_in_problem && !holds(tick) ? 1 : 0;
      REQUIRE(broken.contains(inputs) == (is_in_problem && !holds(tick)));
    }
    CHECK(expected > 0);
  }
}

Cartridge doubling(const std::string& declaration, const std::string& name = "x") {
  return *cartridge_around(
      *network_from_json(strings::concat(
          R"({"format": "sparse-relu-net-v1", "nodes": [], "inputs": [{"name": ")", name, "\"",
          declaration, R"(}], "outputs": [{"name": "y", "weights": [[0, 2.1]]}]})")),
      "doubling");
}

TEST_CASE("what a verifier cannot be asked is refused") {
  const Cartridge real = doubling(R"(, "min": 0, "max": 1)");
  CHECK(to_verifier_problem(real, "y < 2.2 && 3 * y > x - 1").status());
  CHECK_FAILS(to_verifier_problem(real, "y <= 2.2"), "compare those with < or >");
  CHECK_FAILS(to_verifier_problem(real, "(y < 1) + (x < 1) < 2"), "no steps");
  CHECK_FAILS(to_verifier_problem(real, "y < 1.00000001"), "float32 cannot hold");
  CHECK_FAILS(to_verifier_problem(real, "1 < 2"), "no input");
  CHECK_FAILS(to_verifier_problem(doubling(""), "y < 1"), "needs a min and a max");
  CHECK_FAILS(to_verifier_problem(doubling(R"(, "min": 0, "max": 1, "step": 0.1)"), "y < 1"),
              "which float32 rounds");
}

TEST_CASE("a witness is read as verifiers write it, and is not believed") {
  const Cartridge real = doubling(R"(, "min": -1, "max": 1)");
  const auto played = [&](const char* witness) { return replay_witness(real, "y > -1", witness); };
  for (const char* witness :
       {"sat\n((X_0 -0.75)\n (Y_0 0.5))",
        "\xEF\xBB\xBF\tx0: [ -1.0, 1.0]\r\nsat\r\nInput assignment:\r\n\tx0 = -7.5e-1\r\n",
        "((X_0 (- 0.75)))"})
    CHECK(played(witness)->inputs == std::vector{-0.75F});
  CHECK(played("x0 = 0.5")->verdict == Proof::Verdict::unknown);
  CHECK_FAILS(played("unsat"), "no value for X_0");
  CHECK_FAILS(played("x0 = 1\nx1 = 0"), "line 2: it gives x1");
  CHECK_FAILS(played("x0 = -0,75"), "decimal point");
  CHECK_FAILS(played("x0 = 1 x0 = 0"), "two values");
}

TEST_CASE("a game's names stay in the problem's comments") {
  const std::string text =
      to_verifier_problem(doubling(R"(, "min": 0, "max": 1)", "a)\\n(assert"), "y < 1")->vnnlib;
  CHECK_SAYS(text, "; X_0: a]?[assert\n");
}

}  // namespace
}  // namespace neuralengine::testing
