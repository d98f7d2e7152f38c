// What a Bit knows beyond its value, and the gate that everything conditional is made of.
#pragma once

#include <span>
#include <vector>

#include "circuits/linear.hpp"

namespace neuralengine::detail {

/// A signal lies in a range.
struct Fact {
  Signal subject;
  Range range;
};

/// Witnesses are whole numbers from 0. They add, so "all of n" costs one neuron more than its
/// parts.
struct Logic {
  Signal miss;  // 0 just when the bit is 1
  Signal hit;   // 0 just when the bit is 0
  std::vector<Fact> if_true;
  std::vector<Fact> if_false;
};

Logic logic_of(const Bit& bit);

/// A signal known to be 0 or 1, with no witnesses but its own value.
Bit plain_bit(const Signal& value);

/// The range of x where the facts hold; empty if they cannot.
Range narrowed(const Signal& x, std::span<const Fact> facts);

/// Each position below `count` that a whole index can have, with the bit that says it has.
/// `stake` is how many steps the bits will be multiplied by, in all, within one sum.
std::vector<std::pair<std::size_t, Bit>> positions(const Signal& index, std::size_t count,
                                                   double stake);

inline double size_in_steps(const Signal& x) { return x.range().size() / x.step(); }

/// x where the bit is 1, and 0 elsewhere. `highest` is the most that x can be even where it is 0.
Signal gate(const Signal& bit, const Signal& x, double highest = -huge);

}  // namespace neuralengine::detail
