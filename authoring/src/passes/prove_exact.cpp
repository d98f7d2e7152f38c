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

void complain_of(const Node& node, const Netlist& netlist) {
  const Measure parts = measure(node.sum, netlist.nodes);
  const std::string subject = concat(
      describe(node.sum, netlist.nodes), node.name.empty() ? "" : ", in " + quote(node.name) + ",",
      " can be ", parts.range.text(), " in steps of ", step_text(parts.step));
  complain(parts.step < finest_step
               ? subject + ", finer than the limit of 1/65536."
               : concat(subject, ". Its parts add up to ", parts.size / parts.step,
                        " steps, and float32 is exact only to ", float_exact_steps, "."),
           advice_on(node, netlist), node.where);
}

}  // namespace

Float32Use prove_exact(const Netlist& netlist) {
  Float32Use use;
  std::map<Line, std::pair<const Node*, double>> worst;
  for (const std::vector<Node>* nodes : {&netlist.nodes, &netlist.outputs}) {
    for (const Node& node : *nodes) {
      if (node.is_input) continue;
      const Measure parts = measure(node.sum, netlist.nodes);
      if (!parts.is_exact()) {
        auto& [culprit, shortfall] = worst[line_of(node.where)];
        if (shortfall_of(parts) > shortfall)
          std::tie(culprit, shortfall) = std::pair(&node, shortfall_of(parts));
      } else if (nodes == &netlist.nodes) {
        float& share = use[node.name];
        share = larger(share, static_cast<float>(share_of_float32(parts)));
      }
    }
  }
  for (const auto& [line, found] : worst) complain_of(*found.first, netlist);
  return use;
}

}  // namespace neuralengine::detail
