// The values that a signal can take, ends included.
#pragma once

#include <string>

#include "neuralengine/model/numbers.hpp"
#include "neuralengine/model/text.hpp"

namespace neuralengine {

/// A closed interval, known while building.
struct Range {
  double min = 0;  ///< The least value.
  double max = 0;  ///< The greatest; below `min` if there are no values.

  /// max - min, which is 0 for a constant.
  [[nodiscard]] double width() const { return max - min; }
  /// The greatest absolute value.
  [[nodiscard]] double size() const { return detail::larger(-min, max); }
  /// Whether it holds no value at all.
  [[nodiscard]] bool empty() const { return min > max; }
  /// Whether both ends of the other lie within it.
  [[nodiscard]] bool contains(Range other) const { return min <= other.min && other.max <= max; }
  /// Such as "-14..214".
  [[nodiscard]] std::string text() const { return strings::concat(min, "..", max); }

  bool operator==(const Range&) const = default;
  /// All that a value of one plus a value of the other can be.
  friend Range operator+(Range a, Range b) { return {a.min + b.min, a.max + b.max}; }
  /// All that a value times k, of either sign, can be.
  friend Range operator*(Range a, double k) {
    return k < 0 ? Range{a.max * k, a.min * k} : Range{a.min * k, a.max * k};
  }
  /// The least range that holds both. An empty one adds nothing.
  friend Range hull(Range a, Range b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {detail::smaller(a.min, b.min), detail::larger(a.max, b.max)};
  }
  /// What the two have in common, which may be empty.
  friend Range overlap(Range a, Range b) {
    return {detail::larger(a.min, b.min), detail::smaller(a.max, b.max)};
  }
};

}  // namespace neuralengine
