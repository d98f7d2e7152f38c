// Shapes, axes and row-major indexes. What does not fit throws an Error.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace neuralengine::detail::importing {

using Shape = std::vector<std::int64_t>;

/// Refuses a negative side, and more elements or dimensions than any network could use.
std::size_t element_count(std::span<const std::int64_t> shape);

std::string shape_text(std::span<const std::int64_t> shape);

/// Takes a negative axis from the end.
std::size_t axis_within(std::int64_t axis, std::size_t rank);

/// For each dimension, whether it is among the axes.
std::vector<bool> marked_axes(std::span<const std::int64_t> axes, std::size_t rank);

/// The shape to which NumPy's rules stretch both.
Shape broadcast(const Shape& a, const Shape& b);

/// How far apart neighbours lie along each dimension.
Shape strides_of(const Shape& shape);

/// The strides that read a tensor of `shape` as if it were stretched to `rank` dimensions.
Shape broadcast_strides(const Shape& shape, std::size_t rank);

/// The sum, over the dimensions of `shape`, of this element's coordinate times the stride.
std::size_t offset_of(std::size_t element, const Shape& shape, const Shape& strides);

/// A shape seen as three dimensions: all before an axis, the axis, and all after it.
struct AroundAxis {
  AroundAxis(const Shape& shape, std::size_t axis);

  std::size_t before;
  std::size_t along;
  std::size_t after;
};

}  // namespace neuralengine::detail::importing
