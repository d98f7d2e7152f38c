// A shared handle to a matrix, through which gradients flow. Operations are recorded only inside
// differentiate(), and only where they depend on its variables: elsewhere a model just runs, and
// many threads may run it at once.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "neuralengine/learning/matrix.hpp"

namespace neuralengine::learning {

class Tensor;
/// Handles to several, such as a model's parameters.
using Tensors = std::vector<Tensor>;

/// A matrix that can take part in differentiation. A copy is another handle to the same values.
class Tensor {
 public:
  /// With no rows and no columns.
  Tensor() : Tensor(Matrix()) {}
  /// Refuses a NaN or an infinity.
  Tensor(Matrix value);
  /// One number, which arithmetic repeats to any shape.
  Tensor(float value) : Tensor(Matrix(1, 1, value)) {}

  /// The matrix that every copy of this handle shares.
  [[nodiscard]] const Matrix& value() const { return node_->value; }
  ///@{
  /// The shape of value().
  [[nodiscard]] int rows() const { return value().rows(); }
  [[nodiscard]] int columns() const { return value().columns(); }
  ///@}
  /// The value of a 1x1 tensor.
  [[nodiscard]] float number() const;

  /// Changes the values in place, for every handle to them.
  [[nodiscard]] std::span<float> edit() const { return node_->value.values(); }
  /// The same, from a finite matrix of the same shape.
  void assign(const Matrix& given) const;

  /// From the latest differentiate() of which this was a variable.
  [[nodiscard]] const Matrix& gradient() const { return node_->gradient; }

  // For writing an operation.

  /// Is given the loss's gradient by the result, and the result. Adds to each operand's sink().
  using PassBack = std::function<void(const Matrix& incoming, const Matrix& result)>;
  /// The result of an operation of your own. `pass_back` is kept only if an operand depends on a
  /// variable that is being differentiated.
  static Tensor derived(Matrix result, const Tensors& operands, PassBack pass_back);
  /// Null where no gradient is wanted.
  [[nodiscard]] Matrix* sink() const;

 private:
  class Tape;
  struct Node {
    Matrix value;
    Matrix gradient = {};
    Tape* tape = nullptr;
  };
  friend float differentiate(const Tensors& variables, const std::function<Tensor()>& loss);

  std::shared_ptr<Node> node_;
};

/// Works out a 1x1 loss, and leaves each variable's gradient(). Returns the loss. A variable is any
/// tensor made beforehand: a weight, or an input.
float differentiate(const Tensors& variables, const std::function<Tensor()>& loss);

/// How many floats they hold in all. One that is listed twice counts twice.
std::size_t count_parameters(const Tensors& parameters);

}  // namespace neuralengine::learning
