// Where many neurons hold the same long sum, one new neuron holds it for all of them: R(sum - low)
// is sum - low when `low` is a lower bound. In a picture, the sum may be the part of a neuron that
// reads only the state. Nothing is shared that would spoil exactness.
#include <algorithm>
#include <cmath>
#include <map>

#include "passes/netlist.hpp"

namespace neuralengine::detail {
namespace {

constexpr std::size_t weights_worth_a_neuron = 12;

struct Use {
  std::uint32_t reader;
  double factor;
};

using Uses = std::map<std::vector<Edge>, std::vector<Use>>;

// Scaled by a signed power of two, so that multiples of one sum meet.
void note_use(Uses& uses, std::vector<Edge> edges, std::uint32_t reader) {
  if (edges.size() < 3) return;
  const double factor = std::copysign(step_of(edges[0].weight), edges[0].weight);
  for (Edge& edge : edges) edge.weight /= factor;
  uses[edges].push_back({reader, factor});
}

Uses find_uses(const Netlist& netlist) {
  Uses uses;
  for (std::uint32_t i = 0; i < netlist.nodes.size(); ++i) {
    std::vector<Edge> edges = netlist.nodes[i].sum.edges;
    std::erase_if(edges, [&](const Edge& edge) { return netlist.nodes[edge.source].reads_pixel; });
    note_use(uses, std::move(edges), i);
  }
  return uses;
}

/// Returns whether it did.
bool share(Netlist& netlist, const std::vector<Edge>& edges, const std::vector<Use>& uses) {
  const Measure parts = measure({edges, 0}, netlist.nodes);
  const double low = parts.range.min;
  Node holder = netlist.nodes[uses[0].reader];
  holder.sum = {edges, -low};
  holder.range = {0, parts.range.width()};
  holder.step = parts.step;
  holder.reads_pixel = false;
  holder.bases.clear();
  holder.holds_shared_sum = true;
  if (!measure(holder.sum, netlist.nodes).is_exact()) return false;
  const auto index = static_cast<std::uint32_t>(netlist.nodes.size());
  netlist.nodes.push_back(holder);
  for (const auto [reader, factor] : uses) {
    Affine sum = netlist.nodes[reader].sum;
    sum.append(holder.sum, -factor);
    sum.edges.push_back({index, factor});
    sum.normalise();
    if (measure(sum, netlist.nodes).is_exact()) netlist.nodes[reader].sum = sum;
  }
  return true;
}

}  // namespace

void share_long_sums(Netlist& netlist) {
  const auto original = static_cast<std::uint32_t>(netlist.nodes.size());
  std::map<std::uint32_t, std::uint32_t> holders_before;  // by their first reader
  for (const auto& [edges, uses] : find_uses(netlist)) {
    if (uses.size() * edges.size() < uses.size() + edges.size() + weights_worth_a_neuron) continue;
    if (!share(netlist, edges, uses)) continue;
    holders_before.emplace(uses[0].reader, static_cast<std::uint32_t>(netlist.nodes.size()) - 1);
  }
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < original; ++i) {
    if (const auto holder = holders_before.find(i); holder != holders_before.end()) {
      order.push_back(holder->second);
    }
    order.push_back(i);
  }
  netlist.reorder(order);
}

}  // namespace neuralengine::detail
