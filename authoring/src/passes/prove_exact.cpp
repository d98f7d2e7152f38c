// The proof about float32: in every sum, the bias and all products are multiples of one step, and
// their absolute values add up to at most 2^24 of it. Every partial sum is then representable.
#include "form.hpp"
#include "passes/netlist.hpp"

namespace neuralengine::detail {
namespace {

double share_of_float32(const Measure& parts) {
  return parts.size / parts.step / float_exact_steps;
}

/// How many times as large its step must be; 1 if it is exact.
double shortfall_of(const Measure& parts) {
  return parts.is_exact()
             ? 1
             : power_of_two_from(larger(share_of_float32(parts), finest_step / parts.step));
}

/// A step of the canvas that would make the sum exact. There is none if a position or an angle is
/// as fine as the pixel.
std::optional<double> canvas_step_for(const Node& node, const Netlist& netlist) {
  std::vector<Node> coarser = netlist.nodes;
  for (double step = 0; step < 1;) {
    for (Node& other : coarser) {
      if (other.reads_pixel)
        other.step = other.is_input ? step = 2 * other.step : measure(other.sum, coarser).step;
    }
    // A comparison's bias is on the lattice of what it compares, whichever that is.
    Measure parts = measure({node.sum.edges, 0}, coarser);
    parts.size += std::abs(node.sum.bias);
    if (step <= 1 && parts.is_exact()) return step;
  }
  return std::nullopt;
}

std::string advice_on(const Node& node, const Netlist& netlist) {
  const Measure parts = measure(node.sum, netlist.nodes);
  const double times = shortfall_of(parts);
  if (parts.reads_pixel) {
    if (const std::optional<double> step = canvas_step_for(node, netlist))
      return concat("Give the Painter's canvas .step = ", step_code(*step),
                    ", or narrow the ranges with clamp.");
    return "Round the signals that place this shape to whole numbers, with round_to, and give the "
           "canvas .step = 1. For a shape that only turns, use paint.rotated.";
  }
  Affine fine = node.sum;
  std::erase_if(fine.edges, [&](const Edge& edge) {
    return measure({{edge}, 0}, netlist.nodes).step >= times * parts.step;
  });
  return concat("Its finest part is ", describe(fine, netlist.nodes),
                ". Before it is used here, round that part, or a factor of it, to steps at least ",
                times, " times as large, with round_to",
                parts.step < finest_step ? "." : "; or narrow the ranges as much, with clamp.");
}

/// Rounding a product cannot mend it, since that is one more use of it.
std::string advice_on_product(std::pair<double, double> steps, double times) {
  const double together = steps.first * steps.second * times;
  const double second = larger(steps.second, power_of_two_from(std::sqrt(together)));
  const double first = larger(steps.first, together / second);
  return concat("Round the factors of the product on this line, as in round_to(a, ",
                step_code(first), ") * round_to(b, ",
                step_code(larger(steps.second, together / first)),
                "); or narrow them with clamp. For a distance, use length or within_radius.");
}

/// The line of a product that is at fault by itself, or else the node's own.
Where line_to_blame(const Node& node, const Netlist& netlist, const Graph& graph) {
  for (const Edge& edge : node.sum.edges) {
    const Where& where = netlist.nodes[edge.source].where;
    if (graph.fine_products.contains(line_of(where))) return where;
  }
  return node.where;
}

void complain_of(const Node& node, const Netlist& netlist, const Graph& graph) {
  const Measure parts = measure(node.sum, netlist.nodes);
  const Where where = line_to_blame(node, netlist, graph);
  const auto product = graph.fine_products.find(line_of(where));
  const std::string subject = concat(
      describe(node.sum, netlist.nodes), node.name.empty() ? "" : ", in " + quote(node.name) + ",",
      " can be ", parts.range.text(), " in steps of ", step_text(parts.step));
  complain(parts.step < finest_step
               ? subject + ", finer than the limit of 1/65536."
               : concat(subject, ". Its parts add up to ", parts.size / parts.step,
                        " steps, and float32 is exact only to ", float_exact_steps, "."),
           product != graph.fine_products.end()
               ? advice_on_product(product->second, shortfall_of(parts))
               : advice_on(node, netlist),
           where);
}

}  // namespace

Float32Use prove_exact(const Netlist& netlist, const Graph& graph) {
  Float32Use use;
  std::map<Line, std::pair<const Node*, double>> worst;
  for (const std::vector<Node>* nodes : {&netlist.nodes, &netlist.outputs}) {
    for (const Node& node : *nodes) {
      if (node.is_input) continue;
      const Measure parts = measure(node.sum, netlist.nodes);
      if (!parts.is_exact()) {
        auto& [culprit, shortfall] = worst[line_of(line_to_blame(node, netlist, graph))];
        if (shortfall_of(parts) > shortfall)
          std::tie(culprit, shortfall) = std::pair(&node, shortfall_of(parts));
      } else if (nodes == &netlist.nodes) {
        float& share = use[node.name];
        share = larger(share, static_cast<float>(share_of_float32(parts)));
      }
    }
  }
  for (const auto& [line, found] : worst) complain_of(*found.first, netlist, graph);
  return use;
}

}  // namespace neuralengine::detail
