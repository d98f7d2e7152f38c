#include "trained/color_head.hpp"

#include "mistakes.hpp"
#include "neuralengine/eval/float32.hpp"

namespace neuralengine::detail {
namespace {

class HeadJoiner {
 public:
  HeadJoiner(const Network& exact, const ColorHead& head)
      : exact_(exact), head_(head), spec_(exact.spec()) {
    spec_.part_names.emplace_back("color head");
    spec_.outputs = {};
    spec_.output_names.resize(3);
    spec_.kind = NetworkKind::picture;
  }

  Network join() {
    const std::uint32_t uncovered = add(exact_.outputs()[3].bias, exact_.outputs()[3].weights);
    for (std::size_t i = 0; i < head_.inputs.size(); ++i)
      hold(exact_.outputs()[4 + i], head_.inputs[i]);
    for (std::size_t i = 0; i < head_.network.neurons().size(); ++i)
      values_.push_back({add_scaled(head_.network.neurons()[i], 1, 0), 1, 0});
    for (std::size_t i = 0; i < 3; ++i) {
      // Counted down from 255, so that one neuron clamps each end and rounding is carried once.
      const std::uint32_t dimming = add_scaled(head_.network.outputs()[i], -255, 255);
      const Sum front = exact_.outputs()[i];
      // In a neuron of its own, so that the exact layers' sum stays exact.
      const std::uint32_t held = add(front.bias, front.weights);
      const std::uint32_t shown = add(0, std::array<Weight, 2>{{{uncovered, 255}, {dimming, -1}}});
      spec_.outputs.add(0, std::array<Weight, 2>{{{held, 1}, {shown, 1}}});
    }
    Result<Network> network = Network::make(std::move(spec_));
    if (!network) refuse(network.message() + ".", "Check the colour head's weights and scales.");
    return *network;
  }

 private:
  /// One of the head's values is scale * neuron + offset.
  struct Value {
    std::uint32_t neuron;
    double scale;
    double offset;
  };

  std::uint32_t add(float bias, std::span<const Weight> weights) {
    spec_.neurons.add(bias, weights);
    spec_.neuron_parts.push_back(static_cast<std::uint32_t>(spec_.part_names.size() - 1));
    return static_cast<std::uint32_t>(spec_.inputs.size() + spec_.neurons.size() - 1);
  }

  /// The signal was raised by its least value, so a neuron holds it unchanged.
  void hold(Sum raised, const NetworkInput& input) {
    values_.push_back({add(raised.bias, raised.weights), input.scale,
                       input.offset + input.scale * input.value.range().min});
  }

  std::uint32_t add_scaled(Sum sum, double factor, double shift) {
    double bias = sum.bias;
    std::vector<Weight> weights;
    for (const auto [source, coefficient] : sum.weights) {
      bias += coefficient * values_[source].offset;
      weights.push_back({values_[source].neuron,
                         static_cast<float>(factor * coefficient * values_[source].scale)});
    }
    return add(static_cast<float>(factor * bias + shift), weights);
  }

  const Network& exact_;
  const ColorHead& head_;
  NetworkSpec spec_;
  std::vector<Value> values_;
};

/// Gives what the exact layers give, from inputs with the ranges that the builder proved for them.
/// Intervals over the real layers would lose those ranges.
Network stand_in_for_layers(const ColorHead& head) {
  NetworkSpec spec;
  spec.logical_size = {1, 1};
  const auto add = [&](double most, double step) {
    const std::string name = concat("value ", spec.inputs.size());
    spec.outputs.add(0,
                     std::array<Weight, 1>{{{static_cast<std::uint32_t>(spec.inputs.size()), 1}}});
    spec.inputs.push_back({name, 0, static_cast<float>(most), step});
    spec.output_names.push_back(name);
  };
  for (int channel = 0; channel < 3; ++channel) add(255, 0);
  add(1, 1);
  for (const NetworkInput& input : head.inputs) add(input.value.range().width(), 0);
  return *Network::make(std::move(spec));
}

}  // namespace

void check_inputs(const Network& network, const std::vector<NetworkInput>& inputs) {
  if (inputs.size() != network.inputs().size()) {
    refuse(concat("the network takes ", network.inputs().size(), " inputs, and is given ",
                  inputs.size(), "."),
           "Give it one for each, in order.");
  }
  for (const NetworkInput& input : inputs) {
    if (!is_finite(input.scale) || !is_finite(input.offset))
      refuse("an input's scale or offset is not finite.", "Check how it is worked out.");
  }
}

Network join_head(const Network& exact, const ColorHead& head) {
  const Network joined = HeadJoiner(exact, head).join();
  const Float32Fit fit = float32_fit(HeadJoiner(stand_in_for_layers(head), head).join());
  return fit == Float32Fit::unknown ? joined : with_claim(joined, Claim::within_a_level);
}

}  // namespace neuralengine::detail
