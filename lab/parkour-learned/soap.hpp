// SOAP: Adam, run along the principal axes of each matrix's gradients. Neurons that must cancel one
// another make narrow valleys, which lie along those axes and across plain Adam's.
#pragma once

#include <map>
#include <neuralengine/learning/optimizers.hpp>

namespace learned_parkour {

/// Its memories are not in state(), so it cannot carry on from a checkpoint.
class Soap final : public neuralengine::learning::Optimizer {
 public:
  using Matrix = neuralengine::learning::Matrix;

  Soap(const neuralengine::learning::Tensors& parameters, float rate);

 private:
  /// The principal axes of the rows that it is shown.
  class Axes {
   public:
    explicit Axes(int size);
    void observe(const Matrix& rows);
    /// One step of the power method.
    void refine();
    /// A row for each axis, and the transpose of that.
    Matrix forth;
    Matrix back;

   private:
    Matrix moments_;
  };

  struct Memory {
    Axes of_rows;
    Axes of_columns;
    Matrix mean;
    Matrix square;  // along the axes
  };

  void update(const Update& what) const override;

  mutable std::map<const Matrix*, Memory> by_parameter_;
};

}  // namespace learned_parkour
