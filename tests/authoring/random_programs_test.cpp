// Random programs are run twice: through the builder, and directly on numbers, with no weights.
#include <cmath>
#include <functional>

#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"
#include "support/fields.hpp"

namespace neuralengine::testing {
namespace {

using Memory = std::vector<double>;  // the states, the array's cells, then the controls
using Meaning = std::function<double(const Memory&)>;
using Action = std::function<void(Memory&)>;

constexpr std::size_t scalars = 3;
constexpr std::size_t cells = 7;

template <class T>
struct Both {
  T signal;
  Meaning meaning;
};
using Number = Both<Signal>;
using Truth = Both<Bit>;

double floored(double x, double divisor) { return std::floor(x / divisor); }

class RandomProgram {
 public:
  explicit RandomProgram(std::uint64_t seed) : dice_(seed) {
    for (std::size_t i = 0; i < scalars; ++i) {
      const int low = dice_.between(-40, 10);
      const StateOptions options = {.min = 1.0 * low,
                                    .max = 1.0 * low + dice_.between(1, 60),
                                    .step = dice_.one_of<double>({1, 1, 0.25})};
      states_.push_back(game_.state(strings::concat("s", i), options));
      declared_.push_back(options);
    }
    array_.emplace(game_.array("cell", cells, {.min = -5, .max = 9}));
    controls_ = {game_.button("b"), game_.number("n", {.min = -6, .max = 6, .step = 0.5})};
    actions_ = statements(2);
    for (std::size_t i = 0; i < 4; ++i) {
      probes_.push_back(number(3));
      game_.readout(strings::concat("probe", i), probes_.back().signal);
    }
  }

  [[nodiscard]] Cartridge build() const { return game_.build(); }

  /// The next state, then the readouts.
  [[nodiscard]] std::vector<float> run(Memory memory) const {
    actions_(memory);
    std::vector<float> outputs(memory.begin(), memory.begin() + scalars + cells);
    for (const Number& probe : probes_) {
      const double value = probe.meaning(memory);
      REQUIRE(probe.signal.range().contains({value, value}));
      REQUIRE(std::fmod(value, probe.signal.step()) == 0);
      outputs.push_back(static_cast<float>(value));
    }
    return outputs;
  }

 private:
  Number leaf() {
    const std::size_t i = dice_.below(scalars + 3);
    if (i < scalars) return {states_[i], [i](const Memory& m) { return m[i]; }};
    if (i < scalars + 2)
      return {controls_[i - scalars], [i](const Memory& m) { return m[cells + i]; }};
    const double k = dice_.between(-24, 24) / (dice_.one_in(3) ? 4.0 : 1.0);
    return {k, [k](const Memory&) { return k; }};
  }

  template <class T, class Function>
  static Both<T> of(const T& signal, const Number& a, const Number& b, const Function& function) {
    return {signal,
            [=](const Memory& m) -> double { return function(a.meaning(m), b.meaning(m)); }};
  }

  Number number(int depth) {
    if (depth == 0) return leaf();
    const Number a = number(dice_.between(0, depth - 1));
    const Number b = number(dice_.between(0, depth - 1));
    const auto k = dice_.one_of<double>({-7, -1, -0.5, 0.25, 0.75, 1, 2, 3, 10});
    const Signal& x = a.signal;
    const Signal& y = b.signal;
    switch (dice_.between(0, 13)) {
      case 0:
        return of(x + y, a, b, std::plus());
      case 1:
        return of(x - y, a, b, std::minus());
      case 2:
        return of(x * y, a, b, std::multiplies());
      case 3:
        return of(k * x, a, b, [k](double p, double) { return k * p; });
      case 4:
        return of(minimum(x, y), a, b, [](double p, double q) { return std::min(p, q); });
      case 5:
        return of(maximum(x, y), a, b, [](double p, double q) { return std::max(p, q); });
      case 6:
        return of(abs(x), a, b, [](double p, double) { return std::abs(p); });
      case 7:
        return of(floor_div(x, k), a, b, [k](double p, double) { return floored(p, k); });
      case 8:
        return of(mod(x, k), a, b, [k](double p, double) { return p - k * floored(p, k); });
      case 9:
        return of(digits(abs(x), 2)[0], a, b,
                  [](double p, double) { return std::fmod(floored(std::abs(p), 10), 10); });
      case 10:
        return looked_up(a);
      case 11:
        return {(*array_)[x], [a](const Memory& m) {
                  const double i = std::floor(a.meaning(m));
                  return i >= 0 && i < cells ? m[scalars + static_cast<std::size_t>(i)] : 0;
                }};
      default: {
        const Truth c = truth(depth - 1);
        return {select(c.signal, x, y),
                [=](const Memory& m) { return (c.meaning(m) == 1 ? a : b).meaning(m); }};
      }
    }
  }

  Number looked_up(const Number& index) {
    std::vector<double> table(dice_.below(12));
    for (double& entry : table) entry = dice_.between(-3, 3) * (dice_.one_in(4) ? 0.5 : 1.0);
    return of(lookup(table, index.signal), index, index, [table](double i, double) {
      return i >= 0 && i < static_cast<double>(table.size()) ? table[static_cast<std::size_t>(i)]
                                                             : 0;
    });
  }

