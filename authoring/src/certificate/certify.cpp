#include "certificate/certify.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "neuralengine/check/checker.hpp"
#include "neuralengine/check/hint_writer.hpp"

namespace neuralengine::detail::certifier {
namespace {

/// Numbers lemmas as a certificate does: in the order in which they are defined.
class LemmaNumbers {
 public:
  explicit LemmaNumbers(const Outline& outline) : outline_(outline), numbers_(outline.size()) {}

  [[nodiscard]] bool has(std::uint32_t item) const { return numbers_[item] != 0; }

  [[nodiscard]] Quantity numbered(Quantity quantity) const {
    if (quantity.kind == Quantity::Kind::lemma) quantity.index = numbers_[quantity.index] - 1;
    return quantity;
  }

  [[nodiscard]] Hint numbered(Hint hint) const {
    hint.target = numbered(hint.target);
    hint.subject = numbered(hint.subject);
    for (Summand& term : hint.terms) term.quantity = numbered(term.quantity);
    return hint;
  }

  /// In terms of the lemmas that it was made from, as far as those are defined.
  Hint define(std::uint32_t item) {
    Affine sum;
    for (const Edge& edge : outline_[item].terms.edges) {
      const std::uint32_t source = Term::of(edge).item;
      if (outline_[source].kind == Item::Kind::lemma && !has(source))
        sum.append(outline_[source].plain, edge.weight);
      else
        sum.edges.push_back(edge);
    }
    // A factor that the certificate would round must not change what the lemma is.
    const auto is_short = [](const Edge& edge) {
      return std::abs(edge.weight) <= float_exact_steps * step_of(edge.weight);
    };
    sum.normalise();
    if (!std::ranges::all_of(sum.edges, is_short)) sum = outline_[item].plain;
    Hint hint = {Hint::Kind::define};
    for (const Edge& edge : sum.edges)
      hint.terms.push_back({numbered(outline_.quantity_of(Term::of(edge))), edge.weight});
    numbers_[item] = ++count_;
    return hint;
  }

 private:
  const Outline& outline_;
  std::vector<std::uint32_t> numbers_;  // from 1
  std::uint32_t count_ = 0;
};

template <class Visit>
void each_lemma_in(const Hint& hint, const Visit& visit) {
  const auto look = [&](Quantity quantity) {
    if (quantity.kind == Quantity::Kind::lemma) visit(quantity.index);
  };
  look(hint.target);
  look(hint.subject);
  for (const Summand& term : hint.terms) look(term.quantity);
}

class Certifier {
 public:
  Certifier(const Network& network, const Outline& outline, Effort effort, Scope scope)
      : network_(network),
        outline_(outline),
        effort_(effort),
        scope_(scope),
        checker_(network, false),
        search_(outline),
        numbers_(outline),
        tried_(outline.size()) {}

  Certification run(std::span<const std::optional<Range>> required) {
    const std::size_t values = network_.value_count();
    for (std::size_t row = network_.inputs().size(); row < values + network_.outputs().size();
         ++row) {
      if (!checker_.measure(row).is_exact()) make_room_in(row);
      if (!checker_.pass_rows(row + 1)) break;
      if (row < values || row - values >= required.size()) continue;
      if (const std::optional<Range> range = required[row - values]) hold_output(row, *range);
    }
    return {encode_hints(in_order(), network_.inputs().size()), std::move(unshown_)};
  }

 private:
  /// An item on its way to being shown, once the needs of its plan are.
  struct Goal {
    Need need;
    std::optional<Plan> plan = {};
  };

  [[nodiscard]] Quantity own_quantity(std::uint32_t item) const {
    return numbers_.numbered(outline_.quantity_of(outline_.own_term(item)));
  }

  Range shown(std::uint32_t item) {
    if (outline_[item].kind == Item::Kind::lemma && !numbers_.has(item))
      checker_.follow(numbers_.define(item));
    const Interval bounds = checker_.bounds(own_quantity(item));
    return {bounds.low, bounds.high};
  }

  bool is_met(const Need& need) {
    const Range range = shown(need.item);
    return need.side == low_side ? range.min >= need.bound : range.max <= need.bound;
  }

  void follow(std::uint32_t item, const std::vector<Hint>& hints) {
    for (const Hint& hint : hints) each_lemma_in(hint, [&](std::uint32_t lemma) { shown(lemma); });
    for (const Hint& hint : hints) checker_.follow(numbers_.numbered(hint));
    std::vector<std::vector<Hint>>& plans = plans_[item];
    if (std::ranges::find(plans, hints) == plans.end()) plans.push_back(hints);
  }

  // A lemma's two sides mostly rest on the same cases, so they are shown together.
  Plan plan_for(const Need& need) {
    const Item& item = outline_[need.item];
    Range aim = item.range;
    if (item.kind == Item::Kind::lemma)
      tried_[need.item] = {true, true};
    else
      aim = need.side == low_side ? Range{aim.min, huge} : Range{-huge, aim.max};
    tried_[need.item][need.side] = true;
    return search_.plan(need.item, shown(need.item), aim, effort_);
  }

