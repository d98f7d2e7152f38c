// Each loss is a 1x1 mean. Targets have the shape of the prediction. `weights`, if given, scale
// the terms: one for each value, each row or each column. The mean is over the terms, whatever
// their weights.
#pragma once

#include <span>

#include "neuralengine/learning/tensor.hpp"

namespace neuralengine::learning {

/// The mean of the squared errors.
Tensor mse(const Tensor& predicted, const Tensor& target, const Tensor& weights = 1);
/// The mean of the absolute errors.
Tensor l1(const Tensor& predicted, const Tensor& target, const Tensor& weights = 1);
/// e^2 / 2 for an error within `delta`, and straight lines beyond.
Tensor huber(const Tensor& predicted, const Tensor& target, float delta = 1,
             const Tensor& weights = 1);

/// Targets are chances, in 0..1.
Tensor binary_cross_entropy(const Tensor& logits, const Matrix& chances, const Tensor& weights = 1);
/// A term for each row, whose targets are the chances of the classes.
Tensor softmax_cross_entropy(const Tensor& logits, const Matrix& chances,
                             const Tensor& weights = 1);

/// A row of chances for each class given, with all of it on that class.
Matrix one_hot(std::span<const int> classes, int class_count);

}  // namespace neuralengine::learning
