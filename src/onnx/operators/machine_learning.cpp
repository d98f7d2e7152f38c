// The piecewise-linear operators of the domain ai.onnx.ml, which scikit-learn's models use.
#include "../step.hpp"

namespace neuralengine::detail::importing {
namespace {

/// These operators take integers too, and compute in float32.
Tensor features_of(Step& step) {
  Tensor x = step.moved(0);
  x.type = onnx::TensorProto::FLOAT;
  return x;
}

Tensor run_scaler(Step& step) {
  Algebra& algebra = step.algebra();
  const Tensor x = features_of(step);
  // ONNX Runtime counts features along the second axis, and the standard along the last.
  if (x.rank() > 2) throw make_error("the shape ", shape_text(x.shape), " is not rows of features");
  const Tensor centred =
      algebra.combined(x, algebra.stretched(step.reals("offset", 0), x.shape), std::minus());
  return algebra.combined(centred, algebra.stretched(step.reals("scale", 1), x.shape),
                          std::bind_front(&Algebra::product, &algebra));
}

/// A network takes no NaN, so there is nothing to replace.
Tensor run_imputer(Step& step) {
  if (!std::isnan(step.real("replaced_value_float", 0)))
    throw Error{"replacing a number other than NaN jumps, which a ReLU network cannot do"};
  return step.moved(0);
}

Tensor linear_scores(Step& step) {
  Algebra& algebra = step.algebra();
  Tensor x = features_of(step);
  if (x.rank() == 1) x = x.reshaped({1, x.shape[0]});
  if (x.rank() != 2 || x.size() == 0)
    throw make_error("the shape ", shape_text(x.shape), " is not rows of features");
  Tensor weights = step.reals("coefficients", 0);
  weights = weights.reshaped({weights.shape[0] / x.shape[1], x.shape[1]});
  const Tensor product = algebra.matrix_product(x, algebra.transposed(weights, {1, 0}), 1);
  return algebra.combined(product, algebra.stretched(step.reals("intercepts", 0), product.shape),
                          std::plus());
}

Tensor run_linear_regressor(Step& step) {
  if (step.text("post_transform", "NONE") != "NONE")
    throw Error{"its post_transform is not piecewise linear"};
  return linear_scores(step);
}

/// Its label and its probabilities are both endings.
Tensor run_linear_classifier(Step& step) {
  const Tensor scores = linear_scores(step);
  const Shape by_class = {scores.shape[0], std::max<std::int64_t>(scores.shape[1], 2)};
  step.give_next(step.ending(by_class, scores.type, scores));
  return step.ending({scores.shape[0]}, onnx::TensorProto::INT64, scores);
}

/// It only gives each number a label.
Tensor run_zip_map(Step& step) { return step.moved(0); }

}  // namespace

Operators machine_learning_operators() {
  return {{"ai.onnx.ml.Imputer", run_imputer},
          {"ai.onnx.ml.LinearClassifier", run_linear_classifier},
          {"ai.onnx.ml.LinearRegressor", run_linear_regressor},
          {"ai.onnx.ml.Scaler", run_scaler},
          {"ai.onnx.ml.ZipMap", run_zip_map}};
}

}  // namespace neuralengine::detail::importing
