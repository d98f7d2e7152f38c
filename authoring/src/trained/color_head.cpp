#include "trained/color_head.hpp"

#include "mistakes.hpp"
#include "neuralengine/check/check.hpp"

namespace neuralengine::detail {
namespace {

class HeadJoiner {
 public:
  HeadJoiner(const Network& exact, const ColorHead& head)
      : exact_(exact), head_(head), spec_(exact.spec()) {
    spec_.part_names.emplace_back(color_head_part);
    spec_.outputs = {};
    spec_.output_names.resize(3);
    spec_.kind = NetworkKind::picture;
  }

  Network join() {
    // Each output of the exact layers becomes a neuron in its own row, so the certificate holds.
    const auto first = static_cast<std::uint32_t>(exact_.value_count());
    for (std::size_t i = 0; i < exact_.outputs().size(); ++i)
      add(exact_.outputs()[i].bias, exact_.outputs()[i].weights);
    const std::uint32_t uncovered = first + 3;
    for (const NetworkInput& input : head_.inputs) {
      // The signal was raised by its least value, so a neuron holds it unchanged.
      values_.push_back({uncovered + 1 + static_cast<std::uint32_t>(values_.size()), input.scale,
                         input.offset + input.scale * input.value.range().min});
    }
    for (std::size_t i = 0; i < head_.network.neurons().size(); ++i)
      values_.push_back({add_scaled(head_.network.neurons()[i], 1, 0), 1, 0});
    for (std::uint32_t i = 0; i < 3; ++i) {
      // Counted down from 255, so that one neuron clamps each end and rounding is carried once.
      const std::uint32_t dimming = add_scaled(head_.network.outputs()[i], -255, 255);
      const std::uint32_t shown = add(0, std::array<Weight, 2>{{{uncovered, 255}, {dimming, -1}}});
      spec_.outputs.add(0, std::array<Weight, 2>{{{first + i, 1}, {shown, 1}}});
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
