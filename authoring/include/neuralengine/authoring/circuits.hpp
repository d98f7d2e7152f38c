// Functions of signals. Each is exact over the whole range of its operands.
#pragma once

#include <functional>
#include <vector>

#include "neuralengine/authoring/signal.hpp"

namespace neuralengine {
namespace detail {
Signal floor_div_by_signal(const Operand& x, const Operand& divisor);
}

/// `yes` where the condition holds, and `no` elsewhere. The condition narrows the result's range:
/// select(x < 0, x + 720, x) stays in 0..719. One neuron; none between constants.
Signal select(const Condition& condition, const Operand& yes, const Operand& no);

/// Between bits, a bit.
template <detail::BitLike Yes, detail::BitLike No>
Bit select(const Condition& condition, const Yes& yes, const No& no) {
  return (condition && yes) || (!condition && no);
}

/// max(0, x): one neuron.
Signal relu(const Operand& x);
/// The lesser: one neuron.
Signal minimum(const Operand& a, const Operand& b);
/// The greater: one neuron.
Signal maximum(const Operand& a, const Operand& b);
/// x, held within low..high: two neurons. Refused if `low` is always above `high`.
Signal clamp(const Operand& x, const Operand& low, const Operand& high);
/// |x|: one neuron, or two if x depends on the pixel.
Signal abs(const Operand& x);

/// Rounds down, for any constant divisor but 0. Two neurons for each bit of the quotient,
/// shared with `mod` of the same operands.
Signal floor_div(const Operand& x, double divisor);
/// x - divisor * floor_div(x, divisor): it has the divisor's sign.
Signal mod(const Operand& x, double divisor);
/// The same by a signal, at about four neurons for each bit of the quotient; 0 where it is 0.
template <class Divisor>
  requires(!detail::Numeric<Divisor> && std::is_convertible_v<const Divisor&, Signal>)
Signal floor_div(const Operand& x, const Divisor& divisor) {
  return detail::floor_div_by_signal(x, divisor);
}
/// The same by a signal; x where it is 0.
template <class Divisor>
  requires(!detail::Numeric<Divisor> && std::is_convertible_v<const Divisor&, Signal>)
Signal mod(const Operand& x, const Divisor& divisor) {
  return x % divisor;
}
/// Rounds down to a whole number, as floor_div(x, 1). Free if x is always whole.
Signal floor(const Operand& x);

/// x / divisor, to the nearest whole number; halves round up. After a product, this is fixed point.
Signal round_div(const Operand& x, double divisor);

/// The last `count` digits of floor(x), most significant first. x must not be negative.
std::vector<Signal> digits(const Operand& x, int count, int base = 10);

/// (75 x + 74) mod 65537, which shuffles the whole numbers 0..65535. It is the step of Random.
Signal scramble(const Operand& x);

/// table[floor(index)], or 0 outside the table. One or two neurons for each change in the table.
Signal lookup(const Table& table, const Operand& index);
/// function(x), to the nearest multiple of `step`, by a table over every value of x.
Signal tabulate(const Operand& x, const std::function<double(double)>& function, double step);
/// The same, to whole numbers. The builder remarks on it if that loses much of the function.
Signal tabulate(const Operand& x, const std::function<double(double)>& function);
/// items[floor(index)], or 0 outside. Two or three neurons an item.
Signal pick(const std::vector<Signal>& items, const Operand& index);

/// The total of any range of signals, such as a StateArray; 0 if it is empty. It costs as + does.
Signal sum(const std::vector<Signal>& items, const Where& where = Where::current());

inline Signal sum(const std::ranges::range auto& items, const Where& where = Where::current()) {
  return sum(std::vector<Signal>(items.begin(), items.end()), where);
}

/// Whether (x, y) lies within a regular polygon about a circle: 8 sides times `fineness`, which is
/// a power of two. It stands out by at most radius / (8 fineness^2). Two neurons for each
/// `fineness`, and six.
Bit within_radius(const Operand& x, const Operand& y, const Operand& radius, int fineness = 2);

/// A point that a spline passes through.
struct Knot {
  Constant x;  ///< The input at which it lies.
  Constant y;  ///< The spline's value there.
};

/// Straight pieces through the knots, to within a quarter, and level beyond the ends. x must
/// increase. Two neurons a piece; a long one may take several.
Signal spline(const std::vector<Knot>& given, const Operand& x);
/// More knots, along a smooth curve through these (cubic Hermite, level at the ends).
std::vector<Knot> smooth(const std::vector<Knot>& knots, int pieces_each = 4);

}  // namespace neuralengine
