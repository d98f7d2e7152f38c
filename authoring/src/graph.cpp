#include "graph.hpp"

#include <algorithm>
#include <utility>

#include "mistakes.hpp"
#include "neuralengine/model/limits.hpp"

namespace neuralengine::detail {

void Affine::normalise() {
  std::ranges::sort(edges, {}, &Edge::source);
  for (std::size_t i = 1; i < edges.size(); ++i) {
    if (edges[i].source == edges[i - 1].source)
      edges[i].weight += std::exchange(edges[i - 1].weight, 0);
  }
  std::erase_if(edges, [](const Edge& edge) { return edge.weight == 0; });
}

void Affine::append(const Affine& other, double factor) {
  bias += factor * other.bias;
  for (const Edge& edge : other.edges) edges.push_back({edge.source, factor * edge.weight});
}

std::size_t AffineHash::operator()(const Affine& sum) const {
  std::uint64_t hash = mixed(0, sum.bias);
  for (const Edge& edge : sum.edges) hash = mixed(mixed(hash, edge.source), edge.weight);
  return static_cast<std::size_t>(hash);
}

Measure measure(const Affine& sum, std::span<const Node> nodes) {
  Measure result = {{sum.bias, sum.bias}, std::abs(sum.bias), step_of(sum.bias), false};
  for (const auto [source, weight] : sum.edges) {
    const Node& node = nodes[source];
    result.range = result.range + node.range * weight;
    result.size += std::abs(weight) * larger(node.range.size(), node.step);
    result.step = smaller(result.step, step_of(weight) * node.step);
    result.reads_pixel = result.reads_pixel || node.reads_pixel;
  }
  return result;
}

Range range_over(const Affine& sum, std::span<const Range> ranges) {
  Range range = {sum.bias, sum.bias};
  for (const auto [source, weight] : sum.edges) range = range + ranges[source] * weight;
  return range;
}

std::string describe(const Affine& sum, std::span<const Node> nodes) {
  constexpr std::size_t most_named = 4;
  std::vector<bool> read(nodes.size());
  for (const Edge& edge : sum.edges) read[edge.source] = true;
  std::vector<std::string> names;
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (!read[i]) continue;
    if (nodes[i].is_input) names.push_back(quote(nodes[i].name));
    for (const Edge& edge : nodes[i].sum.edges) read[edge.source] = true;
  }
  if (names.empty()) return "a constant";
  std::ranges::sort(names);
  std::string text = "a signal made from " + names[0];
  for (std::size_t i = 1; i < smaller(names.size(), most_named); ++i) {
    text += (i + 1 == names.size() ? " and " : ", ") + names[i];
  }
  return names.size() > most_named ? text + " and others" : text;
}

std::uint32_t Graph::add_input(const std::string& name, Range range, double step, bool is_pixel) {
  nodes_.push_back({{}, range, step, true, is_pixel, name, Site::current()});
  return static_cast<std::uint32_t>(nodes_.size()) - 1;
}

std::uint32_t Graph::add_neuron(const Affine& sum, Range range, double step, const Basis& basis) {
  // About half of the neurons made are never read, and dropped.
  if (nodes_.size() > 3 * limits::neurons) {
    refuse(concat("the game is over the limit of ", limits::neurons, " neurons."),
           "Make it smaller.");
  }
  const auto fresh = static_cast<std::uint32_t>(nodes_.size());
  const std::uint32_t index =
      neurons_.find_or_add(AffineHash()(sum), fresh, [&](std::uint32_t known) {
        return nodes_[known].sum == sum && nodes_[known].range == range &&
               nodes_[known].step == step;
      });
  if (index == fresh) {
    if (std::exchange(latest_entry_, Site::entries()) != Site::entries())
      ++calls[line_of(Site::current())];
    nodes_.push_back(
        {sum, range, step, false, measure(sum, nodes_).reads_pixel, scope, Site::current()});
  } else {
    nodes_[index].name = shared_name(nodes_[index].name, scope);
  }
  std::vector<Basis>& bases = nodes_[index].bases;
  if (!basis.empty() && (bases.empty() || bases.back() != basis)) bases.push_back(basis);
  return index;
}

std::uint32_t Graph::add_lemma(Lemma lemma) {
  lemma.hash = mixed(mixed(lemma.subject ? 1 : 0, lemma.range.min), lemma.range.max);
  for (const auto [source, weight] : lemma.basis) {
    lemma.depth = larger(lemma.depth, lemmas_[source].depth + 1);
    lemma.hash = mixed(lemma.hash + lemmas_[source].hash, weight);
  }
  if (lemma.subject && lemma.subject->is_lemma)
    lemma.depth = larger(lemma.depth, lemmas_[lemma.subject->index].depth + 1);
  lemmas_.push_back(std::move(lemma));
  return static_cast<std::uint32_t>(lemmas_.size()) - 1;
}

void Graph::propagate(std::vector<Range>& ranges) const {
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (nodes_[i].is_input) continue;
    const Range sum = range_over(nodes_[i].sum, ranges);
    ranges[i] = {clamped(sum.min, 0.0, huge), clamped(sum.max, 0.0, huge)};
  }
}

const std::string& shared_name(const std::string& a, const std::string& b) {
  return a.empty() || (!b.empty() && b < a) ? b : a;
}

}  // namespace neuralengine::detail