  Truth truth(int depth) {
    if (depth > 0 && dice_.one_in(2)) {
      const Truth p = truth(depth - 1);
      const Truth q = truth(depth - 1);
      const Number a = {p.signal, p.meaning};
      const Number b = {q.signal, q.meaning};
      switch (dice_.between(0, 2)) {
        case 0:
          return of(p.signal && q.signal, a, b, std::multiplies());
        case 1:
          return of(p.signal || q.signal, a, b, [](double u, double v) { return u + v > 0; });
        default:
          return of(!p.signal, a, b, [](double u, double) { return 1 - u; });
      }
    }
    const Number a = number(depth);
    const Number b = leaf();
    switch (dice_.between(0, 5)) {
      case 0:
        return of(a.signal < b.signal, a, b, std::less());
      case 1:
        return of(a.signal <= b.signal, a, b, std::less_equal());
      case 2:
        return of(a.signal > b.signal, a, b, std::greater());
      case 3:
        return of(a.signal >= b.signal, a, b, std::greater_equal());
      case 4:
        return of(a.signal == b.signal, a, b, std::equal_to());
      default:
        return of(a.signal != b.signal, a, b, std::not_equal_to());
    }
  }

  Action statement(int depth) {
    if (depth > 0 && dice_.one_in(2)) {
      const Truth c = truth(1);
      Action then;
      Action otherwise = [](Memory&) {};
      When first = game_.when(c.signal, [&] { then = statements(depth - 1); });
      if (dice_.one_in(2)) std::move(first).otherwise([&] { otherwise = statements(depth - 1); });
      return [=](Memory& m) { (c.meaning(m) == 1 ? then : otherwise)(m); };
    }
    const Number value = number(dice_.between(0, 2));
    if (dice_.one_in(4)) {
      const Number index = leaf();
      (*array_)[index.signal] = clamp(floor(value.signal), -5, 9);
      return [=](Memory& m) {
        const double i = std::floor(index.meaning(m));
        const double stored = std::clamp(std::floor(value.meaning(m)), -5.0, 9.0);
        if (i >= 0 && i < cells) m[scalars + static_cast<std::size_t>(i)] = stored;
      };
    }
    const std::size_t i = dice_.below(scalars);
    const StateOptions limits = declared_[i];
    states_[i] = clamp(floor_div(value.signal, limits.step) * limits.step, limits.min, limits.max);
    return [=](Memory& m) {
      m[i] = std::clamp<double>(floored(value.meaning(m), limits.step) * limits.step, limits.min,
                                limits.max);
    };
  }

  Action statements(int depth) {
    std::vector<Action> actions;
    for (int count = dice_.between(1, 3); count > 0; --count) actions.push_back(statement(depth));
    return [actions](Memory& m) {
      for (const Action& action : actions) action(m);
    };
  }

  Dice dice_;
  ReLUBuilder game_;
  std::vector<State> states_;
  std::vector<StateOptions> declared_;
  std::optional<StateArray> array_;
  std::vector<Signal> controls_;
  std::vector<Number> probes_;
  Action actions_;
};

std::vector<float> in_float32(const Network& network, std::vector<float> values, bool fused) {
  const auto total = [&](Sum sum) {
    float result = sum.bias;
    for (const auto [source, weight] : sum.weights) {
      const volatile float product = weight * values[source];
      result = fused ? std::fma(weight, values[source], result) : result + product;
    }
    return result;
  };
  for (std::size_t i = 0; i < network.neurons().size(); ++i)
    values.push_back(std::max(total(network.neurons()[i]), 0.0F));
  std::vector<float> outputs(network.outputs().size());
  for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = total(network.outputs()[i]);
  return outputs;
}

void check_program(std::uint64_t seed) {
  const RandomProgram program(seed);
  const Network rules = program.build().rules();
  const Network shuffled = reordered(rules, seed);
  Cell cell(rules);
  Dice dice(seed);
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<float> inputs;
    for (const Input& input : rules.inputs()) inputs.push_back(random_value(input, dice));
    inputs.back() = 0;  // reset
    const std::vector<float> expected = program.run({inputs.begin(), inputs.end()});
    REQUIRE(std::ranges::equal(cell.run(inputs), expected));
    REQUIRE(in_float32(shuffled, inputs, trial % 2 == 0) == expected);
  }
}

TEST_CASE("random programs equal direct evaluation, also in float32 with every sum shuffled") {
  const int programs = sample_size(500, 20'000);
  int refused = 0;
  for (int seed = 0; seed < programs; ++seed) {
    CAPTURE(seed);
    try {
      check_program(static_cast<std::uint64_t>(seed));
    } catch (const AuthorError& error) {
      // Products of products do outgrow float32. Nothing else is a reason.
      const std::string message = error.what();
      REQUIRE_MESSAGE((message.find("float32") != std::string::npos ||
                       message.find("1/65536") != std::string::npos),
                      message);
      ++refused;
    }
  }
  CHECK(refused < programs / 20);
}

}  // namespace
}  // namespace neuralengine::testing
