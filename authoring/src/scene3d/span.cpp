#include "scene3d/span.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace neuralengine::detail {

bool Span::meets(const Span& other) const {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (low[axis] > other.high[axis] || high[axis] < other.low[axis]) return false;
  }
  return true;
}

Span Span::hull_with(const Span& other) const {
  Span hull;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    hull.low[axis] = smaller(low[axis], other.low[axis]);
    hull.high[axis] = larger(high[axis], other.high[axis]);
  }
  return hull;
}

std::vector<Span> merged(std::vector<Span> spans) {
  for (std::size_t before = 0; before != spans.size();) {
    before = spans.size();
    for (const std::size_t axis : {0U, 2U, 1U}) {
      const auto section = [axis](Span span) {
        span.low[axis] = span.high[axis] = 0;
        return span;
      };
      std::ranges::sort(spans, {},
                        [&](const Span& span) { return std::pair(section(span), span); });
      std::vector<Span> joined;
      for (const Span& span : spans) {
        if (!joined.empty() && section(joined.back()) == section(span) && joined.back().meets(span))
          joined.back() = joined.back().hull_with(span);
        else
          joined.push_back(span);
      }
      spans = std::move(joined);
    }
  }
  return spans;
}

SpanTree::SpanTree(const std::vector<Span>& spans) {
  items_.reserve(spans.size());
  for (const Span& span : spans) items_.push_back({span, items_.size(), span});
  build(0, items_.size());
}

void SpanTree::build(std::size_t first, std::size_t end) {
  if (first == end) return;
  const std::span<Item> items = std::span(items_).subspan(first, end - first);
  Span hull = items[0].own;
  for (const Item& item : items) hull = hull.hull_with(item.own);
  const std::size_t axis =
      std::ranges::max({0U, 1U, 2U}, {}, [&](std::size_t i) { return hull.length(i); });
  const std::size_t middle = (first + end) / 2;
  std::ranges::nth_element(
      items, items.begin() + static_cast<std::ptrdiff_t>(middle - first), {},
      [axis](const Item& item) { return item.own.low[axis] + item.own.high[axis]; });
  items_[middle].hull = hull;
  build(first, middle);
  build(middle + 1, end);
}

void SpanTree::search(const Span& span, std::size_t first, std::size_t end,
                      std::vector<std::size_t>& found) const {
  const std::size_t middle = (first + end) / 2;
  if (first == end || !items_[middle].hull.meets(span)) return;
  if (items_[middle].own.meets(span)) found.push_back(items_[middle].number);
  search(span, first, middle, found);
  search(span, middle + 1, end, found);
}

std::vector<std::size_t> SpanTree::meeting(const Span& span) const {
  std::vector<std::size_t> found;
  search(span, 0, items_.size(), found);
  std::ranges::sort(found);
  return found;
}

}  // namespace neuralengine::detail
