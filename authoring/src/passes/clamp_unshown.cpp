// Some ranges follow from what a circuit means in a way that no certificate of linear size shows,
// such as that of a product or a table. Where the check needs one, a clamp to it is added, which
// changes no value: R(high - R(high - sum)) is R(sum) wherever the sum is at most `high`.
#include <algorithm>
#include <map>

#include "passes/netlist.hpp"

namespace neuralengine::detail {
namespace {

/// Appends R(high - the sum of `row`), and returns it.
std::uint32_t add_headroom(Netlist& netlist, Node row, double high) {
  const Affine sum = std::exchange(row.sum, {{}, high});
  row.sum.append(sum, -1);
  for (Basis& basis : row.bases) {
    for (Edge& edge : basis) edge.weight = -edge.weight;
  }
  const Measure parts = measure(row.sum, netlist.nodes);
  row.range = {0, parts.range.max};
  row.step = parts.step;
  row.is_headroom = true;
  row.holds_shared_sum = false;
  netlist.nodes.push_back(std::move(row));
  return static_cast<std::uint32_t>(netlist.nodes.size() - 1);
}

}  // namespace

bool clamp_unshown(Netlist& netlist, std::span<const std::size_t> rows) {
  const auto values = static_cast<std::uint32_t>(netlist.nodes.size());
  std::map<std::uint32_t, std::uint32_t> added_before;
  std::vector<std::uint32_t> added_last;
  for (const std::size_t row : rows) {
    if (row < values) {
      const double high = netlist.nodes[row].range.max;
      const std::uint32_t headroom = add_headroom(netlist, netlist.nodes[row], high);
      netlist.nodes[row].sum = {{{headroom, -1}}, high};
      netlist.nodes[row].bases.clear();
      netlist.nodes[row].holds_shared_sum = false;
      added_before.emplace(row, headroom);
      continue;
    }
    Node& output = netlist.outputs[row - values];
    const Range range = output.required.value();
    Node held = output;
    held.name = "clamp";
    const std::uint32_t headroom = add_headroom(netlist, held, range.max);
    held.sum = {{{headroom, -1}}, range.width()};
    held.range = {0, range.width()};
    held.step = measure(held.sum, netlist.nodes).step;
    held.bases.clear();
    netlist.nodes.push_back(std::move(held));
    output.sum = {{{headroom + 1, 1}}, range.min};
    output.bases.clear();
    added_last.insert(added_last.end(), {headroom, headroom + 1});
  }
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < values; ++i) {
    if (const auto added = added_before.find(i); added != added_before.end())
      order.push_back(added->second);
    order.push_back(i);
  }
  order.insert(order.end(), added_last.begin(), added_last.end());
  netlist.reorder(order);
  const auto fits = [&](const Node& node) { return measure(node.sum, netlist.nodes).is_exact(); };
  return std::ranges::all_of(netlist.nodes, fits) && std::ranges::all_of(netlist.outputs, fits);
}

}  // namespace neuralengine::detail
