// Removes the neurons that no output depends on.
#include "passes/netlist.hpp"

namespace neuralengine::detail {

std::vector<std::uint32_t> live_nodes(std::span<const Node> nodes, std::span<const Node> outputs) {
  std::vector<bool> live(nodes.size());
  const auto mark_sources = [&](const Node& reader) {
    for (const Edge& edge : reader.sum.edges) live[edge.source] = true;
  };
  for (const Node& output : outputs) mark_sources(output);
  for (std::size_t i = live.size(); i-- > 0;) {
    if (live[i]) mark_sources(nodes[i]);
  }
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < live.size(); ++i) {
    if (live[i] || nodes[i].is_input) order.push_back(i);
  }
  return order;
}

void drop_dead_neurons(Netlist& netlist) {
  netlist.reorder(live_nodes(netlist.nodes, netlist.outputs));
}

}  // namespace neuralengine::detail
