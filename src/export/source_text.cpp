#include "export/source_text.hpp"

#include <algorithm>

#include "neuralengine/model/cost.hpp"

namespace neuralengine::detail {

std::string float_literal(float value) {
  // In full, if it is on a lattice: it may be read as a double.
  const std::string digits =
      step_of(value) >= finest_step ? number_text(double{value}) : number_text(value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string sum_statements(Sum sum, const std::function<std::string(std::uint32_t)>& name_of) {
  constexpr std::size_t terms_a_statement = 16;
  const bool has_bias = sum.bias != 0 || sum.weights.empty();
  std::string text = has_bias ? "s = " + float_literal(sum.bias) : "s =";
  for (std::size_t i = 0; i < sum.weights.size(); ++i) {
    const auto [source, coefficient] = sum.weights[i];
    if (i > 0 && i % terms_a_statement == 0) text += ";\n  s = s";
    if (i == 0 && !has_bias) {
      text += coefficient < 0 ? " -" : " ";
    } else {
      text += coefficient < 0 ? " - " : " + ";
    }
    if (std::abs(coefficient) != 1) text += float_literal(std::abs(coefficient)) + " * ";
    text += name_of(source);
  }
  return text + ";";
}

Network in_order_of_use(const Network& network) {
  constexpr std::uint32_t unseen = UINT32_MAX;
  constexpr std::uint32_t opened = unseen - 1;
  const std::vector<std::size_t> depths = depths_of(network);
  NetworkSpec ordered;
  ordered.inputs = network.spec().inputs;
  ordered.output_names = network.spec().output_names;
  std::vector<std::uint32_t> moved_to(network.value_count(), unseen);
  for (std::uint32_t i = 0; i < ordered.inputs.size(); ++i) moved_to[i] = i;

  std::vector<std::uint32_t> stack;
  const auto push_sources = [&](Sum sum) {
    std::vector<std::uint64_t> by_depth;
    for (const Weight& weight : sum.weights) {
      if (moved_to[weight.source] == unseen)
        by_depth.push_back(std::uint64_t{depths[weight.source]} << 32U | weight.source);
    }
    std::ranges::sort(by_depth);
    for (const std::uint64_t source : by_depth) stack.push_back(static_cast<std::uint32_t>(source));
  };
  const auto add = [&](Sums& sums, Sum sum) {
    std::vector<Weight> weights(sum.weights.begin(), sum.weights.end());
    for (Weight& weight : weights) weight.source = moved_to[weight.source];
    sums.add(sum.bias, weights);
  };
  for (std::size_t i = 0; i < network.outputs().size(); ++i) push_sources(network.outputs()[i]);
  while (!stack.empty()) {
    const std::uint32_t value = stack.back();
    if (moved_to[value] == unseen) {
      moved_to[value] = opened;
      push_sources(network.sum_of(value));
      continue;
    }
    stack.pop_back();
    if (moved_to[value] != opened) continue;
    moved_to[value] = static_cast<std::uint32_t>(ordered.inputs.size() + ordered.neurons.size());
    add(ordered.neurons, network.sum_of(value));
  }
  for (std::size_t i = 0; i < network.outputs().size(); ++i)
    add(ordered.outputs, network.outputs()[i]);
  return unchecked_network(std::move(ordered));
}

}  // namespace neuralengine::detail
