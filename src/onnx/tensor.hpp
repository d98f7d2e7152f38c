// A tensor whose elements are affine sums of a network's values: its inputs and neurons.
// A tensor that reads none of them is a constant, and any other is a signal.
#pragma once

#include <onnx/onnx_pb.h>

#include <memory>
#include <span>
#include <vector>

#include "budget.hpp"
#include "shape.hpp"

namespace neuralengine::detail::importing {

using Type = onnx::TensorProto::DataType;

std::string type_name(std::int64_t type);
bool is_real(std::int64_t type);
/// An integer type, or BOOL.
bool is_whole(std::int64_t type);
/// The number as that type would store it. Refuses a whole number that the type cannot hold.
double stored_as(Type type, double value);

struct Affine {
  double bias = 0;
  std::vector<Link> links = {};  ///< By rising source, and none of weight 0.

  [[nodiscard]] bool is_constant() const { return links.empty(); }
};

Affine operator+(const Affine& a, const Affine& b);
Affine operator-(const Affine& a, const Affine& b);
Affine operator*(double factor, Affine a);
Affine operator/(const Affine& a, double divisor);

/// Affine sums end to end, which count against the budget for as long as they live.
class Elements {
 public:
  Elements(Budget& budget, std::size_t count);
  Elements(const Elements&) = delete;
  Elements& operator=(const Elements&) = delete;
  ~Elements() { budget_.release(overhead + count_ + links_.size()); }

  void add(const Affine& element);

  [[nodiscard]] std::span<const double> biases() const { return biases_; }
  [[nodiscard]] std::size_t link_count() const { return links_.size(); }
  [[nodiscard]] std::span<const Link> links_at(std::size_t i) const {
    if (links_.empty()) return {};
    return {links_.data() + starts_[i], links_.data() + starts_[i + 1]};
  }

 private:
  static constexpr std::size_t overhead = 32;  // in numbers, so that empty tensors are not free

  Budget& budget_;
  std::size_t count_;
  std::vector<double> biases_;
  std::vector<std::uint32_t> starts_;  // empty until there is a link
  std::vector<Link> links_;
};

struct Obstacle;

/// Copies share their elements.
struct Tensor {
  Shape shape;
  Type type = onnx::TensorProto::FLOAT;
  std::shared_ptr<const Elements> elements;  ///< In row-major order.
  /// If set, no ReLU network computes this tensor: the shape is true, and the elements are filler.
  std::shared_ptr<const Obstacle> obstacle = {};

  [[nodiscard]] std::size_t rank() const { return shape.size(); }
  [[nodiscard]] std::size_t size() const { return elements->biases().size(); }
  [[nodiscard]] bool is_constant() const { return elements->link_count() == 0; }
  [[nodiscard]] double bias_at(std::size_t i) const { return elements->biases()[i]; }
  [[nodiscard]] std::span<const Link> links_at(std::size_t i) const {
    return elements->links_at(i);
  }
  [[nodiscard]] Affine at(std::size_t i) const {
    return {bias_at(i), {links_at(i).begin(), links_at(i).end()}};
  }

  [[nodiscard]] Tensor reshaped(Shape new_shape) const;
};

}  // namespace neuralengine::detail::importing
