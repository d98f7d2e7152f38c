// What a network costs, by named part.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/model/network.hpp"

namespace neuralengine {

/// The size of one named scope of a network.
struct PartCost {
  std::string name;         ///< Empty for neurons outside every scope.
  std::size_t neurons = 0;  ///< How many it has.
  std::size_t weights = 0;  ///< Those that its neurons read. The outputs' weights are in no part.
};

/// The neurons of each part, in order of name. A nested part is not counted in its parent.
inline std::vector<PartCost> cost_by_part(const Network& network) {
  std::map<std::string_view, PartCost> parts;
  for (std::size_t i = 0; i < network.neurons().size(); ++i) {
    PartCost& part = parts[network.neuron_name(i)];
    ++part.neurons;
    part.weights += network.neurons()[i].weights.size();
  }
  std::vector<PartCost> costs;
  costs.reserve(parts.size());
  for (const auto& [name, part] : parts) {
    costs.push_back({std::string(name), part.neurons, part.weights});
  }
  return costs;
}

namespace detail {

/// For each value, the longest chain of neurons that ends at it.
inline std::vector<std::size_t> depths_of(const Network& network) {
  std::vector<std::size_t> depths(network.value_count());
  for (std::size_t i = 0; i < network.neurons().size(); ++i) {
    std::size_t depth = 0;
    for (const Weight& weight : network.neurons()[i].weights) {
      depth = larger(depth, depths[weight.source]);
    }
    depths[network.inputs().size() + i] = depth + 1;
  }
  return depths;
}

}  // namespace detail

/// The longest chain of neurons, each reading the one before.
inline std::size_t depth_of(const Network& network) {
  std::size_t deepest = 0;
  for (const std::size_t depth : detail::depths_of(network))
    deepest = detail::larger(deepest, depth);
  return deepest;
}

}  // namespace neuralengine
