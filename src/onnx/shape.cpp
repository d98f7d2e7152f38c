#include "shape.hpp"

#include <algorithm>
#include <utility>

#include "neuralengine/model/limits.hpp"

namespace neuralengine::detail::importing {
namespace {

void check_rank(std::size_t rank) {
  constexpr std::size_t most_dimensions = 16;
  if (rank > most_dimensions)
    throw make_error("it is over the limit of ", most_dimensions, " dimensions");
}

}  // namespace

std::size_t element_count(std::span<const std::int64_t> shape) {
  check_rank(shape.size());
  std::uint64_t count = 1;  // An empty side counts as 1, so that strides cannot overflow either.
  for (const std::int64_t side : shape) {
    if (side < 0) throw make_error("the shape ", shape_text(shape), " has a negative side");
    count *= std::clamp<std::uint64_t>(side, 1, limits::weights + 1);
    if (count > limits::weights) {
      throw make_error("the shape ", shape_text(shape), " is over the limit of ", limits::weights,
                       " elements");
    }
  }
  return std::ranges::count(shape, 0) > 0 ? 0 : static_cast<std::size_t>(count);
}

std::string shape_text(std::span<const std::int64_t> shape) {
  return concat("[", join(shape.size(), ", ", [&](std::size_t i) { return number_text(shape[i]); }),
                "]");
}

std::size_t axis_within(std::int64_t axis, std::size_t rank) {
  const std::int64_t counted = axis < 0 ? axis + static_cast<std::int64_t>(rank) : axis;
  if (counted < 0 || std::cmp_greater_equal(counted, rank))
    throw make_error("there is no axis ", axis, " in ", rank, " dimensions");
  return static_cast<std::size_t>(counted);
}

std::vector<bool> marked_axes(std::span<const std::int64_t> axes, std::size_t rank) {
  std::vector<bool> marked(rank);
  for (const std::int64_t axis : axes) {
    if (marked[axis_within(axis, rank)]) throw make_error("it names axis ", axis, " twice");
    marked[axis_within(axis, rank)] = true;
  }
  return marked;
}

Shape broadcast(const Shape& a, const Shape& b) {
  check_rank(std::max(a.size(), b.size()));
  Shape whole(std::max(a.size(), b.size()), 1);
  for (const Shape* shape : {&a, &b}) {
    auto side = whole.end() - std::ssize(*shape);
    for (const std::int64_t wanted : *shape) {
      if (*side == 1) *side = wanted;
      if (*side++ != wanted && wanted != 1)
        throw make_error("the shapes ", shape_text(a), " and ", shape_text(b), " do not broadcast");
    }
  }
  return whole;
}

Shape strides_of(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (std::size_t i = shape.size(); i-- > 1;) strides[i - 1] = strides[i] * shape[i];
  return strides;
}

Shape broadcast_strides(const Shape& shape, std::size_t rank) {
  Shape strides = strides_of(shape);
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (shape[i] == 1) strides[i] = 0;
  }
  strides.insert(strides.begin(), rank - shape.size(), 0);
  return strides;
}

std::size_t offset_of(std::size_t element, const Shape& shape, const Shape& strides) {
  auto rest = static_cast<std::int64_t>(element);
  std::int64_t offset = 0;
  for (std::size_t i = shape.size(); i-- > 0 && rest != 0; rest /= shape[i])
    offset += rest % shape[i] * strides[i];
  return static_cast<std::size_t>(offset);
}

AroundAxis::AroundAxis(const Shape& shape, std::size_t axis)
    : before(element_count(std::span(shape).first(axis))),
      along(static_cast<std::size_t>(shape[axis])),
      after(element_count(std::span(shape).subspan(axis + 1))) {}

}  // namespace neuralengine::detail::importing
