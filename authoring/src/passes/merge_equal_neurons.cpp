// Neurons with the same sum become one, which keeps the best that was known of either.
#include "passes/netlist.hpp"

namespace neuralengine::detail {

void merge_equal_neurons(Netlist& netlist) {
  std::vector<std::uint32_t> survivors;
  NodeTable neurons(netlist.nodes.size());
  for (std::uint32_t i = 0; i < netlist.nodes.size(); ++i) {
    Node& node = netlist.nodes[i];
    Netlist::renumber(node.sum, survivors);
    const auto is_equal = [&](std::uint32_t other) { return netlist.nodes[other].sum == node.sum; };
    const std::uint32_t first =
        node.is_input ? i : neurons.find_or_add(AffineHash()(node.sum), i, is_equal);
    Node& survivor = netlist.nodes[first];
    survivor.range = overlap(survivor.range, node.range);
    survivor.step = larger(survivor.step, node.step);
    survivor.name = shared_name(survivor.name, node.name);
    if (first != i)
      survivor.bases.insert(survivor.bases.end(), node.bases.begin(), node.bases.end());
    survivor.holds_shared_sum = survivor.holds_shared_sum || node.holds_shared_sum;
    survivors.push_back(first);
  }
  for (std::uint32_t& place : netlist.places) {
    if (place != Netlist::dropped) place = survivors[place];
  }
  for (Node& output : netlist.outputs) Netlist::renumber(output.sum, survivors);
  drop_dead_neurons(netlist);
}

}  // namespace neuralengine::detail
