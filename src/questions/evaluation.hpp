// Works an expression out for many worlds at once, in fractions, so that 0.1 * 3 is 0.3.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "questions/expression.hpp"

namespace neuralengine::detail {

/// A whole number over another, where both fit double; otherwise the nearest double, over 1.
struct Ratio {
  double over = 0;
  double under = 1;
  bool is_exact = true;
};

/// All the digits, with no exponent: a double is a finite decimal.
std::string exact_decimal(double value);

class Evaluator {
 public:
  /// The value at a place, in each world.
  using Columns = std::function<std::span<const float>(std::size_t place)>;

  Evaluator(std::size_t worlds, Columns columns) : worlds_(worlds), columns_(std::move(columns)) {}

  /// 1 for each world in which it is true, and 0 for the rest.
  std::vector<std::uint8_t> truths(const Expression& expression);
  /// Of an expression that has no name in it.
  Ratio constant(const Expression& expression);

  /// Whether nothing has been rounded so far, given that all values are multiples of 1/65536.
  [[nodiscard]] bool was_exact() const { return largest_ < 0x1p53 * finest_step; }

 private:
  struct Fractions {
    std::vector<double> over;
    double under = 1;  // above 0
    double size = 1;   // No `over` is further from 0.
  };

  Fractions numbers(const Expression& expression);
  void combine(Fractions& whole, const Fractions& part, Expression::Kind kind, bool is_inverted);

  std::size_t worlds_;
  Columns columns_;
  double largest_ = 0;
};

}  // namespace neuralengine::detail
