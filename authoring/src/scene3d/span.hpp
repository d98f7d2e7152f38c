// Constant boxes, in whole numbers of the finest step, so that all questions about them are exact.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "neuralengine/model/numbers.hpp"

namespace neuralengine::detail {

inline std::int64_t in_grains(double length) {
  return static_cast<std::int64_t>(length / finest_step);
}
inline double from_grains(std::int64_t grains) { return static_cast<double>(grains) * finest_step; }

struct Span {
  std::array<std::int64_t, 3> low = {};
  std::array<std::int64_t, 3> high = {};

  [[nodiscard]] double length(std::size_t axis) const {
    return from_grains(high[axis] - low[axis]);
  }
  /// Of the three faces that meet at a corner.
  [[nodiscard]] double area() const {
    return length(0) * length(1) + length(1) * length(2) + length(2) * length(0);
  }
  /// Touching is enough.
  [[nodiscard]] bool meets(const Span& other) const;
  [[nodiscard]] bool contains(const Span& other) const { return hull_with(other) == *this; }
  [[nodiscard]] Span hull_with(const Span& other) const;

  auto operator<=>(const Span&) const = default;
};

/// The same space in fewer boxes: those that together make a box become one.
std::vector<Span> merged(std::vector<Span> spans);

/// Finds which of many spans meet a given one.
class SpanTree {
 public:
  explicit SpanTree(const std::vector<Span>& spans);
  /// Their numbers, in order.
  [[nodiscard]] std::vector<std::size_t> meeting(const Span& span) const;

 private:
  void build(std::size_t first, std::size_t end);
  void search(const Span& span, std::size_t first, std::size_t end,
              std::vector<std::size_t>& found) const;

  /// The middle item of each stretch holds the hull of that stretch, which is halved around it.
  struct Item {
    Span own;
    std::size_t number;
    Span hull;
  };
  std::vector<Item> items_;
};

}  // namespace neuralengine::detail
