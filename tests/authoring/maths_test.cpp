// Each function against the standard library's, over random declarations, at their ends and within.
#include <cmath>
#include <numbers>

#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

using Signals = std::vector<Signal>;
using Numbers = std::vector<double>;

constexpr double pi = std::numbers::pi;
constexpr std::array roundings = {Rounding::nearest, Rounding::down, Rounding::up,
                                  Rounding::toward_zero};

NumberOptions any_operand(Dice& dice, int most_bits) {
  const double step = std::ldexp(1.0, dice.between(-8, 1));
  const int most = dice.between(1, 1 << dice.between(1, most_bits));
  const int least =
      dice.one_of(std::vector{0, -most, -dice.between(0, most), dice.between(0, most - 1)});
  const double sign = dice.one_in(5) ? -1 : 1;
  return {.min = std::min(sign * least, sign * most) * step,
          .max = std::max(sign * least, sign * most) * step,
          .step = step};
}

double any_step(Dice& dice, int finest) { return std::ldexp(1.0, dice.between(-finest, 0)); }

double in_step(double value, double step, Rounding rounding) {
  const double steps = value / step;
  if (rounding == Rounding::nearest) return step * std::floor(steps + 0.5);
  if (rounding == Rounding::toward_zero) return step * std::trunc(steps);
  return step * (rounding == Rounding::down ? std::floor(steps) : std::ceil(steps));
}

/// It also checks the range and the step that each result claims, on which proofs rest.
void check_function(const std::vector<NumberOptions>& operands,
                    const std::function<Signals(const Signals&)>& circuit,
                    const std::function<Numbers(const Numbers&)>& truth, double tolerance = 0) {
  ReLUBuilder game;
  game.flag("unused");
  Signals inputs;
  std::string declared;
  for (const NumberOptions& operand : operands) {
    inputs.push_back(game.number(strings::concat("x", inputs.size()), operand));
    declared += strings::concat(inputs.back().range().text(), " by ", inputs.back().step(), "; ");
  }
  INFO(declared);
  const Signals results = circuit(inputs);
  for (std::size_t i = 0; i < results.size(); ++i)
    game.readout(strings::concat("y", i), results[i]);
  Engine engine(game.build());
  Dice dice(1);
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<float> controls;
    for (const Input& input : engine.declaration().controls().first(operands.size()))
      controls.push_back(dice.one_in(4) ? input.nearest(dice.between(-3, 3) * input.step)
                                        : random_value(input, dice));
    const Numbers expected = truth({controls.begin(), controls.end()});
    controls.push_back(0);
    REQUIRE(engine.step(controls).message() == "");
    for (std::size_t i = 0; i < results.size(); ++i) {
      const double got = engine.readouts()[i];
      if (std::abs(got - expected[i]) <= tolerance && results[i].range().contains({got, got}) &&
          std::fmod(got, results[i].step()) == 0)
        continue;
      FAIL("result ", i, " of ", controls[0], ", ", controls[1], " is ", got, ", not ", expected[i],
           "; it claims ", results[i].range().text());
    }
  }
}

void for_seeds(const std::function<void(Dice&)>& check) {
  for (int seed = 0; seed < sample_size(60, 1500); ++seed) {
    CAPTURE(seed);
    Dice dice(static_cast<std::uint64_t>(seed));
    check(dice);
  }
}

TEST_CASE("rounding, and products with fractions, are exact") {
  for_seeds([](Dice& dice) {
    const double step = any_step(dice, 8);
    const double odd_step = step * dice.one_of(Numbers{1, 3, 20});
    const double over = dice.between(-30, 30);
    const double under = dice.one_of(Numbers{1, 3, 7, 20, 100});
    for (const Rounding way : roundings) {
      check_function(
          {any_operand(dice, 14)},
          [&](const Signals& x) { return Signals{round_to(x[0], odd_step, way)}; },
          [&](const Numbers& x) { return Numbers{in_step(x[0], odd_step, way)}; });
      NumberOptions operand = any_operand(dice, 10);
      const double coarse = std::max<double>(step, double{operand.step} / 16);
      check_function(
          {operand},
          [&](const Signals& x) { return Signals{times(x[0], over / under, coarse, way)}; },
          [&](const Numbers& x) { return Numbers{in_step(x[0] * over / under, coarse, way)}; });
    }
  });
}

