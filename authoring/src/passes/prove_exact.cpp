// The proof about float32: in every sum, the bias and all products are multiples of one step, and
// their absolute values add up to at most 2^24 of it. Every partial sum is then representable.
#include "passes/netlist.hpp"
#include "site.hpp"

namespace neuralengine::detail {
namespace {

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
         parts.reads_pixel ? "Narrow the ranges with clamp, or give the Painter's canvas a coarser "
                             ".step, such as 0.5."
                           : "Narrow the ranges with clamp, or use coarser steps.",
         node.where);
}

}  // namespace

void prove_exact(const Netlist& netlist) {
  for (const Node& node : netlist.nodes) prove(node, netlist);
  for (const Node& output : netlist.outputs) prove(output, netlist);
}

}  // namespace neuralengine::detail
