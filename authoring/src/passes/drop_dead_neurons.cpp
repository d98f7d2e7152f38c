// Removes the neurons that no output depends on.
#include "passes/netlist.hpp"

namespace neuralengine::detail {

void drop_dead_neurons(Netlist& netlist) {
  std::vector<bool> live(netlist.nodes.size());
  const auto mark_sources = [&](const Node& reader) {
    for (const Edge& edge : reader.sum.edges) live[edge.source] = true;
  };
  for (const Node& output : netlist.outputs) mark_sources(output);
  for (std::size_t i = live.size(); i-- > 0;) {
    if (live[i]) mark_sources(netlist.nodes[i]);
  }
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < live.size(); ++i) {
    if (live[i] || netlist.nodes[i].is_input) order.push_back(i);
  }
  netlist.reorder(order);
}

}  // namespace neuralengine::detail
