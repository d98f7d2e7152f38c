#include "passes/netlist.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "mistakes.hpp"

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

/// Fills a netlist whose inputs and outputs still go by the numbers of `old_count` other nodes.
template <class NodeAt>
void take_nodes(Netlist& netlist, const std::vector<std::uint32_t>& order, std::size_t old_count,
                const NodeAt& node_at) {
  std::vector<std::uint32_t> new_index(old_count);
  for (std::uint32_t i = 0; i < order.size(); ++i) new_index[order[i]] = i;
  netlist.nodes.reserve(order.size());
  for (const std::uint32_t old : order)
    Netlist::renumber(netlist.nodes.emplace_back(node_at(old)).sum, new_index);
  for (Node& output : netlist.outputs) Netlist::renumber(output.sum, new_index);
  for (std::uint32_t& input : netlist.inputs) input = new_index[input];
}

}  // namespace

void Netlist::renumber(Affine& sum, const std::vector<std::uint32_t>& new_index) {
  for (Edge& edge : sum.edges) edge.source = new_index[edge.source];
  sum.normalise();
}

void Netlist::reorder(const std::vector<std::uint32_t>& order) {
  if (order.size() == nodes.size() && std::ranges::is_sorted(order)) return;
  std::vector<Node> old = std::exchange(nodes, {});
  take_nodes(*this, order, old.size(), [&](std::uint32_t node) { return std::move(old[node]); });
}

Netlist netlist_of(std::span<const Node> nodes, std::vector<std::uint32_t> inputs,
                   std::vector<Node> outputs) {
  Netlist netlist = {{}, std::move(inputs), std::move(outputs)};
  take_nodes(netlist, live_nodes(nodes, netlist.outputs), nodes.size(),
             [&](std::uint32_t node) { return nodes[node]; });
  return netlist;
}

void optimise(Netlist& netlist) {
  merge_equal_neurons(netlist);
  fold_constants(netlist);
  merge_equal_neurons(netlist);
  number_canonically(netlist);  // Sharing must not see the order in which neurons were made.
  share_long_sums(netlist);
  merge_equal_neurons(netlist);
  number_canonically(netlist);
}

Network emit_proved(const Netlist& netlist, NetworkSpec spec) {
  return with_claim(emit(netlist, std::move(spec)), Claim::exact);
}

}  // namespace neuralengine::detail
