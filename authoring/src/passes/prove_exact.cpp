// The proof about float32: in every sum, the bias and all products are multiples of one step, and
// their absolute values add up to at most 2^24 of it. Every partial sum is then representable.
#include "passes/netlist.hpp"
#include "site.hpp"

namespace neuralengine::detail {
namespace {

/// Whether a coarser canvas would make the sum's step coarser. It does not if a position or an
/// angle is as fine as the pixel.
bool canvas_sets_step(const Node& node, const Netlist& netlist) {
  std::vector<Node> coarser = netlist.nodes;
  for (Node& other : coarser) {
    if (other.reads_pixel)
      other.step = other.is_input ? 2 * other.step : measure(other.sum, coarser).step;
  }
  return measure(node.sum, coarser).step > measure(node.sum, netlist.nodes).step;
}

std::string advice_on_size(const Node& node, const Netlist& netlist) {
  const bool reads_pixel = measure(node.sum, netlist.nodes).reads_pixel;
  if (!reads_pixel) return "Narrow the ranges with clamp, or use coarser steps.";
  if (canvas_sets_step(node, netlist))
    return "Narrow the ranges with clamp, or give the Painter's canvas a coarser .step.";
  return "Round the signals that place this shape, as with floor, or narrow them with clamp.";
}

void prove(const Node& node, const Netlist& netlist) {
  const Measure parts = measure(node.sum, netlist.nodes);
  if (parts.is_exact()) return;
  const std::string subject = concat(describe(node.sum, netlist.nodes),
                                     node.name.empty() ? "" : ", in " + quote(node.name) + ",",
                                     " can be ", parts.range.text(), " in steps of ", parts.step);
  if (parts.step < finest_step) {
    refuse(subject + ", finer than the limit of 1/65536.",
           "Round a part of it to a coarser step, with floor or floor_div.", node.where);
  }
  refuse(concat(subject, ". Its parts add up to ", parts.size / parts.step,
                " steps, and float32 is exact only to ", float_exact_steps, "."),
         advice_on_size(node, netlist), node.where);
}

}  // namespace

void prove_exact(const Netlist& netlist) {
  for (const Node& node : netlist.nodes) prove(node, netlist);
  for (const Node& output : netlist.outputs) prove(output, netlist);
}

}  // namespace neuralengine::detail
