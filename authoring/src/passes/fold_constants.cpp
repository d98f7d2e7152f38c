// A neuron that can have only one value becomes part of its readers' biases. Most constants are
// folded as signals are made; these are the ones that merging uncovers.
#include "passes/netlist.hpp"

namespace neuralengine::detail {

void fold_constants(Netlist& netlist) {
  const auto fold = [&](Affine& sum) {
    std::erase_if(sum.edges, [&](const Edge& edge) {
      const Range& source = netlist.nodes[edge.source].range;
      if (source.width() == 0) sum.bias += edge.weight * source.min;
      return source.width() == 0;
    });
  };
  for (Node& node : netlist.nodes) {
    if (node.is_input) continue;
    fold(node.sum);
    const Range sum = measure(node.sum, netlist.nodes).range;
    node.range = overlap(node.range, {larger(sum.min, 0.0), larger(sum.max, 0.0)});
  }
  for (Node& output : netlist.outputs) fold(output.sum);
}

}  // namespace neuralengine::detail