TEST_CASE("a product with any real number is all but exactly rounded") {
  for_seeds([](Dice& dice) {
    const NumberOptions operand = any_operand(dice, 18);
    const double factor = dice.uniform(-3, 3);
    const double step = double{operand.step} * std::ldexp(1.0, dice.between(-1, 6));
    check_function(
        {operand}, [&](const Signals& x) { return Signals{times(x[0], factor, step)}; },
        [&](const Numbers& x) { return Numbers{x[0] * factor}; }, step * (0.5 + 1.0 / 256));
    check_function(
        {operand},
        [&](const Signals& x) {
          return Signals{abs(times(x[0], factor, step, Rounding::toward_zero))};
        },
        [&](const Numbers& x) { return Numbers{std::abs(x[0] * factor) - step / 2}; },
        step * (0.5 + 1.0 / 256));
  });
  CHECK(real(0.1).range().min == 26.0 / 256);
}

TEST_CASE("quotients and remainders of signals are exact, and say what they do at 0") {
  for_seeds([](Dice& dice) {
    const std::vector operands = {any_operand(dice, 11), any_operand(dice, 11)};
    const double finest = double{operands[0].step} / double{operands[1].step} / 256;
    const double step = std::max(any_step(dice, 8), finest);
    const Rounding way = roundings[dice.below(4)];
    check_function(
        operands,
        [&](const Signals& x) {
          return Signals{divide(x[0], x[1], step, way), floor_div(x[0], x[1]), x[0] % x[1]};
        },
        [&](const Numbers& x) {
          const double whole = x[1] == 0 ? 0 : std::floor(x[0] / x[1]);
          return Numbers{x[1] == 0 ? 0 : in_step(x[0] / x[1], step, way), whole,
                         x[0] - whole * x[1]};
        });
  });
}

TEST_CASE("roots and lengths are to the nearest step, and unit vectors within one") {
  for_seeds([](Dice& dice) {
    const double step = any_step(dice, 8);
    check_function(
        {any_operand(dice, 20)}, [&](const Signals& x) { return Signals{sqrt(x[0], step)}; },
        [&](const Numbers& x) {
          return Numbers{in_step(std::sqrt(std::max(x[0], 0.0)), step, Rounding::nearest)};
        });
    std::vector operands = {any_operand(dice, 13), any_operand(dice, 13), any_operand(dice, 13)};
    for (NumberOptions& one : operands)
      one = {double{one.min} / double{one.step} / 16, double{one.max} / double{one.step} / 16,
             1.0 / 16};
    check_function(
        operands,
        [&](const Signals& x) {
          return Signals{length(Vec2{x[0], x[1]}, step), length(Vec3{x[0], x[1], x[2]}, step)};
        },
        [&](const Numbers& x) {
          const double flat = x[0] * x[0] + x[1] * x[1];
          return Numbers{in_step(std::sqrt(flat), step, Rounding::nearest),
                         in_step(std::sqrt(flat + x[2] * x[2]), step, Rounding::nearest)};
        });
    check_function(
        operands,
        [&](const Signals& x) {
          const Vec2 flat = normalised(Vec2{x[0], x[1]}, step);
          return Signals{flat.x, flat.y, normalised(Vec3{x[0], x[1], x[2]}, step).z};
        },
        [&](const Numbers& x) {
          const double flat = std::max(std::hypot(x[0], x[1]), 1e-9);
          return Numbers{x[0] / flat, x[1] / flat, x[2] / std::hypot(flat, x[2])};
        },
        step);
  });
}

TEST_CASE("sines and arc tangents are within a step, in any unit") {
  for_seeds([](Dice& dice) {
    const double turn = dice.one_of(Numbers{2 * pi, 360, 64, 1, 50});
    const double step = any_step(dice, 14);
    const NumberOptions angle = any_operand(dice, 20);
    const double units = turn / double{angle.step};
    CAPTURE(turn);
    CAPTURE(step);
    check_function(
        {angle},
        [&](const Signals& x) { return Signals{sin(x[0], {turn, step}), cos(x[0], {turn, step})}; },
        [&](const Numbers& x) {
          return Numbers{std::sin(2 * pi * x[0] / turn), std::cos(2 * pi * x[0] / turn)};
        },
        units == std::floor(units) && units <= 1024 ? step / 2 + 1e-9 : step);
    const double fine = std::max(step, std::exp2(std::ceil(std::log2(turn)) - 17));
    check_function(
        {any_operand(dice, 11), any_operand(dice, 11)},
        [&](const Signals& x) { return Signals{atan2(x[0], x[1], {turn, fine})}; },
        [&](const Numbers& x) {
          return Numbers{std::atan2(x[0] + 0.0, x[1] + 0.0) * turn / 2 / pi};
        },
        fine);
  });
}

