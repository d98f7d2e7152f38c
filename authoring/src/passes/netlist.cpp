#include "passes/netlist.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "certificate/certify.hpp"
#include "mistakes.hpp"
#include "neuralengine/check/check.hpp"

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
  std::vector<std::uint32_t> new_index(old_count, Netlist::dropped);
  for (std::uint32_t i = 0; i < order.size(); ++i) new_index[order[i]] = i;
  netlist.nodes.reserve(order.size());
  for (const std::uint32_t old : order)
    Netlist::renumber(netlist.nodes.emplace_back(node_at(old)).sum, new_index);
  for (Node& output : netlist.outputs) Netlist::renumber(output.sum, new_index);
  for (std::uint32_t& input : netlist.inputs) input = new_index[input];
  for (std::uint32_t& place : netlist.places) {
    if (place != Netlist::dropped) place = new_index[place];
  }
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
  Netlist netlist = {
      {}, std::move(inputs), std::move(outputs), std::vector<std::uint32_t>(nodes.size())};
  std::iota(netlist.places.begin(), netlist.places.end(), 0);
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

std::size_t stored_size(const Network& network) {
  ByteWriter counter;
  write_network(counter, network);
  return counter.size();
}

Network emit_certified(Netlist netlist, const Graph& graph, const NetworkSpec& spec,
                       std::size_t spare_bytes) {
  using certifier::Scope;
  std::vector<std::optional<Range>> required(netlist.outputs.size());
  std::ranges::transform(netlist.outputs, required.begin(), &Node::required);
  std::optional<Network> best;  // the first that passes, or else the first of all
  // A clamp hides its sum from the lemmas that read it, which may then need clamps in turn.
  for (Scope scope = Scope::everything;;) {
    const Network network = emit(netlist, spec);
    certifier::Certification found =
        certify(network, certifier::Outline(network, netlist, graph.lemmas()), required,
                {.depth = 4, .splits = 12}, scope);
    NetworkSpec with_hints = network.spec();
    with_hints.certificate = std::move(found.certificate);
    Network certified = unchecked_network(std::move(with_hints));
    const bool passes = found.unshown.empty() && check_network(certified).passes();
    if (passes && certified.certificate().size() <= stored_size(network) + spare_bytes)
      return certified;
    if (!best || (passes && !check_network(*best).passes())) best = certified;
    if (!found.unshown.empty()) {
      if (!clamp_unshown(netlist, found.unshown)) return *best;
    } else if (scope == Scope::nothing) {
      return *best;
    } else {
      scope = scope == Scope::everything ? Scope::exactness : Scope::nothing;
    }
  }
}

}  // namespace neuralengine::detail
