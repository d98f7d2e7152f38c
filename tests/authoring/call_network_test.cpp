// call_network against the reference evaluator on the network itself, at the inputs that are worst.
#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

/// Dense layers, as a training library would start them.
Network dense_network(const std::vector<std::uint32_t>& widths, Dice& dice) {
  NetworkSpec spec;
  for (std::uint32_t i = 0; i < widths[0]; ++i) spec.inputs.push_back({strings::concat("x", i)});
  for (std::uint32_t layer = 1, first = 0; layer < widths.size(); first += widths[layer++ - 1]) {
    const double reach = std::sqrt(6.0 / widths[layer - 1]);
    for (std::uint32_t row = 0; row < widths[layer]; ++row) {
      std::vector<Weight> weights(widths[layer - 1]);
      for (std::uint32_t i = 0; i < weights.size(); ++i)
        weights[i] = {first + i, static_cast<float>(dice.uniform(-reach, reach))};
      (layer + 1 < widths.size() ? spec.neurons : spec.outputs)
          .add(static_cast<float>(dice.uniform(-0.5, 0.5)), weights);
    }
  }
  for (std::uint32_t i = 0; i < widths.back(); ++i)
    spec.output_names.push_back(strings::concat("y", i));
  return *Network::make(spec);
}

/// Each input is a control in low..high, times `scale`.
Engine calling(const Network& network, int low, int high, double scale,
               const FixedPoint& precision = {}) {
  ReLUBuilder game;
  std::vector<NetworkInput> inputs;
  for (const Input& input : network.inputs())
    inputs.push_back({game.number(input.name, {.min = low, .max = high}), scale});
  const std::vector<Signal> outputs = call_network(network, inputs, precision);
  for (std::size_t i = 0; i < outputs.size(); ++i)
    game.readout(network.output_names()[i], outputs[i]);
  return Engine(game.build());
}

/// Over the points that it is shown.
class ErrorMeter {
 public:
  ErrorMeter(const Network& network, Engine engine, double scale)
      : reference_(network), engine_(std::move(engine)), scale_(scale) {}

  void show(std::vector<float> point) {
    std::vector<double> inputs(point.begin(), point.end());
    for (double& input : inputs) input *= scale_;
    const double truth = reference_.run_doubles(inputs)[0];
    point.push_back(0);  // reset
    REQUIRE(engine_.step(point).message() == "");
    span = hull(span, {truth, truth});
    worst = std::max(worst, std::abs(engine_.readouts()[0] - truth));
  }

  Range span = {1, 0};
  double worst = 0;

 private:
  Cell reference_;
  Engine engine_;
  double scale_;
};

TEST_CASE("a neuron that is large only where no sample falls does not saturate") {
  for (const float bias :
       {100.0F, 3.0F}) {  // The empty cells of a board; whether it is nearly empty.
    NetworkSpec spec;
    std::vector<Weight> cells(100);
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
      spec.inputs.push_back({strings::concat("x", i)});
      cells[i] = {i, -1};
    }
    spec.neurons.add(bias, cells);
    spec.outputs.add(0, std::array{Weight{100, 1}});
    spec.output_names = {"y"};
    Engine engine = calling(*Network::make(spec), 0, 1, 1);
    engine.step();
    CHECK(*engine.readout("y") == bias);
  }
}

TEST_CASE("an input's range may lie far from 0") {
  for (const int low : {100, 1900, -220}) {
    NetworkSpec spec;
    spec.inputs = {{"year"}};
    spec.neurons.add(0.1F - 0.045F * static_cast<float>(low), std::array{Weight{0, 0.045F}});
    spec.outputs.add(0, std::array{Weight{1, 1}});
    spec.output_names = {"y"};
    const Network network = *Network::make(spec);
    ErrorMeter meter(network, calling(network, low, low + 20, 1), 1);
    for (int year = low; year <= low + 20; ++year) meter.show({static_cast<float>(year)});
    CHECK(meter.worst < 0.05);
  }
}

TEST_CASE("whatever is built is within its tolerance at every input") {
  Dice dice(1);
  std::array<int, 2> outcomes = {};
  for (int trial = 0; trial < sample_size(40, 1'000); ++trial) {
    const bool is_wide = trial % 2 == 0;  // 12 bits, or two inputs of 64 values
    const Network network = dense_network({is_wide ? 12U : 2U, 8, 6, 1}, dice);
    const FixedPoint precision = {.bits = dice.between(4, 12),
                                  .output_step = 1.0 / 4096,
                                  .tolerance = dice.one_of<double>({0.002, 0.01, 0.05})};
    const int values = is_wide ? 2 : 64;
    try {
      ErrorMeter meter(network, calling(network, 0, values - 1, 2.0 / values, precision),
                       2.0 / values);
      for (int index = 0; index < 4096; ++index) {
        std::vector<float> point;
        for (int rest = index; point.size() < network.inputs().size(); rest /= values)
          point.push_back(static_cast<float>(rest % values));
        meter.show(point);
      }
      CHECK(meter.worst <= precision.tolerance * meter.span.width() + precision.output_step);
      ++outcomes[1];
    } catch (const AuthorError& refusal) {
      CHECK_SAYS(refusal.what(), R"(where "x0" is given )");
      CHECK_SAYS(refusal.what(), "Leave out .bits");
      ++outcomes[0];
    }
  }
  CHECK(std::ranges::min(outcomes) > 5);
}

TEST_CASE("a policy of the usual size is given the bits that its tolerance needs") {
  Dice dice(1);
  const Network network = dense_network({14, 64, 64, 2}, dice);
  ErrorMeter meter(network, calling(network, -5000, 5000, 1.0 / 5000), 1.0 / 5000);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<float> point(14);
    for (float& value : point)
      value = static_cast<float>(trial % 2 == 0 ? dice.between(-5000, 5000)
                                                : dice.one_of<int>({-5000, 5000}));
    meter.show(point);
  }
  CHECK(meter.worst < 0.01 * meter.span.width());
}

}  // namespace
}  // namespace neuralengine::testing
