// Bounds on a number, and on a sum.
#pragma once

#include <cmath>

#include "neuralengine/model/numbers.hpp"

namespace neuralengine::detail {

struct Interval {
  double low;
  double high;
  double step;  // a power of two that divides every value; 0 if there is none

  [[nodiscard]] double size() const { return larger(-low, high); }
};

/// A sum, before any ReLU.
struct SumRange {
  double low;
  double high;
  double size;  // the most that the absolute values of its parts add up to

  /// A part that lies between a and b.
  void add(double a, double b) {
    low += smaller(a, b);
    high += larger(a, b);
    size += larger(std::abs(a), std::abs(b));
  }
};

}  // namespace neuralengine::detail
