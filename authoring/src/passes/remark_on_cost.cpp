// Finds the line that nested loops have built hundreds of times, which an author cannot see.
#include "mistakes.hpp"
#include "passes/netlist.hpp"

namespace neuralengine::detail {

std::vector<std::string> remarks_on_cost(const Netlist& netlist, const Graph& graph,
                                         std::string_view network) {
  constexpr std::size_t many_neurons = 3000;
  constexpr std::size_t many_calls = 1000;
  constexpr std::size_t calls_a_state = 8;  // One loop over all the state is in proportion.
  const std::size_t total = netlist.nodes.size() - netlist.inputs.size();
  if (total < many_neurons) return {};
  std::map<Line, std::pair<Where, std::size_t>> costs;
  for (const Node& node : netlist.nodes) {
    if (!node.is_input)
      ++costs.try_emplace(line_of(node.where), node.where, 0).first->second.second;
  }
  std::vector<std::string> remarks;
  for (const auto& [line, cost] : costs) {
    const auto& [where, neurons] = cost;
    const auto calls = graph.calls.find(line);
    if (neurons < many_neurons || 5 * neurons < total || calls == graph.calls.end() ||
        calls->second < larger(many_calls, calls_a_state * netlist.inputs.size()))
      continue;
    remarks.push_back(
        at_line(where,
                concat("note: this line makes ", neurons, " of the ", total, " neurons of the ",
                       network, ", since loops build it again and again."),
                "Let the loops only note what happened, in locals, and act on it once after them. "
                "Pool::for_first does that."));
  }
  return remarks;
}

}  // namespace neuralengine::detail
