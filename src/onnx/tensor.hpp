// ONNX's operators on tensors whose elements are affine sums of a network's values.
// What cannot be done throws an Error.
#pragma once

#include <cstdint>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

using Shape = std::vector<std::int64_t>;

struct Tensor {
  Shape shape;
  std::vector<double> biases;            // one an element, in row-major order
  std::vector<std::vector<Link>> links;  // likewise, by rising source; none for a constant

  [[nodiscard]] bool is_constant() const { return links.empty(); }
  [[nodiscard]] std::span<const Link> links_at(std::size_t element) const {
    return is_constant() ? std::span<const Link>() : links[element];
  }
};

/// Refuses a shape with a negative side, or with more elements than `most`.
std::size_t element_count(const Shape& shape, std::size_t most = limits::weights);
std::string shape_text(const Shape& shape);

/// Counts what it does, so that a small file cannot ask for hours or for all the memory.
class Algebra {
 public:
  /// a + factor * b, broadcast.
  Tensor add(const Tensor& a, const Tensor& b, double factor);
  /// factor * a b, by NumPy's rules. One must be constant.
  Tensor multiply(Tensor a, Tensor b, double factor);
  Tensor transposed(const Tensor& matrix);
  Tensor concatenate(const std::vector<const Tensor*>& parts, std::int64_t axis);
  Tensor reshaped(const Tensor& tensor, Shape shape);

 private:
  Tensor start(Shape shape, bool is_constant);
  void accumulate(const Tensor& from, std::size_t element, double factor);
  void finish_element(Tensor& result);

  double bias_ = 0;
  std::vector<double> weights_;  // by source; 0 between elements
  std::vector<std::uint32_t> sources_;
  std::uint64_t steps_ = 0;
  std::uint64_t stored_ = 0;
};

/// Takes a negative axis from the end.
std::size_t axis_within(std::int64_t axis, std::size_t rank, std::size_t last_allowed);

}  // namespace neuralengine::detail
