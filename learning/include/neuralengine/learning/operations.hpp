// Differentiable arithmetic. Each refuses shapes that do not fit.
#pragma once

#include <span>

#include "neuralengine/learning/tensor.hpp"

namespace neuralengine::learning {

///@{
/// Value by value. An operand with one row, or one column, is repeated to fit.
Tensor operator+(const Tensor& a, const Tensor& b);
Tensor operator-(const Tensor& a, const Tensor& b);
Tensor operator*(const Tensor& a, const Tensor& b);
///@}

/// x weights^T + bias. There is a row of weights, and a column of bias, for each output.
Tensor linear(const Tensor& x, const Tensor& weights, const Tensor& bias);

/// max(0, x), value by value.
Tensor relu(const Tensor& x);
/// 1 / (1 + e^-x), value by value: in 0..1.
Tensor sigmoid(const Tensor& x);
/// The hyperbolic tangent, value by value: in -1..1.
Tensor tanh(const Tensor& x);
/// x sigmoid(x)
Tensor silu(const Tensor& x);
/// Turns each row into chances that add up to 1, in proportion to e^x.
Tensor softmax(const Tensor& x);

/// The average of all the values, as a 1x1 tensor.
Tensor mean(const Tensor& x);

/// Copies `count` columns, from column `first` on.
Tensor slice_columns(const Tensor& x, int first, int count);
/// Side by side. There must be at least one part, and all must have as many rows.
Tensor join_columns(const Tensors& parts);
/// One below another. There must be at least one part, and all must have as many columns.
Tensor join_rows(const Tensors& parts);
/// These rows, in this order. One may come more than once.
Tensor pick_rows(const Tensor& x, std::span<const int> indices);
/// The same values in row order, with this many columns.
Tensor reshape(const Tensor& x, int columns);

/// Has the value `shown`, but passes gradients to x unchanged: for training through rounding.
Tensor straight_through(const Tensor& x, Matrix shown);

}  // namespace neuralengine::learning
