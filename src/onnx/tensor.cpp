#include "tensor.hpp"

#include <algorithm>

#include "neuralengine/json_text.hpp"

namespace neuralengine::detail {
namespace {

Shape broadcast(Shape a, Shape b) {
  const Error mismatch =
      fail("the shapes ", shape_text(a), " and ", shape_text(b), " do not broadcast");
  if (a.size() < b.size()) std::swap(a, b);
  b.insert(b.begin(), a.size() - b.size(), 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i] && a[i] != 1 && b[i] != 1) throw Error(mismatch);
    if (a[i] == 1) a[i] = b[i];
  }
  return a;
}

/// The element of a tensor of `shape` that is broadcast to this element of `whole`.
std::size_t broadcast_from(std::size_t element, const Shape& whole, const Shape& shape) {
  std::size_t found = 0;
  for (std::size_t back = 1, stride = 1; back <= shape.size(); ++back) {
    const auto side = static_cast<std::size_t>(shape[shape.size() - back]);
    const auto whole_side = static_cast<std::size_t>(whole[whole.size() - back]);
    found += element % whole_side % side * stride;
    element /= whole_side;
    stride *= side;
  }
  return found;
}

}  // namespace

std::size_t element_count(const Shape& shape, std::size_t most) {
  std::size_t count = 1;
  for (const std::int64_t side : shape) {
    if (side < 0) throw fail("the shape ", shape_text(shape), " has a negative side");
    count *= std::min(static_cast<std::size_t>(side), most + 1);
    if (count > most || std::cmp_greater(side, most)) {
      throw fail("the shape ", shape_text(shape), " is over the limit of ", most, " elements");
    }
  }
  return count;
}

std::string shape_text(const Shape& shape) { return json_array(shape, number_text<std::int64_t>); }

std::size_t axis_within(std::int64_t axis, std::size_t rank, std::size_t last_allowed) {
  const std::int64_t counted = axis < 0 ? axis + static_cast<std::int64_t>(rank) : axis;
  if (counted < 0 || std::cmp_greater(counted, last_allowed))
    throw fail("there is no axis ", axis, " in ", rank, " dimensions");
  return static_cast<std::size_t>(counted);
}

Tensor Algebra::start(Shape shape, bool is_constant) {
  const std::size_t count = element_count(shape, is_constant ? limits::weights : limits::neurons);
  Tensor result = {std::move(shape), {}, {}};
  result.biases.reserve(count);
  if (!is_constant) result.links.resize(count);
  return result;
}

void Algebra::accumulate(const Tensor& from, std::size_t element, double factor) {
  constexpr std::uint64_t most_steps = 1'000'000'000;
  if (++steps_ > most_steps)
    throw fail("multiplying it out is over the limit of ", most_steps, " steps");
  if (factor == 0) return;
  bias_ += factor * from.biases[element];
  for (const auto [source, weight] : from.links_at(element)) {
    if (source >= weights_.size()) weights_.resize(2 * std::size_t{source} + 1);
    if (weights_[source] == 0) sources_.push_back(source);
    weights_[source] += factor * weight;
    ++steps_;
  }
}

void Algebra::finish_element(Tensor& result) {
  std::ranges::sort(sources_);
  for (const std::uint32_t source : sources_) {
    const double weight = std::exchange(weights_[source], 0);
    if (weight != 0) result.links[result.biases.size()].push_back({source, weight});
  }
  stored_ += sources_.size() + 1;
  if (stored_ > 4 * limits::weights)
    throw fail("it is over the limit of ", limits::weights, " weights");
  sources_.clear();
  result.biases.push_back(std::exchange(bias_, 0));
}

Tensor Algebra::add(const Tensor& a, const Tensor& b, double factor) {
  Tensor sum = start(broadcast(a.shape, b.shape), a.is_constant() && b.is_constant());
  for (std::size_t i = 0, count = element_count(sum.shape); i < count; ++i) {
    accumulate(a, broadcast_from(i, sum.shape, a.shape), 1);
    accumulate(b, broadcast_from(i, sum.shape, b.shape), factor);
    finish_element(sum);
  }
  return sum;
}

