// A neuron that can have only one value becomes part of its readers' biases. Most constants are
// folded as signals are made; these are the ones that merging uncovers.
#include "passes/netlist.hpp"

namespace neuralengine::detail {

void fold_constants(Netlist& netlist) {
  std::vector<Affine> replacements;
  for (std::uint32_t i = 0; i < netlist.nodes.size(); ++i) {
    Node& node = netlist.nodes[i];
    if (!node.is_input) {
      Netlist::substitute(node.sum, replacements);
      const Range sum = measure(node.sum, netlist.nodes).range;
      node.range = overlap(node.range, {larger(sum.min, 0.0), larger(sum.max, 0.0)});
    }
    replacements.push_back(node.range.width() == 0 ? Affine{{}, node.range.min}
                                                   : Affine{{{i, 1}}, 0});
  }
  for (Node& output : netlist.outputs) Netlist::substitute(output.sum, replacements);
}

}  // namespace neuralengine::detail
