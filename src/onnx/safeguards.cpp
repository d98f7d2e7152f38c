#include "safeguards.hpp"

#include <algorithm>

#include "stages.hpp"

namespace neuralengine::detail {
namespace {

/// With no sums yet, and with a last part of this name.
NetworkSpec emptied(const Network& network, const char* part) {
  NetworkSpec spec = network.spec();
  spec.neurons = spec.outputs = {};
  if (spec.neuron_parts.empty()) {
    spec.neuron_parts.resize(network.neurons().size(),
                             static_cast<std::uint32_t>(spec.part_names.size()));
    spec.part_names.emplace_back();
  }
  spec.part_names.emplace_back(part);
  return spec;
}

bool starts_from_zeros(const Network& rules, std::size_t states, std::string_view reset_control) {
  std::vector<float> inputs(rules.inputs().size());
  const auto reset = std::ranges::find(rules.inputs(), reset_control, &Input::name);
  if (reset == rules.inputs().end()) return true;  // Nothing is promised.
  inputs[static_cast<std::size_t>(reset - rules.inputs().begin())] = 1;
  Cell cell(rules);
  return std::ranges::equal(cell.run(inputs).first(states), rules.inputs().first(states), {}, {},
                            &Input::initial);
}

}  // namespace

Result<Network> with_start_from_zeros(const Network& rules, std::string_view reset_control) {
  const std::span<const Input> states = rules.inputs().first(count_states(rules.spec()));
  const auto witness = std::ranges::find_if(
      states, [](const Input& state) { return !state.allows(0) && interval_of(state).step > 0; });
  if (witness == states.end() || starts_from_zeros(rules, states.size(), reset_control))
    return rules;

  // The first neuron is 1 where the witness is 0, and 0 wherever it is as declared.
  NetworkSpec spec = emptied(rules, "(start)");
  const auto is_zero = static_cast<std::uint32_t>(rules.inputs().size());
  const double slope = (witness->min > 0 ? -1 : 1) / interval_of(*witness).step;
  spec.neurons.add(1, std::array{Weight{static_cast<std::uint32_t>(witness - states.begin()),
                                        static_cast<float>(slope)}});
  spec.neuron_parts.insert(spec.neuron_parts.begin(),
                           static_cast<std::uint32_t>(spec.part_names.size() - 1));
  for (std::size_t value = is_zero; value < rules.value_count() + rules.outputs().size(); ++value) {
    std::vector<Weight> weights;
    for (const auto [source, coefficient] : rules.sum_of(value).weights) {
      weights.push_back({source < is_zero ? source : source + 1, coefficient});
      if (source < states.size() && states[source].initial != 0)
        weights.push_back({is_zero, coefficient * states[source].initial});
    }
    (value < rules.value_count() ? spec.neurons : spec.outputs)
        .add(rules.sum_of(value).bias, weights);
  }
  return Network::make(std::move(spec));
}

// The chain is as long as the network is deep, so that it shares each stage's own product.
Result<Network> with_canary(const Network& network, bool needs_double) {
  // A weight may be stored in float16, so overflowing float32 takes nine of them.
  constexpr float gain = 0x1p15;
  constexpr std::size_t gains = 9;
  NetworkSpec spec = emptied(network, "(canary)");
  spec.neurons = network.neurons();
  const auto add = [&](float bias, std::initializer_list<Weight> weights) {
    spec.neurons.add(bias, {weights.begin(), weights.size()});
    spec.neuron_parts.push_back(static_cast<std::uint32_t>(spec.part_names.size() - 1));
    return static_cast<std::uint32_t>(spec.inputs.size() + spec.neurons.size() - 1);
  };
  const float large = needs_double ? 0x1p40F : 0x1p22F;
  const std::uint32_t one = add(1, {});
  std::uint32_t canary = needs_double ? add(1, {{one, large}}) : add(0, {{one, large + 1}});
  const std::size_t depth = stages_of(network).size();
  for (std::size_t stage = gains + 3; stage < depth; ++stage) canary = add(0, {{canary, 1}});
  const std::uint32_t should_be_one = add(-large, {{canary, 1}});
  const std::uint32_t under = add(1, {{should_be_one, -1}});
  const std::uint32_t over = add(-1, {{should_be_one, 1}});
  std::uint32_t poison = add(0, {{under, gain}, {over, gain}});
  for (std::size_t i = 2; i < gains; ++i) poison = add(0, {{poison, gain}});
  for (std::size_t i = 0; i < network.outputs().size(); ++i) {
    const Sum sum = network.outputs()[i];
    std::vector<Weight> weights(sum.weights.begin(), sum.weights.end());
    weights.push_back({poison, gain});
    spec.outputs.add(sum.bias, weights);
  }
  return Network::make(std::move(spec));
}

}  // namespace neuralengine::detail