Tensor Algebra::multiply(Tensor a, Tensor b, double factor) {
  if (!a.is_constant() && !b.is_constant())
    throw Error{"both factors depend on the inputs, which a ReLU network cannot do"};
  const Error mismatch =
      fail("the shapes ", shape_text(a.shape), " and ", shape_text(b.shape), " do not multiply");
  const bool a_is_vector = a.shape.size() == 1;
  const bool b_is_vector = b.shape.size() == 1;
  if (a_is_vector) a.shape.insert(a.shape.begin(), 1);
  if (b_is_vector) b.shape.push_back(1);
  if (a.shape.empty() || b.shape.empty() || a.shape.back() != b.shape.end()[-2])
    throw Error(mismatch);
  const auto rows = static_cast<std::size_t>(a.shape.end()[-2]);
  const auto inner = static_cast<std::size_t>(a.shape.back());
  const auto columns = static_cast<std::size_t>(b.shape.back());
  const Shape a_stack(a.shape.begin(), a.shape.end() - 2);
  const Shape b_stack(b.shape.begin(), b.shape.end() - 2);
  const Shape stack = broadcast(a_stack, b_stack);
  Shape shape = stack;
  if (!a_is_vector) shape.push_back(a.shape.end()[-2]);
  if (!b_is_vector) shape.push_back(b.shape.back());
  Tensor product = start(shape, a.is_constant() && b.is_constant());
  for (std::size_t i = 0, count = element_count(shape); i < count; ++i) {
    const std::size_t matrix = i / (rows * columns);
    const std::size_t in_a =
        (broadcast_from(matrix, stack, a_stack) * rows + i / columns % rows) * inner;
    const std::size_t in_b = broadcast_from(matrix, stack, b_stack) * inner * columns + i % columns;
    for (std::size_t k = 0; k < inner; ++k) {
      b.is_constant() ? accumulate(a, in_a + k, factor * b.biases[in_b + k * columns])
                      : accumulate(b, in_b + k * columns, factor * a.biases[in_a + k]);
    }
    finish_element(product);
  }
  return product;
}

Tensor Algebra::transposed(const Tensor& matrix) {
  const auto rows = static_cast<std::size_t>(matrix.shape[0]);
  const auto columns = static_cast<std::size_t>(matrix.shape[1]);
  Tensor result = start({matrix.shape[1], matrix.shape[0]}, matrix.is_constant());
  for (std::size_t i = 0; i < matrix.biases.size(); ++i) {
    accumulate(matrix, i % rows * columns + i / rows, 1);
    finish_element(result);
  }
  return result;
}

Tensor Algebra::concatenate(const std::vector<const Tensor*>& parts, std::int64_t written_axis) {
  Shape shape = parts[0]->shape;
  if (shape.empty()) throw Error{"a lone number has no axis to join along"};
  const std::size_t axis = axis_within(written_axis, shape.size(), shape.size() - 1);
  std::int64_t length = 0;
  for (const Tensor* part : parts) {
    if (part->shape.size() == shape.size()) shape[axis] = part->shape[axis];
    if (part->shape != shape)
      throw fail("the shapes ", shape_text(parts[0]->shape), " and ", shape_text(part->shape),
                 " do not join");
    length += shape[axis];
  }
  shape[axis] = length;
  const std::size_t slices =
      element_count({shape.begin(), shape.begin() + static_cast<std::ptrdiff_t>(axis)});
  Tensor result = start(shape, std::ranges::all_of(parts, &Tensor::is_constant));
  for (std::size_t slice = 0; slice < slices && length > 0; ++slice) {
    for (const Tensor* part : parts) {
      for (std::size_t i = 0, count = part->biases.size() / slices; i < count; ++i) {
        accumulate(*part, slice * count + i, 1);
        finish_element(result);
      }
    }
  }
  return result;
}

Tensor Algebra::reshaped(const Tensor& tensor, Shape shape) {
  if (element_count(shape) != tensor.biases.size())
    throw fail("the shape ", shape_text(tensor.shape), " cannot become ", shape_text(shape));
  Tensor result = start(std::move(shape), tensor.is_constant());
  for (std::size_t i = 0; i < tensor.biases.size(); ++i) {
    accumulate(tensor, i, 1);
    finish_element(result);
  }
  return result;
}

}  // namespace neuralengine::detail
