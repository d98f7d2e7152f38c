// Numbers neurons by what they compute, not by when they were made. No two may be equal.
#include <algorithm>
#include <ranges>

#include "neuralengine/eval/depth_first.hpp"
#include "passes/netlist.hpp"

namespace neuralengine::detail {
namespace {

struct Key {
  std::ptrdiff_t first;  // of its edges
  std::ptrdiff_t end;
  double bias;
  std::uint32_t node;
};

// Depth by depth, and within a depth by the sums, whose sources already have their places.
std::vector<std::uint32_t> order_by_content(const Netlist& netlist) {
  std::vector<std::size_t> depths(netlist.nodes.size());
  std::vector<std::vector<std::uint32_t>> levels;
  for (std::uint32_t i = 0; i < depths.size(); ++i) {
    if (netlist.nodes[i].is_input) continue;
    std::size_t level = 0;
    for (const Edge& edge : netlist.nodes[i].sum.edges) level = larger(level, depths[edge.source]);
    depths[i] = level + 1;
    levels.resize(larger(levels.size(), level + 1));
    levels[level].push_back(i);
  }
  std::vector<std::uint32_t> order;
  std::vector<std::uint32_t> places(depths.size());
  const auto place = [&](std::uint32_t node) {
    places[node] = static_cast<std::uint32_t>(order.size());
    order.push_back(node);
  };
  for (const std::uint32_t input : netlist.inputs) place(input);
  for (const std::vector<std::uint32_t>& level : levels) {
    // The edges of a level lie end to end, which spares a large one many misses of the cache.
    std::vector<Edge> edges;
    std::vector<Key> keys;
    for (const std::uint32_t node : level) {
      const Affine& sum = netlist.nodes[node].sum;
      const auto first = std::ssize(edges);
      for (const auto [source, weight] : sum.edges) edges.push_back({places[source], weight});
      std::ranges::sort(edges.begin() + first, edges.end(), {}, &Edge::source);
      keys.push_back({first, std::ssize(edges), sum.bias, node});
    }
    std::ranges::sort(keys, [&](const Key& a, const Key& b) {
      const auto [in_a, in_b] = std::mismatch(edges.begin() + a.first, edges.begin() + a.end,
                                              edges.begin() + b.first, edges.begin() + b.end);
      if (in_b == edges.begin() + b.end) return in_a == edges.begin() + a.end && a.bias < b.bias;
      return in_a == edges.begin() + a.end || *in_a < *in_b;
    });
    for (const Key& key : keys) place(key.node);
  }
  return order;
}

// Depth first from the outputs, deepest source first, which puts a neuron close to its sources:
// that is good for the cache, and for the size of the file. The inputs are first already.
std::vector<std::uint32_t> order_by_use(const Netlist& netlist) {
  std::vector<std::uint32_t> roots;
  for (const Node& output : netlist.outputs) {
    for (const Edge& edge : std::views::reverse(output.sum.edges)) roots.push_back(edge.source);
  }
  std::vector<std::uint32_t> order =
      depth_first(roots, netlist.inputs.size(), netlist.nodes.size(),
                  [&](std::uint32_t node) { return std::span(netlist.nodes[node].sum.edges); });
  order.insert(order.begin(), netlist.inputs.begin(), netlist.inputs.end());
  return order;
}

}  // namespace

void number_canonically(Netlist& netlist) {
  netlist.reorder(order_by_content(netlist));
  netlist.reorder(order_by_use(netlist));
}

}  // namespace neuralengine::detail
