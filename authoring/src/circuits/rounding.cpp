// Rounding to a step, and products with any real constant.
#include <optional>

#include "circuits/arithmetic.hpp"
#include "neuralengine/authoring/maths.hpp"

namespace neuralengine {
namespace {

using detail::Site;

struct Fraction {
  double over;
  double under;
};

/// The fraction that a positive number was written as, if `over` times `most` and `under` fit
/// float32.
std::optional<Fraction> fraction_for(double value, double most) {
  Fraction before = {1, 0};
  Fraction now = {std::floor(value), 1};
  for (double rest = value; now.over * most + now.under <= detail::float_exact_steps / 16;) {
    if (std::abs(now.over / now.under - value) <= 1e-14 * value) return now;
    rest = 1 / (rest - std::floor(rest));
    const double term = std::floor(rest);
    before = std::exchange(now, {term * now.over + before.over, term * now.under + before.under});
  }
  return std::nullopt;
}

/// x / divisor, as a whole number. `is_negative` need only be right where x is not 0.
Signal rounded_quotient(const Signal& x, double divisor, Rounding rounding,
                        const Bit& is_negative) {
  const double almost = divisor - detail::smaller(x.step(), detail::step_of(divisor));
  switch (rounding) {
    case Rounding::nearest:  // Half the divisor, less what cannot matter, keeps the lattice coarse.
      return floor_div(x + (divisor - almost) * std::floor(divisor / 2 / (divisor - almost)),
                       divisor);
    case Rounding::down:
      return floor_div(x, divisor);
    case Rounding::up:
      return floor_div(x + almost, divisor);
    case Rounding::toward_zero:
      break;
  }
  const Signal raised = select(is_negative, almost, 0) + x;
  return detail::known(floor_div(raised, divisor),
                       {std::trunc(x.range().min / divisor), std::trunc(x.range().max / divisor)});
}

Signal times_by_bits(const Signal& count, double ratio, Rounding rounding) {
  const auto [wholes, fractions] = detail::multiples_by_bits(abs(count), ratio);
  const Bit is_negative = count < 0;
  const auto with_sign = [&](const Signal& size) { return select(is_negative, -size, size); };
  const Signal result =
      with_sign(wholes) + rounded_quotient(with_sign(fractions), 1, rounding, is_negative);
  const Range exact = count.range() * ratio;
  return detail::known(result,
                       {exact.min >= 0 ? detail::larger(exact.min - 2, 0.0) : exact.min - 2,
                        exact.max <= 0 ? detail::smaller(exact.max + 2, 0.0) : exact.max + 2});
}

}  // namespace

detail::Multiples detail::multiples_by_bits(const Signal& count, double ratio, double period) {
  const Division division = long_division(count, 1);
  std::vector<Scaled> wholes;
  std::vector<Scaled> fractions;
  const auto add = [&](const Signal& bit, double multiple) {
    const double share = period > 0 ? multiple - period * std::floor(multiple / period) : multiple;
    wholes.push_back({bit, std::floor(share)});
    fractions.push_back({bit, rounded(share - std::floor(share), 0x1p-14)});
  };
  add(1, division.least * ratio);
  // The lowest bit is what the others leave, and so a sum of large parts until it is shared.
  for (std::size_t i = 0; i < division.bits.size(); ++i)
    add(shared(division.bits[i]), std::ldexp(ratio, static_cast<int>(i)));
  return {combine(wholes), combine(fractions)};
}

Signal real(double value, double step, const Where& where) {
  const Site site(where);
  detail::check_step(step);
  return {step * std::floor(value / step + 0.5), where};
}

Signal round_to(const Operand& x, double step, Rounding rounding) {
  const Site site(x.where);
  if (!detail::is_finite(step) || step <= 0 || detail::step_of(step) < detail::finest_step)
    detail::check_step(step);
  if (detail::is_power_of_two(step) && x.step() >= step) return x;
  return rounded_quotient(x, step, rounding, x < 0) * step;
}

Signal times(const Operand& x, double factor, double step, Rounding rounding) {
  const Site site(x.where);
  detail::check_step(step);
  if (!detail::is_finite(factor))
    detail::refuse("the factor is not finite.", "Check how it is worked out.");
  if (factor == 0 || x.range().size() == 0) return 0;
  const Signal count = (factor < 0 ? -x : Signal(x)) / x.step();
  const double ratio = std::abs(factor) * x.step() / step;
  const std::optional<Fraction> exact = fraction_for(ratio, count.range().size());
  if (!exact) return times_by_bits(count, ratio, rounding) * step;
  return rounded_quotient(detail::shared(count) * exact->over, exact->under, rounding, count < 0) *
         step;
}

Signal detail::coarse_product(const Signal& a, const Signal& b, double grain) {
  if (a.step() * b.step() >= grain) return a * b;
  const Division division = long_division(a, a.step());
  std::vector<Scaled> parts = {{times(b, division.least * a.step(), grain)}};
  for (std::size_t i = 0; i < division.bits.size(); ++i) {
    const double worth = std::ldexp(a.step(), static_cast<int>(i));
    const Signal rounded = round_to(b, larger(grain / worth, b.step()));
    parts.push_back({gate(division.bits[i], rounded), worth});
  }
  const double most =
      a.range().size() * b.range().size() + grain * static_cast<double>(parts.size());
  return shared(known(combine(parts), {-most, most}));
}

}  // namespace neuralengine
