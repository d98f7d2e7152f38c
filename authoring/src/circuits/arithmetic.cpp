// Division and multiplication, both by taking a signal apart into bits.
#include <algorithm>
#include <cmath>

#include "circuits/arithmetic.hpp"
#include "neuralengine/render/sampling.hpp"

namespace neuralengine {
namespace {

using detail::known;
using detail::Site;

using detail::bits_for;
using detail::Division;
using detail::long_division;

double checked_divisor(double divisor) {
  if (Signal(divisor).range().size() == 0)
    detail::refuse("this divides by 0.", "Use another divisor.");
  return std::abs(divisor);
}

// Neurons that read the pixel cost far more than those that run once a frame.
int cost_of_splitting(const Signal& split, const Signal& other) {
  const int bits = bits_for(split.range().width() / split.step());
  const int once_a_frame = 1;
  const int each_pixel = 1000;
  const int splitting = split.form()->parts.reads_pixel ? each_pixel : once_a_frame;
  const int gating = other.form()->parts.reads_pixel ? each_pixel : splitting;
  return 2 * (bits - 1) * splitting + bits * gating;
}

Range product_range(const Signal& a, const Signal& b) {
  const Range range = hull(a.range() * b.range().min, a.range() * b.range().max);
  return detail::same(a, b) ? overlap(range, {0, detail::huge}) : range;
}

}  // namespace

Signal Division::quotient() const {
  std::vector<Scaled> parts = {{least}};
  for (std::size_t i = 0; i < bits.size(); ++i)
    parts.push_back({bits[i], std::ldexp(1.0, static_cast<int>(i))});
  return known(combine(parts), {least, most}, {{dividend, 1 / divisor}, {remainder, -1 / divisor}});
}

Division detail::long_division(const Signal& x, double divisor) {
  Division division;
  division.dividend = x;
  division.divisor = divisor;
  division.least = floor_quotient(x.range().min, divisor);
  division.most = floor_quotient(x.range().max, divisor);
  division.bits.resize(static_cast<std::size_t>(bits_for(division.most - division.least)));
  Signal rest = x - division.least * divisor;
  const double step = smaller(rest.step(), step_of(divisor));
  for (std::size_t i = division.bits.size(); i-- > 0;) {
    const double part = std::ldexp(divisor, static_cast<int>(i));
    division.bits[i] = rest >= part;
    rest = known(rest - part * division.bits[i], {0, part - step}, division.bits[i]);
  }
  division.remainder = rest;
  return division;
}

Signal floor_div(const Operand& x, double divisor) {
  const Site site(x.where);
  const double size = checked_divisor(divisor);
  if (detail::is_power_of_two(size) && x.step() >= size) return x / divisor;
  return long_division(divisor < 0 ? -x : Signal(x), size).quotient();
}

Signal mod(const Operand& x, double divisor) {
  const Site site(x.where);
  const double size = checked_divisor(divisor);
  return divisor < 0 ? -long_division(-x, size).remainder : long_division(x, size).remainder;
}

Signal floor(const Operand& x) { return floor_div(x, 1); }

Signal operator*(const Operand& a, const Operand& b) {
  const Site site(a.where);
  if (a.is_constant()) return detail::scale(b, a.range().min);
  if (b.is_constant()) return detail::scale(a, b.range().min);
  const bool split_first = cost_of_splitting(a, b) <= cost_of_splitting(b, a);
  const Signal& split = split_first ? a : b;
  const Signal& other = split_first ? b : a;
  const Division division = long_division(split, split.step());
  // Gating a signal that starts at 0 keeps the parts small.
  const double low = detail::smaller(other.range().min, 0.0);
  const Signal raised = other - low;
  std::vector<detail::Scaled> parts = {{detail::scale(raised, split.range().min)},
                                       {detail::scale(split, low)}};
  for (std::size_t i = 0; i < division.bits.size(); ++i) {
    parts.push_back(
        {detail::gate(division.bits[i], raised), std::ldexp(split.step(), static_cast<int>(i))});
  }
  const Signal product = detail::combine(parts);
  if (const detail::Form& form = *product.form(); !form.parts.is_exact() && !form.parts.reads_pixel)
    form.graph->fine_products[detail::line_of(Site::current())] = {a.step(), b.step()};
  return known(product, product_range(a, b));
}

Signal round_div(const Operand& x, double divisor) {
  const Site site(x.where);
  return floor_div(x + divisor / 2, divisor);
}

Signal scramble(const Operand& x) {
  const Site site(x.where);
  constexpr Range values = {0, 65'535};
  if (!values.contains(x.range()) || x.step() < 1) {
    detail::refuse(strings::concat("this scrambles ", detail::describe(x), "."),
                   "Give it a whole number in 0..65535.");
  }
  // Only 65536 leads to 65536.
  return known(mod(75 * x + 74, values.max + 2), values);
}

std::vector<Signal> digits(const Operand& x, int count, int base) {
  const Site site(x.where);
  if (count < 1 || base < 2 || std::pow(base, count - 1) > detail::float_exact_steps) {
    detail::refuse(strings::concat("this asks for ", count, " digits in base ", base, "."),
                   "Ask for at least 1, in a base from 2, and for no more than float32 holds.");
  }
  if (x.range().min < 0) {
    detail::refuse(strings::concat("this takes the digits of ", detail::describe(x),
                                   ", which can be negative."),
                   "Use abs or maximum first.");
  }
  double place = 1;
  for (int i = 0; i < count; ++i) place *= base;
  Signal rest = mod(x, place);
  std::vector<Signal> result;
  for (int i = 0; i < count; ++i) {
    place = std::round(place / base);
    result.push_back(floor_div(rest, place));
    rest = mod(rest, place);
  }
  return result;
}

}  // namespace neuralengine
