// One signal divided by another, and square roots. Both find a bit of the result at a time, and
// keep only a remainder, which is far smaller than the products that it stands for.
#include "circuits/arithmetic.hpp"
#include "neuralengine/authoring/vectors.hpp"

namespace neuralengine {
namespace detail {
namespace {

/// The binary digits of a whole number from 0, lowest first; `count` of them.
std::vector<Signal> bits_of(const Signal& whole, int count) {
  std::vector<Signal> bits(static_cast<std::size_t>(count));
  Signal rest = whole;
  for (int i = count; i-- > 0;) {
    const double part = std::ldexp(1.0, i);
    const Signal& bit = bits[static_cast<std::size_t>(i)] = rest >= part;
    rest = known(rest - part * bit, {0, part - 1}, bit);
  }
  return bits;
}

/// floor(sqrt(n)), and what n has beyond its square, as n gains binary digits.
struct Root {
  Signal root = 0;
  Signal rest = 0;

  /// n becomes 4 n + more, which adds at most `most_added` to twice the root.
  void extend(const Signal& more, int most_added) {
    root = 2 * root;
    rest = 4 * rest + more;
    for (int added = most_added > 1 ? 2 : 1; added > 0; --added) {
      const Signal cost = added * (2 * root + added);
      const Bit fits = rest >= cost;
      rest = known(rest - gate(fits, cost), {0, huge}, fits);
      root = shared(root + added * fits);
    }
    rest = shared(known(rest, {0, 2 * root.range().max}));
  }
};

Signal whole_number(const Signal& x, double unit) {
  return x.range().size() == 0 ? 0 : shared(x) / unit;
}

struct SignedQuotient {
  Quotient sizes;  // of |a| / |b|, in units of the step
  Signal divisor;  // |b|, in the remainder's units; 1 where b is 0
  double unit;     // of those
  Bit is_negative;
};

SignedQuotient signed_quotient(const Signal& a, const Signal& b, double step) {
  const double unit = smaller(a.step(), b.step() * step);
  const Signal divisor = maximum(whole_number(abs(b), b.step()), 1) * (b.step() * step / unit);
  const int shift = std::ilogb(a.step() / unit);
  return {quotient_of(whole_number(abs(a), a.step()), divisor, shift), divisor, unit,
          (a < 0 && b > 0) || (a > 0 && b < 0)};
}

}  // namespace

Quotient quotient_of(const Signal& a, const Signal& b, int shift, double most) {
  most = smaller(most, std::floor(std::ldexp(a.range().max, shift) / b.range().min));
  const Signal divisor = shared(b);
  std::vector<Scaled> bits;
  Signal rest = a;
  for (int i = larger(bits_for(most), shift); i-- > 0;) {
    if (i < shift) rest = 2 * rest;
    const double times = std::ldexp(1.0, larger(i - shift, 0));
    // A divisor that is beyond the rest need not be any further beyond it.
    const double enough = (std::floor(rest.range().max / times / b.step()) + 1) * b.step();
    const Signal part = times * minimum(divisor, enough);
    const Bit fits = std::ldexp(1.0, i) > most ? Bit(false) : rest >= part;
    bits.push_back({fits, std::ldexp(1.0, i)});
    rest = shared(known(rest - gate(fits, part),
                        {0, smaller(rest.range().max, times * b.range().max - 1)}, fits));
  }
  return {known(combine(bits), {0, most}), known(rest, {0, b.range().max - 1})};
}

std::vector<Signal> raised_together(std::span<const Signal> parts) {
  double unit = huge;
  for (const Signal& part : parts) unit = smaller(unit, part.step());
  std::vector<Signal> raised;
  double most = 0;
  for (const Signal& part : parts)
    most = larger(most, raised.emplace_back(whole_number(part, unit)).range().max);
  const int bits = bits_for(most);
  for (int shift = static_cast<int>(std::bit_floor(static_cast<unsigned>(larger(bits - 1, 0))));
       shift > 0; shift /= 2) {
    const double small = std::ldexp(1.0, bits - shift) - 1;
    Bit is_small = true;
    for (const Signal& part : raised) is_small = is_small && part <= small;
    for (Signal& part : raised) {
      const Signal gained = (std::ldexp(1.0, shift) - 1) * gate(is_small, minimum(part, small));
      part = shared(known(part + gained, {0, std::ldexp(1.0, bits) - 1}));
    }
  }
  return raised;
}

// As each part gains a bit, its square becomes 4 part^2 + bit (4 part + 1).
Signal length_of_parts(std::span<const Signal> parts, double step, const Where& where) {
  const Site site(where);
  check_step(step);
  double unit = step / 2;
  double most = 0;
  double least_squared = 0;
  double most_squared = 0;
  for (const Signal& part : parts) {
    const Range size = abs(part).range();
    unit = smaller(unit, part.step());
    most = larger(most, size.max);
    least_squared += size.min * size.min;
    most_squared += size.max * size.max;
  }
  const int count = bits_for(most / unit);
  std::vector<std::vector<Signal>> bits;
  for (const Signal& part : parts) bits.push_back(bits_of(whole_number(abs(part), unit), count));
  std::vector<Signal> so_far(parts.size());
  Root root;
  for (auto i = static_cast<std::size_t>(count); i-- > 0;) {
    Signal more = 0;
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
      more += gate(bits[axis][i], 4 * so_far[axis] + 1);
      so_far[axis] = 2 * so_far[axis] + bits[axis][i];
    }
    root.extend(more, 3);
    const double longest = std::ldexp(std::sqrt(most_squared) / unit, -static_cast<int>(i));
    root.root = known(root.root, {0, longest + 1});
  }
  const auto nearest = [step](double squared) {
    return step * std::floor(std::sqrt(squared) / step + 0.5);
  };
  return known(round_to(root.root, step / unit) / (step / unit) * step,
               {nearest(least_squared), nearest(most_squared)});
}

namespace {

// The length is found to an eighth of a step of the result, whatever the vector's own size.
std::vector<Signal> unit_parts(std::span<const Signal> parts, double step, const Where& where) {
  const Site site(where);
  check_step(step);
  std::vector<Signal> sizes;
  for (const Signal& part : parts) sizes.push_back(abs(part));
  sizes = raised_together(sizes);
  double most = 1;
  for (const Signal& size : sizes) most = larger(most, size.range().max);
  const double fine = smaller(power_of_two_from(most + 1) * step / 8, 1.0);
  const Signal length = maximum(length_of_parts(sizes, larger(fine, finest_step), where) / fine, 1);
  const int shift = std::ilogb(2 / step / fine);
  std::vector<Signal> unit;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Signal halves = quotient_of(sizes[i], length, shift, 2 / step).whole;
    const Signal size = round_to(halves, 2) * (step / 2);
    unit.push_back(select(parts[i] < 0, -size, size));
  }
  return unit;
}

}  // namespace

