#include "trained/color_head.hpp"

#include "site.hpp"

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
      const std::uint32_t level = add_scaled(head_.network.outputs()[i], 255, 0);
      const std::uint32_t excess = add_scaled(head_.network.outputs()[i], 255, -255);
      const Sum front = exact_.outputs()[i];
      // In a neuron of its own, so that the exact layers' sum stays exact.
      const std::uint32_t held = add(front.bias, front.weights);
      const std::uint32_t shown =
          add(-512, std::array<Weight, 3>{{{level, 1}, {excess, -1}, {uncovered, 512}}});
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
  return HeadJoiner(exact, head).join();
}

}  // namespace neuralengine::detail
