// The values that a signal can take, ends included.
#pragma once

#include <string>

#include "neuralengine/model/numbers.hpp"
#include "neuralengine/model/text.hpp"

namespace neuralengine {

struct Range {
  double min = 0;
  double max = 0;

  [[nodiscard]] double width() const { return max - min; }
  /// The greatest absolute value.
  [[nodiscard]] double size() const { return detail::larger(-min, max); }
  [[nodiscard]] bool empty() const { return min > max; }
  [[nodiscard]] bool contains(Range other) const { return min <= other.min && other.max <= max; }
  [[nodiscard]] std::string text() const { return detail::concat(min, "..", max); }

  bool operator==(const Range&) const = default;
  friend Range operator+(Range a, Range b) { return {a.min + b.min, a.max + b.max}; }
  friend Range operator*(Range a, double k) {
    return k < 0 ? Range{a.max * k, a.min * k} : Range{a.min * k, a.max * k};
  }
  friend Range hull(Range a, Range b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {detail::smaller(a.min, b.min), detail::larger(a.max, b.max)};
  }
  friend Range overlap(Range a, Range b) {
    return {detail::larger(a.min, b.min), detail::smaller(a.max, b.max)};
  }
};

}  // namespace neuralengine
