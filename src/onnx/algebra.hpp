// Makes tensors from tensors, and the neurons that they need. Whatever is affine is multiplied out
// in double and costs no neuron, unless it is better carried. What cannot be done throws an Error.
#pragma once

#include <functional>

#include "tensor.hpp"

namespace neuralengine::detail::importing {

class Algebra {
 public:
  /// Adds neurons to the network, whose inputs must all be there by the first one.
  Algebra(NetworkSpec& network, Budget& budget) : network_(network), budget_(budget) {}

  Budget& budget() { return budget_; }

  /// Names the neurons that follow.
  void start_part(const std::string& name);

  /// Calls `element_at` on each index in turn. Constants are rounded to the type.
  Tensor tabulate(Shape shape, Type type, const std::function<Affine(std::size_t)>& element_at);
  Tensor filled(Shape shape, Type type, double value);

  /// Element i is element `index_at(i)` of `from`.
  Tensor pick(const Tensor& from, Shape shape,
              const std::function<std::size_t(std::size_t)>& index_at);
  Tensor stretched(const Tensor& tensor, const Shape& shape);
  /// Dimension i is dimension `order[i]` of the tensor.
  Tensor transposed(const Tensor& tensor, const Shape& order);
  Tensor joined(std::span<const Tensor> parts, std::int64_t axis);

  /// Pairs the elements, broadcast.
  Tensor combined(const Tensor& a, const Tensor& b,
                  const std::function<Affine(const Affine&, const Affine&)>& combine);
  /// factor * a b, by NumPy's rules. One must be constant.
  Tensor matrix_product(Tensor a, Tensor b, double factor);
  /// The sum of each run of `length` elements, divided.
  Tensor sums_of_runs(const Tensor& tensor, Shape shape, std::size_t length, double divisor);

  Affine sum_of(const Tensor& tensor, std::size_t first, std::size_t count, std::size_t stride);
  /// One must be constant.
  Affine product(const Affine& a, const Affine& b);
  /// A new neuron, even of a constant.
  Affine neuron(const Affine& x);
  Affine relu(const Affine& x);
  /// x above 0, and slope * x below: two neurons.
  Affine leaky_relu(const Affine& x, double slope);
  /// One neuron, or three if one is a constant far below 0.
  Affine maximum(const Affine& a, const Affine& b);
  Affine minimum(const Affine& a, const Affine& b);

  void add_output(const Affine& x);

 private:
  Affine carried(const Affine& x);
  Tensor ready_for_reading(const Tensor& tensor, std::uint64_t reads, std::uint64_t results);
  void accumulate(const Tensor& from, std::size_t element, double factor);
  Affine take_accumulated();
  void add_sum(const Affine& x, Sums& sums);

  NetworkSpec& network_;
  Budget& budget_;
  std::string part_;
  bool part_is_listed_ = false;
  double bias_ = 0;
  std::vector<double> weights_;  // by source; 0 between sums
  std::vector<std::uint32_t> sources_;
};

}  // namespace neuralengine::detail::importing
