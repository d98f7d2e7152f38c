#include "passes/netlist.hpp"

#include <map>
#include <utility>

#include "site.hpp"

namespace neuralengine::detail {
namespace {

void emit(Sums& sums, const Affine& sum) {
  std::vector<Weight> weights;
  weights.reserve(sum.edges.size());
  for (const Edge& edge : sum.edges)
    weights.push_back({edge.source, static_cast<float>(edge.weight)});
  sums.add(static_cast<float>(sum.bias), weights);
}

Network emit(const Netlist& netlist, NetworkSpec spec) {
  std::map<std::string, std::uint32_t> parts;
  for (const Node& node : netlist.nodes) {
    if (node.is_input) continue;
    emit(spec.neurons, node.sum);
    const auto [part, fresh] =
        parts.try_emplace(node.name, static_cast<std::uint32_t>(parts.size()));
    if (fresh) spec.part_names.push_back(node.name);
    spec.neuron_parts.push_back(part->second);
  }
  for (const Node& output : netlist.outputs) {
    emit(spec.outputs, output.sum);
    spec.output_names.push_back(output.name);
  }
  Result<Network> network = Network::make(std::move(spec));
  if (!network) refuse(network.message() + ".", "The game cannot be stored as it is.");
  return *network;
}

}  // namespace

void Netlist::substitute(Affine& sum, const std::vector<Affine>& replacements) {
  for (const Edge& edge : std::exchange(sum.edges, {})) {
    sum.append(replacements[edge.source], edge.weight);
  }
  sum.normalise();
}

void Netlist::reorder(const std::vector<std::uint32_t>& order) {
  std::vector<std::uint32_t> new_index(nodes.size());
  std::vector<Node> kept;
  kept.reserve(order.size());
  for (const std::uint32_t old : order) {
    new_index[old] = static_cast<std::uint32_t>(kept.size());
    kept.push_back(std::move(nodes[old]));
  }
  nodes = std::move(kept);
  for (std::vector<Node>* list : {&nodes, &outputs}) {
    for (Node& node : *list) {
      for (Edge& edge : node.sum.edges) edge.source = new_index[edge.source];
      node.sum.normalise();
    }
  }
  for (std::uint32_t& input : inputs) input = new_index[input];
}

Network compile(Netlist netlist, NetworkSpec spec) {
  drop_dead_neurons(netlist);
  merge_equal_neurons(netlist);
  fold_constants(netlist);
  merge_equal_neurons(netlist);
  number_canonically(netlist);  // Sharing must not see the order in which neurons were made.
  share_long_sums(netlist);
  merge_equal_neurons(netlist);
  number_canonically(netlist);
  prove_exact(netlist);
  return with_claim(emit(netlist, std::move(spec)), Claim::exact);
}

}  // namespace neuralengine::detail
