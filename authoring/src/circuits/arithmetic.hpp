// Long division, on which products, rounding, roots and angles are built.
#pragma once

#include <cmath>
#include <vector>

#include "circuits/logic.hpp"

namespace neuralengine::detail {

/// x = divisor * (least + the sum of 2^i bits[i]) + remainder.
struct Division {
  Signal dividend;
  double divisor = 1;
  double least = 0;
  double most = 0;
  std::vector<Signal> bits;
  Signal remainder;

  [[nodiscard]] Signal quotient() const;
};

inline int bits_for(double count) { return count < 1 ? 0 : std::ilogb(count) + 1; }

/// By a positive constant, from the top bit down.
Division long_division(const Signal& x, double divisor);

/// A product, as a whole number and a small sum of fractions, which alone needs rounding.
struct Multiples {
  Signal wholes;
  Signal fractions;
};

/// count * ratio, to which each bit of the count brings its own multiple. With a period, that is
/// less any whole periods.
Multiples multiples_by_bits(const Signal& count, double ratio, double period = 0);

/// a * b as a multiple of `grain`, for a product that is too fine for float32. It is off by up to
/// half a grain for each bit of a, and half more.
Signal coarse_product(const Signal& a, const Signal& b, double grain);

/// a = whole * b + remainder.
struct Quotient {
  Signal whole;
  Signal remainder;
};

/// Of whole numbers, with a from 0 and b from 1, where `whole` is known to be at most `most`. With
/// `shift`, a is first multiplied by 2 so many times, which takes no room in float32.
Quotient quotient_of(const Signal& a, const Signal& b, int shift, double most = huge);

/// The parts, which are not negative, as whole numbers in the same ratios. They are doubled
/// together until the greatest is at least half of what it could be, unless it is 0.
std::vector<Signal> raised_together(std::span<const Signal> parts);

}  // namespace neuralengine::detail
