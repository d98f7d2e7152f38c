#include "form.hpp"

#include "passes/netlist.hpp"

#include <cmath>
#include <utility>

namespace neuralengine::detail {
namespace {

// Past this, the builder's own arithmetic in double could round.
constexpr double most_steps = 0x1p50;

Signal make(std::shared_ptr<Graph> graph, Affine sum, Range range, double step) {
  if (sum.edges.empty()) return {sum.bias, Site::current()};
  const Measure parts = measure(sum, graph->nodes());
  if (parts.size > most_steps * parts.step) {
    refuse(concat(describe(sum, graph->nodes()), " can be ", parts.range.text(), " in steps of ",
                  step_text(parts.step), ", far more than float32 holds exactly."),
           "Narrow the ranges, or use coarser steps.");
  }
  step = larger(step, parts.step);
  range = overlap(range, parts.range);
  range = {std::ceil(range.min / step) * step, std::floor(range.max / step) * step};
  if (range.empty()) throw std::logic_error("neuralengine bug: a signal has no possible value");
  if (range.width() == 0) return {range.min, Site::current()};
  return Signal(
      std::make_shared<const Form>(Form{std::move(graph), std::move(sum), range, step, parts}));
}

}  // namespace

FormPtr constant_form(double value, const Where& where) {
  const Site site(where);
  if (!is_finite(value) || std::abs(value) > most_steps) {
    refuse(concat("the constant ", value, " is too large to be exact."), "Use a smaller one.");
  }
  const double step = step_of(value);
  if (step < finest_step) {
    double precision = 1.0 / 256;
    while (precision > finest_step && std::abs(value) < 16 * precision) precision /= 2;
    complain(
        concat("the constant ", value, " is not a multiple of 1/65536, so it cannot be exact."),
        concat("Write real(", value, ", ", step_code(precision),
               "), which rounds it. To multiply x by it, write times(x, ", value, ", step)."));
    return constant_form(rounded(value, precision), where);
  }
  const Range range = {value, value};
  return std::make_shared<const Form>(
      Form{nullptr, {{}, value}, range, step, {range, std::abs(value), step, false}});
}

Signal node_signal(const std::shared_ptr<Graph>& graph, std::uint32_t node) {
  return make(graph, {{{node, 1}}, 0}, {-huge, huge}, 0);
}

Signal with_inputs_replaced(const Signal& x,
                            const std::function<Signal(std::uint32_t)>& replacement) {
  const std::shared_ptr<Graph> from = x.form()->graph;
  if (!from) return x;
  std::map<std::uint32_t, Signal> copies;
  const auto copy_of = [&](const Affine& sum) {
    std::vector<Scaled> parts = {{1, sum.bias}};
    for (const auto [source, weight] : sum.edges)
      parts.push_back({copies.contains(source) ? copies.at(source) : replacement(source), weight});
    return combine(parts);
  };
  const Node output = {x.form()->sum, {}, 1, false, false, "", {}};
  for (const std::uint32_t index : live_nodes(from->nodes(), {&output, 1})) {
    const Node node = from->nodes()[index];  // The graph may grow.
    if (node.is_input) continue;
    // The copy has the range and the step that were proved of the neuron, not those of its parts.
    const Signal sum = copy_of(node.sum);
    const std::shared_ptr<Graph>& to = sum.form()->graph;
    copies.emplace(
        index,
        to ? node_signal(to, to->add_neuron(sum.form()->sum, node.range, node.step)) : neuron(sum));
  }
  return known(copy_of(output.sum), x.range(), x.step());
}

std::shared_ptr<Graph> common_graph(const std::shared_ptr<Graph>& a,
                                    const std::shared_ptr<Graph>& b) {
  if (a && b && a != b) {
    refuse(
        "this uses a signal of another network: of the rules in the picture or the task, or of "
        "another game.",
        "Those see only state. Keep the value in a state, or work it out again after "
        "making the Painter, or inside the task.");
  }
  return a ? a : b;
}

Signal combine(std::span<const Scaled> parts) {
  std::shared_ptr<Graph> graph;
  Affine sum;
  Range range;
  double step = huge;
  std::size_t edges = 0;
  for (const Scaled& part : parts) edges += part.signal.form()->sum.edges.size();
  sum.edges.reserve(edges);
  for (const auto& [signal, factor] : parts) {
    const Form& form = *signal.form();
    graph = common_graph(graph, form.graph);
    sum.append(form.sum, factor);
    range = range + form.range * factor;
    if (factor != 0 && form.range.size() != 0) step = smaller(step, form.step * step_of(factor));
  }
  sum.normalise();
  return make(std::move(graph), std::move(sum), range, step);
}

Signal known(const Signal& x, Range range, double step) {
  const Form& form = *x.form();
  return make(form.graph, form.sum, overlap(form.range, range), larger(form.step, step));
}

Signal neuron(const Signal& x, double highest) {
  const Form& form = *x.form();
  const Range range = {larger(form.range.min, 0.0), smaller(form.range.max, highest)};
  if (range.max <= 0) return 0;
  if (form.range.min >= 0) return known(x, range);
  return node_signal(form.graph, form.graph->add_neuron(form.sum, range, form.step));
}

Signal shared(const Signal& x) {
  const Form& form = *x.form();
  if (form.sum.edges.size() <= 1) return x;
  const double low = smaller(form.range.min, 0.0);
  const std::uint32_t node = form.graph->add_neuron({form.sum.edges, form.sum.bias - low},
                                                    form.range + Range{-low, -low}, form.step);
  return combine({{node_signal(form.graph, node)}, {low}});
}

void check_step(double step, double finest) {
  if (is_power_of_two(step) && step >= finest && step <= float_exact_steps) return;
  refuse(concat("this asks for a step of ", step_text(step), "."),
         concat("Use a power of two, such as 1 or 1.0 / 16, and no finer than ", step_text(finest),
                ".", step == 0 ? " In C++, 1 / 16 is 0." : ""));
}

std::string describe(const Signal& x) {
  const Form& form = *x.form();
  if (!form.graph) return concat("the constant ", form.sum.bias);
  return concat(describe(form.sum, form.graph->nodes()), " (", form.range.text(), ")");
}

}  // namespace neuralengine::detail
