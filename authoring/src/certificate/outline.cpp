#include "certificate/outline.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace neuralengine::detail::certifier {

Range on_lattice(Range range, double step) {
  constexpr double hair = 1e-6;
  if (step == 0) return range;
  return {std::ceil(range.min / step - hair) * step, std::floor(range.max / step + hair) * step};
}

/// Puts the lemmas that a netlist rests on among its rows, each after the last value that it reads.
/// Their order depends on what they say, and not on when they were made.
class LemmaPlacer {
 public:
  LemmaPlacer(Outline& outline, const Netlist& netlist, std::span<const Lemma> lemmas)
      : outline_(outline), netlist_(netlist), lemmas_(lemmas), drafts_(lemmas.size()) {
    mark_used();
    for (std::uint32_t i = 0; i < lemmas.size(); ++i) {
      if (drafts_[i].is_used) renumber(i);
    }
    std::ranges::sort(waiting_,
                      [this](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
  }

  void add_lemmas_after(std::size_t value) {
    for (; next_ < waiting_.size() && drafts_[waiting_[next_]].after == value; ++next_) {
      const std::uint32_t lemma = waiting_[next_];
      const bool is_repeat = next_ > 0 && key(waiting_[next_ - 1]) == key(lemma);
      if (!is_repeat) outline_.items_.push_back(item_for(lemma));
      drafts_[lemma].item = static_cast<std::uint32_t>(outline_.size() - 1);
    }
  }

  /// Gives a row the tightest of the ways in which it was made.
  void explain(Item& row, const Node& node) const {
    if (row.kind == Item::Kind::input) return;
    std::optional<std::pair<double, Affine>> best;
    std::vector<Affine> sums;
    if (!node.bases.empty()) sums = {row.plain, unshared(row.plain)};
    if (!sums.empty() && sums[0] == sums[1]) sums.pop_back();
    for (const Basis& basis : node.bases) {
      for (const Affine& sum : sums) {
        Affine terms = by_way_of(sum, usable(basis));
        const double width = outline_.range_of(terms).width();
        if (!best || std::tie(width, terms.edges) < std::tie(best->first, best->second.edges))
          best = {width, std::move(terms)};
      }
    }
    if (best) row.terms = std::move(best->second);
    row.range = overlap(row.range, outline_.range_of(row.terms));
    if (row.kind != Item::Kind::neuron) return;
    row.is_headroom = node.is_headroom;
    row.range = overlap(row.range, {node.range.min > 0 ? node.range.min : -huge, node.range.max});
  }

 private:
  static constexpr std::uint32_t unplaced = UINT32_MAX;

  struct Draft {
    bool is_used = false;
    bool is_live = false;  // It reads no neuron that the passes have dropped.
    Affine sum;
    Basis basis;  // of live lemmas
    std::uint32_t after = 0;
    std::uint32_t item = unplaced;
  };

  void mark_used() {
    const auto mark = [this](const Basis& basis) {
      for (const Edge& edge : basis) drafts_[edge.source].is_used = true;
    };
    for (const std::vector<Node>* nodes : {&netlist_.nodes, &netlist_.outputs}) {
      for (const Node& node : *nodes) std::ranges::for_each(node.bases, mark);
    }
    for (std::size_t i = lemmas_.size(); i-- > 0;) {
      if (!drafts_[i].is_used) continue;
      mark(lemmas_[i].basis);
      if (const auto& subject = lemmas_[i].subject; subject && subject->is_lemma)
        drafts_[subject->index].is_used = true;
    }
  }

  /// A lemma that is not live gives way to those that it rests on.
  [[nodiscard]] Basis usable(const Basis& basis) const {
    Basis live;
    for (const auto [lemma, weight] : basis) {
      if (drafts_[lemma].is_live) {
        live.push_back({lemma, weight});
      } else if (drafts_[lemma].basis.size() <= longest_basis) {
        for (const Edge& edge : drafts_[lemma].basis)
          live.push_back({edge.source, weight * edge.weight});
      }
    }
    return live;
  }

  void renumber(std::uint32_t index) {
    const Lemma& lemma = lemmas_[index];
    Draft& draft = drafts_[index];
    draft.basis = usable(lemma.basis);
    for (const auto [node, weight] : lemma.edges) {
      if (netlist_.places[node] == Netlist::dropped) return;
      draft.sum.edges.push_back({netlist_.places[node], weight});
      draft.after = larger(draft.after, netlist_.places[node]);
    }
    draft.sum.normalise();
    for (const Edge& edge : draft.basis)
      draft.after = larger(draft.after, drafts_[edge.source].after);
    if (const auto& subject = lemma.subject; subject && is_live(*subject)) {
      draft.after = larger(draft.after, subject->is_lemma ? drafts_[subject->index].after
                                                          : netlist_.places[subject->index]);
    }
    draft.is_live = true;
    waiting_.push_back(index);
  }

  [[nodiscard]] bool is_live(Subject subject) const {
    return subject.is_lemma ? drafts_[subject.index].is_live
                            : netlist_.places[subject.index] != Netlist::dropped;
  }

  using Key = std::tuple<std::uint32_t, std::uint32_t, std::uint64_t, const std::vector<Edge>&>;

  [[nodiscard]] Key key(std::uint32_t lemma) const {
    return {drafts_[lemma].after, lemmas_[lemma].depth, lemmas_[lemma].hash,
            drafts_[lemma].sum.edges};
  }

  [[nodiscard]] Item item_for(std::uint32_t index) const {
    const Lemma& lemma = lemmas_[index];
    Item item = {.kind = Item::Kind::lemma, .range = lemma.range, .step = huge};
    for (const auto [value, weight] : drafts_[index].sum.edges) {
      item.plain.edges.push_back(Term{outline_.item_of(value)}.times(weight));
      item.step = smaller(item.step, step_of(weight) * outline_[outline_.item_of(value)].step);
    }
    item.terms = by_way_of(item.plain, drafts_[index].basis);
    if (const auto& subject = lemma.subject; subject && is_live(*subject)) {
      item.subject = subject->is_lemma ? drafts_[subject->index].item
                                       : outline_.item_of(netlist_.places[subject->index]);
    }
    return item;
  }

  [[nodiscard]] Affine by_way_of(Affine sum, const Basis& basis) const {
    for (const auto [lemma, weight] : basis) {
      const std::uint32_t item = drafts_[lemma].item;
      if (item == unplaced) continue;
      sum.append(outline_[item].plain, -weight);
      sum.edges.push_back(Term{item}.times(weight));
    }
    sum.normalise();
    return sum;
  }

  /// As it was before share_long_sums, with the holder's gap, which is 0.
  [[nodiscard]] Affine unshared(const Affine& plain) const {
    Affine sum = {{}, plain.bias};
    for (const Edge& edge : plain.edges) {
      const std::uint32_t item = Term::of(edge).item;
      const bool is_holder = netlist_.nodes[outline_[item].row].holds_shared_sum;
      sum.edges.push_back(is_holder ? Term{item, Quantity::Kind::gap}.times(edge.weight) : edge);
      if (is_holder) sum.append(outline_[item].plain, edge.weight);
    }
    return sum;
  }

  Outline& outline_;
  const Netlist& netlist_;
  std::span<const Lemma> lemmas_;
  std::vector<Draft> drafts_;
  std::vector<std::uint32_t> waiting_;
  std::size_t next_ = 0;
};

Outline::Outline(const Network& network, const Netlist& netlist, std::span<const Lemma> lemmas) {
  LemmaPlacer placer(*this, netlist, lemmas);
  for (std::size_t row = 0; row < netlist.nodes.size(); ++row) {
    placer.explain(add_row(network, row), netlist.nodes[row]);
    placer.add_lemmas_after(row);
  }
  for (const Node& node : netlist.outputs) {
    Item& output = add_row(network, items_of_rows_.size());
    placer.explain(output, node);
    // A state's next value is often one lemma, which then need not be stated apart.
    if (output.terms.edges.size() != 1) continue;
    const Edge only = output.terms.edges[0];
    const Item& lemma = items_[Term::of(only).item];
    if (lemma.kind != Item::Kind::lemma) continue;
    output.subject = lemma.subject;
    output.terms.edges.clear();
    output.terms.append(lemma.terms, only.weight);
  }
}

Item& Outline::add_row(const Network& network, std::size_t row) {
  Item item = {.row = static_cast<std::uint32_t>(row)};
  if (row < network.inputs().size()) {
    const Input& input = network.inputs()[row];
    item.range = {input.min, input.max};
    item.step = input.step == 0 ? 0 : step_of(input.step);
  } else {
    item.kind = row < network.value_count() ? Item::Kind::neuron : Item::Kind::output;
    const Sum sum = network.sum_of(row);
    item.plain.bias = sum.bias;
    item.step = smaller<double>(step_of(sum.bias), float_exact_steps);
    for (const auto [source, weight] : sum.weights) {
      item.plain.edges.push_back(Term{item_of(source)}.times(weight));
      item.step = smaller(item.step, step_of(weight) * items_[item_of(source)].step);
    }
    item.plain.normalise();
    item.terms = item.plain;
    item.range = overlap(range_of(item.plain), {-FLT_MAX, FLT_MAX});
  }
  items_of_rows_.push_back(static_cast<std::uint32_t>(items_.size()));
  return items_.emplace_back(std::move(item));
}

Term Outline::own_term(std::uint32_t item) const {
  const Item::Kind kind = items_[item].kind;
  const bool is_row = kind == Item::Kind::neuron || kind == Item::Kind::output;
  return {item, is_row ? Quantity::Kind::sum : Quantity::Kind::value};
}

Quantity Outline::quantity_of(Term term) const {
  const Item& item = items_[term.item];
  return item.kind == Item::Kind::lemma ? Quantity{Quantity::Kind::lemma, term.item}
                                        : Quantity{term.kind, item.row};
}

Range Outline::range_of(Term term, Range own) const {
  if (term.kind == Quantity::Kind::sum || items_[term.item].kind != Item::Kind::neuron) return own;
  if (term.kind == Quantity::Kind::gap) own = own * -1;
  return {larger(own.min, 0.0), larger(own.max, 0.0)};
}

Range Outline::range_of(const Affine& sum) const {
  Range range = {sum.bias, sum.bias};
  for (const Edge& edge : sum.edges) {
    const Term term = Term::of(edge);
    range = range + range_of(term, items_[term.item].range) * edge.weight;
  }
  return range;
}

}  // namespace neuralengine::detail::certifier
