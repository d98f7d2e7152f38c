// Choice. With x in low..high and M = high - low, bit * x is R(x - low - M (1 - bit)) + low * bit.
#include <algorithm>

#include "circuits/logic.hpp"
#include "neuralengine/authoring/fields.hpp"

namespace neuralengine {
namespace detail {
namespace {

// If x is k * subject + rest, a fact about the subject bounds x by k * fact + rest.
// Each source that the two share suggests a k.
Range narrowed_by(const Signal& x, const Fact& fact) {
  const Range subject = overlap(fact.subject.range(), fact.range);
  if (subject.empty()) return subject;
  Range range = x.range();
  const Form& form = *x.form();
  const Affine& sum = fact.subject.form()->sum;
  if (form.graph != fact.subject.form()->graph) return range;
  for (const Edge& edge : sum.edges) {
    const auto match = std::ranges::lower_bound(form.sum.edges, edge.source, {}, &Edge::source);
    if (match == form.sum.edges.end() || match->source != edge.source) continue;
    const double k = match->weight / edge.weight;
    if (std::abs(k) > 1024 * step_of(k)) continue;  // With such a k the arithmetic could round.
    Affine rest = form.sum;
    rest.append(sum, -k);
    rest.normalise();
    range = overlap(range, subject * k + measure(rest, form.graph->nodes()).range);
  }
  return range;
}

}  // namespace

Range narrowed(const Signal& x, std::span<const Fact> facts) {
  Range range = x.range();
  for (const Fact& fact : facts) {
    const Range part = narrowed_by(x, fact);
    if (part.empty()) return part;
    range = overlap(range, part);
  }
  return {std::ceil(range.min / x.step()) * x.step(), std::floor(range.max / x.step()) * x.step()};
}

Signal gate(const Signal& bit, const Signal& x, double highest) {
  if (x.is_constant()) return scale(bit, x.range().min);
  if (bit.is_constant()) return scale(x, bit.range().min);
  const Range range = x.range();
  if (range.max <= 0 && highest == -huge) return -gate(bit, -x);
  const double low = smaller(range.min, 0.0);
  const double big_m = std::ceil((larger(range.max, highest) - low) / x.step()) * x.step();
  const Signal passed = neuron(x - low - big_m * (1 - bit), range.max - low);
  return known(passed + low * bit, hull(range, {0, 0}), bit);
}

}  // namespace detail

void detail::refuse_unequal(const char* what, const Where& where) {
  refuse(
      concat(
          what,
          " differs between the two sides of this select, and cannot change while the game runs."),
      "Make them the same, or hold the number in a Signal.", where);
}

// One arm, plus the gated difference. The arm with the shorter sum is the one kept.
Signal select(const Condition& condition, const Operand& yes, const Operand& no) {
  const detail::Site site(condition.where);
  const detail::Logic logic = detail::logic_of(condition);
  const Range if_yes = detail::narrowed(yes, logic.if_true);
  const Range if_no = detail::narrowed(no, logic.if_false);
  if (if_yes.empty()) return no;
  if (if_no.empty()) return yes;
  const Signal chosen = detail::length_of(yes) < detail::length_of(no)
                            ? yes + detail::gate(1 - condition, no - yes)
                            : no + detail::gate(condition, yes - no);
  return detail::known(chosen, hull(if_yes, if_no), condition);
}

}  // namespace neuralengine