TEST_CASE("vectors are changed in place, divided and picked") {
  check_function(
      {{.min = -8, .max = 8}, {.min = -1, .max = 2}},
      [](const Signals& x) {
        Vec2 v = {x[0], 3};
        v += {1, x[1]};
        v *= 2;
        v -= {x[1], 1};
        const std::vector<Circle> discs = {{{5, x[0]}, 6}, {v, 7}};
        return Signals{v.x, v.y, divide(v, x[1] + 2, 1, Rounding::down).x,
                       pick(discs, x[1]).centre.y};
      },
      [](const Numbers& x) {
        const Numbers v = {2 * x[0] + 2 - x[1], 5 + 2 * x[1]};
        return Numbers{v[0], v[1], std::floor(v[0] / (x[1] + 2)),
                       x[1] == 0 ? x[0] : (x[1] == 1 ? v[1] : 0)};
      });
}

TEST_CASE("vectors' operators, a table with a step, and whether shapes meet") {
  const NumberOptions small = {.min = -8, .max = 8, .step = 0.5};
  check_function(
      {small, small, small, small},
      [](const Signals& x) {
        const Vec2 a = {x[0], x[1]};
        const Vec2 b = {x[2], x[3]};
        const Vec2 bounced = reflected(a, Vec2{0, -1});
        return Signals{(a + 2 * b).x,
                       (-a - b / 4).y,
                       dot(a, b),
                       cross(a, b),
                       cross(Vec3{x[0], x[1], 1}, Vec3{x[2], x[3], 2}).x,
                       a == b,
                       a != -b,
                       mod(a, {3, 5}).y,
                       bounced.x,
                       bounced.y,
                       tabulate(
                           x[0], [](double v) { return std::sin(v); }, 1.0 / 64),
                       overlaps(Rect::at(a, {4, 3}), Rect::at(b, {2, 6})),
                       is_inside(a, Rect::at(b, {5, 5})),
                       overlaps(Circle{{x[0], 0}, 2}, Circle{{x[2], 0}, 3}),
                       overlaps(Circle{{x[0], 1}, 2}, Rect{x[2], 0, 3, 3})};
      },
      [](const Numbers& x) {
        const auto bit = [](bool holds) { return holds ? 1.0 : 0.0; };
        return Numbers{
            x[0] + 2 * x[2],
            -x[1] - x[3] / 4,
            x[0] * x[2] + x[1] * x[3],
            x[0] * x[3] - x[1] * x[2],
            2 * x[1] - x[3],
            bit(x[0] == x[2] && x[1] == x[3]),
            bit(x[0] != -x[2] || x[1] != -x[3]),
            std::fmod(x[1] + 10, 5),
            x[0],
            -x[1],
            in_step(std::sin(x[0]), 1.0 / 64, Rounding::nearest),
            bit(x[0] < x[2] + 2 && x[2] < x[0] + 4 && x[1] < x[3] + 6 && x[3] < x[1] + 3),
            bit(x[0] >= x[2] && x[0] < x[2] + 5 && x[1] >= x[3] && x[1] < x[3] + 5),
            bit(std::abs(x[0] - x[2]) <= 5),
            bit(x[0] >= x[2] - 2 && x[0] <= x[2] + 5)};
      });
}

struct Loadout {
  Signal ammunition;
  Bit armed;
  Color tint;
  Vec2 aim;
  std::array<Signal, 2> slots;
  int version;
};

TEST_CASE("select takes a struct whole, and ++ and % assign") {
  ReLUBuilder game;
  const State count = game.state("count", {.max = 4});
  const StateArray cells = game.array("cell", 2, {.min = -9, .max = 9});
  const StateVec2 place = game.vec2("place", {.min = {-9, -9}, .max = {9, 9}, .initial = {1, 2}});
  const Bit choice = game.button("choice");
  const Loadout chosen = select(choice, Loadout{count, true, 0x102030, place, {1, 2}, 7},
                                {9, false, 0, {5, 6}, {3, 4}, 7});
  game.readout("all", chosen.ammunition + 10 * chosen.armed + chosen.tint.g + 100 * chosen.aim.y +
                          1000 * chosen.slots[1]);
  game.readout("before", count++);
  count %= 5;
  game.when(cells[1] > -9, [&] { cells[1]--; });
  place = select(choice, place, Vec2{place.y, place.x});
  Engine engine(game.build());
  engine.step(7);
  CHECK(std::ranges::equal(engine.state(), std::array{2, 0, -7, 2, 1}));
  CHECK(std::ranges::equal(engine.readouts(), std::array{4609, 1}));
  engine.hold("choice");
  engine.step();
  CHECK(*engine.readout("all") == 2 + 10 + 32 + 100 + 2000);
  CHECK_THROWS_WITH(select(choice, std::vector{1}, std::vector{2}),
                    doctest::Contains("a plain number differs"));
}

}  // namespace
}  // namespace neuralengine::testing
