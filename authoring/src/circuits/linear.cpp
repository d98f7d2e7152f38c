// Sums, and the circuits that are one neuron and a sum. R(z) is max(0, z).
#include <cmath>

#include "circuits/linear.hpp"
#include "neuralengine/authoring/maths.hpp"

namespace neuralengine {
namespace detail {
namespace {

// Keeps `total += x` linear in time, and a sum that many neurons read short.
constexpr std::size_t longest_sum = 24;

Signal add(const Signal& a, const Signal& b, double sign) {
  const double step = smaller(a.form()->parts.step, b.form()->parts.step);
  return combine({{tidied(a, step)}, {tidied(b, step), sign}});
}

}  // namespace

Signal tidied(const Signal& x, double step) {
  const Form& form = *x.form();
  const bool wasteful = form.parts.size > float_exact_steps / 8 * smaller(step, form.parts.step) &&
                        form.parts.size > 1.25 * (form.range.size() + form.range.width());
  return wasteful || form.sum.edges.size() > longest_sum ? shared(x) : x;
}

Signal in_a_clamp(const Signal& x) {
  const Form& form = *x.form();
  const double size = form.parts.size + form.range.size() + form.range.width();
  if (form.range.contains(form.parts.range) ||
      (!form.parts.reads_pixel && size > float_exact_steps * form.step))
    return shared(x);
  const Range held = {0, form.range.width()};
  const Signal below = add_neuron(combine({{form.range.max}, {x, -1}}), held);
  return combine({{add_neuron(combine({{held.max}, {below, -1}}), held)}, {form.range.min}});
}

Signal bounded(const Signal& x) { return x.form()->parts.reads_pixel ? in_a_clamp(x) : shared(x); }

Signal scale(const Signal& x, double factor) {
  if (factor == 0) return 0;
  return combine({{tidied(x, x.form()->parts.step * step_of(factor) / std::abs(factor)), factor}});
}

}  // namespace detail

using detail::known;
using detail::larger;
using detail::Site;

Range Signal::range() const { return form_->range; }
double Signal::step() const { return form_->step; }

Signal& Signal::operator=(const Signal& other) {
  if (this == &other) return *this;
  detail::BlockMark::check_assignment(born_);
  form_ = other.form_;
  return *this;
}

Signal& Signal::operator+=(const Operand& other) { return *this = other + *this; }
Signal& Signal::operator*=(const Operand& other) {
  return *this = Operand(*this, other.where) * other;
}
Signal& Signal::operator-=(const Operand& other) {
  return *this = Operand(*this, other.where) - other;
}

Signal& Signal::operator%=(const Operand& other) {
  return *this = Operand(*this, other.where) % other;
}
Signal& Signal::operator++() { return *this += Operand(1, Where()); }
Signal& Signal::operator--() { return *this -= Operand(1, Where()); }
Signal Signal::operator++(int) { return ++*this - 1; }
Signal Signal::operator--(int) { return --*this + 1; }

Signal operator+(const Operand& a, const Operand& b) {
  const Site site(a.where);
  return detail::add(a, b, 1);
}

Signal operator-(const Operand& a, const Operand& b) {
  const Site site(a.where);
  return detail::add(a, b, -1);
}

Signal operator-(const Operand& a) {
  const Site site(a.where);
  return detail::combine({{a, -1}});
}

Signal operator/(const Operand& a, double divisor) {
  const Site site(a.where);
  if (!detail::is_power_of_two(std::abs(divisor))) {
    if (divisor == 0) detail::refuse("this divides by 0.", "Use another divisor.");
    detail::complain(
        strings::concat("dividing ", detail::describe(a), " by ", divisor, " is not exact."),
        strings::concat("Write floor_div(x, ", divisor, ") to count whole ones, or times(x, 1.0 / ",
                        divisor, ") for a fraction; / divides only by a power of two."));
    return times(a, 1 / divisor, detail::clamped(a.step(), detail::finest_step, 1.0));
  }
  return detail::scale(a, 1 / divisor);
}

Signal sum(const std::vector<Signal>& items, const Where& where) {
  const Site site(where);
  std::vector<detail::Scaled> parts;
  parts.reserve(items.size());
  for (const Signal& item : items) parts.push_back({item});
  return detail::combine(parts);
}

Signal relu(const Operand& x) {
  const Site site(x.where);
  return detail::neuron(x);
}

// b + R(a - b), with the shorter sum as b.
Signal maximum(const Operand& a, const Operand& b) {
  const Site site(a.where);
  const bool swap = detail::length_of(a) < detail::length_of(b);
  const Signal& base = swap ? a : b;
  const Signal& other = swap ? b : a;
  const Range range = {larger(a.range().min, b.range().min), larger(a.range().max, b.range().max)};
  const Signal excess = relu(other - base);
  return known(base + excess, range, excess);
}

Signal minimum(const Operand& a, const Operand& b) {
  const Site site(a.where);
  return -maximum(-a, -b);
}

Signal clamp(const Operand& x, const Operand& low, const Operand& high) {
  const Site site(x.where);
  if (low.range().min > high.range().max) {
    detail::complain(strings::concat("clamp's low end, ", detail::describe(low),
                                     ", is above its high end, ", detail::describe(high), "."),
                     "Write clamp(x, low, high).");
    return minimum(maximum(x, high), low);
  }
  return minimum(maximum(x, low), high);
}

// R(x) + R(-x). One neuron would do, but the renderer bounds this form far better.
Signal abs(const Operand& x) {
  const Site site(x.where);
  const Signal result = x.form()->parts.reads_pixel ? relu(x) + relu(-x) : x + 2 * relu(-x);
  return known(result, {0, x.range().size()});
}

}  // namespace neuralengine
