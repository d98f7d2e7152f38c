// Functions of signals. Each is exact over the whole range of its operands.
#pragma once

#include <span>
#include <vector>

#include "neuralengine/authoring/signal.hpp"

namespace neuralengine {

/// `yes` where the condition holds, and `no` elsewhere. The condition narrows the result's range:
/// select(x < 0, x + 720, x) stays in 0..719. One neuron; none between constants.
Signal select(const Condition& condition, const Operand& yes, const Operand& no);

/// max(0, x): one neuron.
Signal relu(const Operand& x);
Signal minimum(const Operand& a, const Operand& b);
Signal maximum(const Operand& a, const Operand& b);
Signal clamp(const Operand& x, const Operand& low, const Operand& high);
Signal abs(const Operand& x);

/// Rounds down, for any constant divisor but 0. Two neurons for each bit of the quotient,
/// shared with `mod` of the same operands.
Signal floor_div(const Operand& x, double divisor);
/// x - divisor * floor_div(x, divisor): it has the divisor's sign.
Signal mod(const Operand& x, double divisor);
Signal floor(const Operand& x);

/// The last `count` decimal digits of floor(x), most significant first. x must not be negative.
std::vector<Signal> digits(const Operand& x, int count);

/// table[floor(index)], or 0 outside the table. One or two neurons for each change in the table.
Signal lookup(const std::vector<double>& table, const Operand& index);
/// items[floor(index)], or 0 outside. Up to four neurons an item.
Signal pick(const std::vector<Signal>& items, const Operand& index);

Signal sum(const std::vector<Signal>& items, const Where& where = Where::current());

struct Knot {
  double x = 0;
  double y = 0;
};

/// Straight pieces through the knots, whose x must increase; level beyond the ends. x is rounded to
/// sixteenths and slopes to sixty-fourths, without drift. Two neurons a piece.
Signal spline(const std::vector<Knot>& knots, const Operand& x);
/// More knots, along a smooth curve through these (cubic Hermite, level at the ends).
std::vector<Knot> smooth(const std::vector<Knot>& knots, int pieces_each = 4);

}  // namespace neuralengine