Vec2 unit_along(const Vec2& v, double step, const Where& where) {
  const std::vector<Signal> unit = unit_parts(parts_of(v), smaller(step, 1.0), where);
  return {unit[0], unit[1]};
}

Vec3 unit_along(const Vec3& v, double step, const Where& where) {
  const std::vector<Signal> unit = unit_parts(parts_of(v), smaller(step, 1.0), where);
  return {unit[0], unit[1], unit[2]};
}

Signal floor_div_by_signal(const Operand& x, const Operand& divisor) {
  return divide(x, divisor, 1, Rounding::down);
}

}  // namespace detail

Signal divide(const Operand& a, const Operand& b, double step, Rounding rounding) {
  const detail::Site site(a.where);
  detail::check_step(step);
  if (b.range().size() == 0 || a.range().size() == 0) return 0;
  const double least_divisor = detail::larger(abs(b).range().min, b.step());
  const double most = std::ceil(a.range().size() / least_divisor / step);
  constexpr double most_steps = detail::float_exact_steps / 8;  // Its sign takes some room.
  if (most > most_steps) {
    const double times = detail::power_of_two_from(most / most_steps);
    detail::complain(
        strings::concat("this quotient can be ", most * step, " in steps of ",
                        detail::step_text(step),
                        ", which is too many for float32, since its divisor can be as small as ",
                        detail::step_text(least_divisor), "."),
        strings::concat("Divide by maximum(b, ", detail::step_code(times * least_divisor),
                        ") or more, or give divide a step of ", detail::step_code(times * step),
                        ". For a direction, use normalised."));
    return 0;
  }
  const auto [sizes, divisor, unit, is_negative] = detail::signed_quotient(a, b, step);
  const Signal& rest = sizes.remainder;
  Bit goes_out = false;  // away from 0
  if (rounding == Rounding::nearest) goes_out = 2 * rest - is_negative >= divisor;
  if (rounding == Rounding::down) goes_out = is_negative && rest > 0;
  if (rounding == Rounding::up) goes_out = !is_negative && rest > 0;
  const Signal size =
      detail::shared(detail::gate(b != 0, detail::known(sizes.whole + goes_out, {0, most})));
  return select(is_negative, -size, size) * step;
}

Signal operator%(const Operand& a, const Operand& b) {
  const detail::Site site(a.where);
  if (b.is_constant()) return mod(a, b.range().min);
  if (a.range().size() == 0) return 0;
  const auto [sizes, divisor, unit, is_negative] = detail::signed_quotient(a, b, 1);
  const Signal& rest = sizes.remainder;
  const Signal size = detail::known(select(is_negative && rest > 0, divisor - rest, rest),
                                    {0, divisor.range().max - 1}) *
                      unit;
  return select(b == 0, a, select(b < 0, -size, size));
}

Signal sqrt(const Operand& x, double step) {
  const detail::Site site(x.where);
  detail::check_step(step);
  const double unit = step * step / 4;  // The root is found in half steps.
  const Signal whole = detail::whole_number(relu(x), detail::smaller(unit, x.step()));
  const int unused = detail::larger(std::ilogb(unit / x.step()), 0);
  const int pairs = (detail::bits_for(x.range().max / unit) + 1) / 2;
  const std::vector<Signal> bits = detail::bits_of(whole, 2 * pairs + unused);
  detail::Root root;
  for (int pair = pairs; pair-- > 0;) {
    const auto low = bits.begin() + unused + std::ptrdiff_t{2} * pair;
    root.extend(2 * low[1] + low[0], 1);
  }
  const auto nearest = [step](double value) {
    return step * std::floor(std::sqrt(detail::larger(value, 0.0)) / step + 0.5);
  };
  return detail::known(round_to(root.root, 2) / 2 * step,
                       {nearest(x.range().min), nearest(x.range().max)});
}

}  // namespace neuralengine
