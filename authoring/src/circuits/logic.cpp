// Comparisons and logic. For a whole number z, [z >= 0] is R(1 - R(-z)): two neurons, both bounded.
#include "circuits/logic.hpp"

#include <cmath>

namespace neuralengine {
namespace detail {
namespace {

constexpr std::size_t longest_witness = 16;
constexpr double largest_witness = 0x1p20;
constexpr std::size_t most_facts = 16;

Bit make_bit(const Signal& value, Logic logic) {
  const Signal bit = known(value, {0, 1});
  if (bit.is_constant()) return bit.range().min == 1;
  const auto fit = [](const Signal& witness) {
    return length_of(witness) <= longest_witness && witness.form()->parts.size <= largest_witness;
  };
  if (!fit(logic.miss)) logic.miss = 1 - bit;
  if (!fit(logic.hit)) logic.hit = bit;
  return {bit, std::make_shared<const Logic>(std::move(logic))};
}

// What a constant adds to a coarser sum, short of one step, cannot change its sign.
Signal without_fine_constant(const Signal& x) {
  const Form& form = *x.form();
  const double step = measure({form.sum.edges, 0}, form.graph->nodes()).step;
  if (step <= form.step) return x;
  return combine({{x}, {std::floor(form.sum.bias / step) * step - form.sum.bias}});
}

Bit at_least_zero(const Signal& exact) {
  if (exact.is_constant()) return exact.range().min >= 0;
  const Signal difference = without_fine_constant(exact);
  if (difference.is_constant()) return difference.range().min >= 0;
  const double step = difference.step();
  const Signal z = scale(difference, 1 / step);
  const Signal miss = relu(-z);
  return make_bit(relu(1 - miss),
                  {miss, relu(z + 1), {{difference, {0, huge}}}, {{difference, {-huge, -step}}}});
}

}  // namespace

Logic logic_of(const Bit& bit) {
  if (bit.logic()) return *bit.logic();
  return {1 - bit, bit, {{bit, {1, 1}}}, {{bit, {0, 0}}}};
}

Bit plain_bit(const Signal& value) { return {known(value, {0, 1}), nullptr}; }

}  // namespace detail

using detail::Logic;
using detail::Site;

Bit operator>=(const Operand& a, const Operand& b) {
  const Site site(a.where);
  return detail::at_least_zero(a - b);
}

Bit operator<=(const Operand& a, const Operand& b) { return b >= a; }

// Not !(a >= b): this way the bit's own neuron is also its witness under &&.
Bit operator>(const Operand& a, const Operand& b) {
  const Site site(a.where);
  const Signal difference = a - b;
  if (difference.is_constant()) return difference.range().min > 0;
  return detail::at_least_zero(difference - difference.step());
}

Bit operator<(const Operand& a, const Operand& b) { return b > a; }

// R(1 - |z|). Where z can only be on one side of 0, "not equal" says which side.
Bit operator==(const Operand& a, const Operand& b) {
  const Site site(a.where);
  const Signal difference = a - b;
  const Range range = difference.range();
  if (range.min >= 0) return difference <= 0;
  if (range.max <= 0) return difference >= 0;
  const Signal miss = abs(detail::scale(difference, 1 / difference.step()));
  const Signal bit = relu(1 - miss);
  return detail::make_bit(bit, {miss, bit, {{difference, {0, 0}}}, {}});
}

Bit operator!=(const Operand& a, const Operand& b) {
  const Site site(a.where);
  return !(a == b);
}

Bit detail::opposite(const Bit& a) {
  const Logic logic = detail::logic_of(a);
  return detail::make_bit(1 - a, {logic.hit, logic.miss, logic.if_false, logic.if_true});
}

// R(1 - the sum of the misses).
Bit detail::both(const Bit& a, const Condition& b) {
  const Site site(b.where);
  if (a.range().max == 0 || b.range().min == 1) return a;
  if (b.range().max == 0 || a.range().min == 1) return b;
  const Logic first = detail::logic_of(a);
  const Logic second = detail::logic_of(b);
  const Signal miss = detail::combine({{first.miss}, {second.miss}});
  const Signal bit = relu(1 - miss);
  std::vector<detail::Fact> facts = first.if_true;
  for (const detail::Fact& fact : second.if_true) {
    if (facts.size() < detail::most_facts) facts.push_back(fact);
  }
  return detail::make_bit(bit, {miss, bit, std::move(facts), {}});
}

Bit detail::either(const Bit& a, const Condition& b) {
  const Site site(b.where);
  return !(!a && !b);
}

}  // namespace neuralengine
