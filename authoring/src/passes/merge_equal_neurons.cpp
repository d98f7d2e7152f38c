// Neurons with the same sum become one, which keeps the best that was known of either.
#include <unordered_map>

#include "passes/netlist.hpp"

namespace neuralengine::detail {

void merge_equal_neurons(Netlist& netlist) {
  std::vector<Affine> replacements;
  std::unordered_map<Affine, std::uint32_t, AffineHash> first_with_sum(netlist.nodes.size());
  for (std::uint32_t i = 0; i < netlist.nodes.size(); ++i) {
    Node& node = netlist.nodes[i];
    Netlist::substitute(node.sum, replacements);
    const std::uint32_t first =
        node.is_input ? i : first_with_sum.try_emplace(node.sum, i).first->second;
    Node& survivor = netlist.nodes[first];
    survivor.range = overlap(survivor.range, node.range);
    survivor.step = larger(survivor.step, node.step);
    survivor.name = shared_name(survivor.name, node.name);
    replacements.push_back({{{first, 1}}, 0});
  }
  for (Node& output : netlist.outputs) Netlist::substitute(output.sum, replacements);
  drop_dead_neurons(netlist);
}

}  // namespace neuralengine::detail
