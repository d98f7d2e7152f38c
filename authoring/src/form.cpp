#include "form.hpp"

#include "passes/netlist.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace neuralengine::detail {
namespace {

// Past this, the builder's own arithmetic in double could round.
constexpr double most_steps = 0x1p50;

/// `form.range` follows from its basis, and `known` is what its circuit adds to that.
Signal make(Form form, Range known = {-huge, huge}, std::optional<Subject> subject = {}) {
  auto& [graph, sum, range, step, parts, basis] = form;
  if (sum.edges.empty()) return {sum.bias, Site::current()};
  parts = measure(sum, graph->nodes());
  if (parts.size > most_steps * parts.step) {
    refuse(concat(describe(sum, graph->nodes()), " can be ", parts.range.text(), " in steps of ",
                  step_text(parts.step), ", far more than float32 holds exactly."),
           "Narrow the ranges, or use coarser steps.");
  }
  step = parts.step;
  const Range implied = basis.empty() ? parts.range : range;
  range = overlap(overlap(range, known), parts.range);
  range = {std::ceil(range.min / step) * step, std::floor(range.max / step) * step};
  if (range.empty()) throw std::logic_error("neuralengine bug: a signal has no possible value");
  if (range.width() == 0) return {range.min, Site::current()};
  if (range != implied || basis.size() > longest_basis) {
    const Range unbiased = range + Range{-sum.bias, -sum.bias};
    basis = {{graph->add_lemma({sum.edges, unbiased, std::move(basis), subject}), 1}};
  }
  return Signal(std::make_shared<const Form>(std::move(form)));
}

/// Each lemma once, where it first came. Their own numbers depend on the compiler.
Basis basis_of(std::span<const Scaled> parts) {
  Basis basis;
  for (const auto& [signal, factor] : parts) {
    for (const Edge& edge : signal.form()->basis)
      basis.push_back({edge.source, factor * edge.weight});
  }
  if (basis.size() < 2) return basis;
  std::vector<std::pair<std::uint32_t, std::size_t>> places;
  for (const Edge& edge : basis) places.emplace_back(edge.source, places.size());
  std::ranges::sort(places);
  for (std::size_t i = places.size(); --i > 0;) {
    if (places[i].first == places[i - 1].first)
      basis[places[i - 1].second].weight += std::exchange(basis[places[i].second].weight, 0);
  }
  std::erase_if(basis, [](const Edge& edge) { return edge.weight == 0; });
  return basis;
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
  return make({graph, {{{node, 1}}, 0}, {-huge, huge}, 0, {}});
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
    // The copy has the range that was proved of the neuron, not that of its parts.
    const Signal sum = copy_of(node.sum);
    copies.emplace(index, sum.form()->graph ? add_neuron(sum, node.range) : neuron(sum));
  }
  return known(copy_of(output.sum), x.range());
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
  std::size_t edges = 0;
  for (const Scaled& part : parts) edges += part.signal.form()->sum.edges.size();
  sum.edges.reserve(edges);
  for (const auto& [signal, factor] : parts) {
    const Form& form = *signal.form();
    graph = common_graph(graph, form.graph);
    sum.append(form.sum, factor);
    range = range + form.range * factor;
  }
  sum.normalise();
  return make({std::move(graph), std::move(sum), range, 0, {}, basis_of(parts)});
}

Signal known(const Signal& x, Range range) {
  return range.contains(x.range()) ? x : make(*x.form(), range);
}

Signal known(const Signal& x, Range range, const Signal& bit) {
  if (range.contains(x.range())) return x;
  const Form& cases = *bit.form();
  std::optional<Subject> subject;
  if (cases.sum.edges.size() == 1) subject = {false, cases.sum.edges[0].source};
  if (cases.basis.size() == 1) subject = {true, cases.basis[0].source};
  // A lemma with the same cases, such as a select's own gate, need not be shown apart.
  Form form = *x.form();
  for (const Edge& edge : std::exchange(form.basis, {})) {
    const Lemma& lemma = form.graph->lemmas()[edge.source];
    const bool is_inner = subject && lemma.subject == subject;
    for (const Edge& inner : is_inner ? lemma.basis : Basis{{edge.source, 1}})
      form.basis.push_back({inner.source, edge.weight * inner.weight});
  }
  return make(std::move(form), range, subject);
}

Signal known(const Signal& x, Range range, std::initializer_list<Scaled> other_way) {
  if (range.contains(x.range())) return x;
  Form form = *x.form();
  form.basis = basis_of(other_way);
  return make(std::move(form), range);
}

Signal add_neuron(const Signal& x, Range range) {
  const Form& form = *x.form();
  return node_signal(form.graph, form.graph->add_neuron(form.sum, range, form.step, form.basis));
}

Signal neuron(const Signal& x, double highest) {
  const Form& form = *x.form();
  const Range range = {larger(form.range.min, 0.0), smaller(form.range.max, highest)};
  if (range.max <= 0) return 0;
  if (form.range.min >= 0) return known(x, range);
  return add_neuron(x, range);
}

Signal shared(const Signal& x) {
  const Form& form = *x.form();
  if (form.sum.edges.size() <= 1) return x;
  const double low = smaller(form.range.min, 0.0);
  const std::uint32_t node = form.graph->add_neuron(
      {form.sum.edges, form.sum.bias - low}, form.range + Range{-low, -low}, form.step, form.basis);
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