  // Chains are as long as a network is deep, so this does not recurse.
  void pursue(const Need& first) {
    for (std::vector<Goal> goals = {{first}}; !goals.empty();) {
      const Need need = goals.back().need;
      if (const std::optional<Plan>& plan = goals.back().plan) {
        follow(need.item, plan->hints);
        goals.pop_back();
      } else if (tried_[need.item][need.side] || is_met(need)) {
        goals.pop_back();
      } else {
        const std::vector<Need> needs = goals.back().plan.emplace(plan_for(need)).needs;
        for (const Need& next : needs) goals.push_back({next});
      }
    }
  }

  /// How far a value may be above the most that it is expected to be.
  double excess_of(std::uint32_t item) {
    if (outline_[item].kind != Item::Kind::neuron) return 0;
    return larger(shown(item).max - larger(outline_[item].range.max, 0.0), 0.0);
  }

  void tighten(std::uint32_t item) {
    if (scope_ != Scope::nothing && excess_of(item) > 0)
      pursue({item, high_side, larger(outline_[item].range.max, 0.0)});
  }

  /// Goes on as if the neuron were clamped.
  void give_up(std::uint32_t item) {
    if (excess_of(item) == 0) return;
    checker_.restrict(own_quantity(item), -huge, larger(outline_[item].range.max, 0.0));
    if (!outline_[item].is_headroom) return unshown_.push_back(outline_[item].row);
    // A clamp's own neuron has the plain range of its sources.
    for (const Edge& edge : outline_[item].plain.edges) give_up(Term::of(edge).item);
  }

  /// Narrows the loosest sources, and then gives up on the loosest, until the row is exact.
  void make_room_in(std::size_t row) {
    for (const auto narrow : {&Certifier::tighten, &Certifier::give_up}) {
      const RowMeasure measure = checker_.measure(row);
      double surplus = measure.range.size - float_exact_steps * measure.step;
      std::vector<std::tuple<double, std::uint32_t, double>> loose;  // by how much, negated
      for (const auto [source, weight] : network_.sum_of(row).weights) {
        const std::uint32_t item = outline_.item_of(source);
        if (excess_of(item) > 0)
          loose.emplace_back(-std::abs(weight) * excess_of(item), item, std::abs(weight));
      }
      std::ranges::sort(loose);
      for (const auto& [before, item, weight] : loose) {
        if (surplus <= 0) break;
        (this->*narrow)(item);
        surplus += before + weight * excess_of(item);
      }
    }
  }

  void hold_output(std::size_t row, Range range) {
    const std::uint32_t item = outline_.item_of(row);
    if (scope_ == Scope::everything && !range.contains(shown(item))) {
      const Plan plan = search_.plan(item, shown(item), range, effort_);
      if (range.contains(plan.range)) {
        for (const Need& need : plan.needs) pursue(need);
        follow(item, plan.hints);
      }
    }
    if (!range.contains(shown(item))) unshown_.push_back(row);
  }

  /// Item by item. The checker then meets each row after its sources are narrowed, and each lemma
  /// after its terms are, so a plan that only adds those up again is left out.
  std::vector<Hint> in_order() {
    std::vector<bool> is_named(outline_.size());
    for (const auto& [item, plans] : plans_) {
      for (const std::vector<Hint>& plan : plans) {
        for (const Hint& hint : plan)
          each_lemma_in(hint, [&](std::uint32_t lemma) { is_named[lemma] = true; });
      }
    }
    LemmaNumbers numbers(outline_);
    std::vector<Hint> hints;
    for (std::uint32_t item = 0; item < outline_.size(); ++item) {
      std::vector<Summand> defining;
      if (is_named[item]) {
        defining = hints.emplace_back(numbers.define(item)).terms;
        std::erase_if(defining,
                      [](Summand term) { return term.quantity.kind != Quantity::Kind::lemma; });
      }
      const auto plans = plans_.find(item);
      if (plans == plans_.end()) continue;
      for (const std::vector<Hint>& plan : plans->second) {
        int depth = 0;
        for (const Hint& draft : plan) {
          Hint hint = numbers.numbered(draft);
          if (hint.kind == Hint::Kind::suppose) ++depth;
          if (depth > 0 || (!hint.terms.empty() && hint.terms != defining))
            hints.push_back(std::move(hint));
          if (draft.kind == Hint::Kind::conclude) --depth;
        }
      }
    }
    return hints;
  }

  const Network& network_;
  const Outline& outline_;
  Effort effort_;
  Scope scope_;
  Checker checker_;
  Search search_;
  LemmaNumbers numbers_;
  std::vector<std::array<bool, 2>> tried_;
  std::map<std::uint32_t, std::vector<std::vector<Hint>>> plans_;  // by item
  std::vector<std::size_t> unshown_;
};

}  // namespace

Certification certify(const Network& network, const Outline& outline,
                      std::span<const std::optional<Range>> required, Effort effort, Scope scope) {
  return Certifier(network, outline, effort, scope).run(required);
}

}  // namespace neuralengine::detail::certifier
