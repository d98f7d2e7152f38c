// Sums, products by constants, and the layers that are made of those.
#include <algorithm>

#include "../step.hpp"

namespace neuralengine::detail::importing {
namespace {

using Combine = std::function<Affine(const Affine&, const Affine&)>;

Tensor binary_arithmetic(Step& step, const Combine& combine) {
  if (step.attribute("axis") != nullptr)
    throw Error{"it broadcasts along an axis, as before opset 7"};
  const Tensor& a = step.operand(0);
  if (is_real(a.type)) return step.algebra().combined(a, step.operand(1), combine);
  return step.algebra().combined(a, step.operand(1), [&](const Affine& x, const Affine& y) {
    Affine result = combine(x, y);
    if (std::max({std::abs(x.bias), std::abs(y.bias), std::abs(result.bias)}) >= 0x1p53)
      throw Error{"its integers are too large to be worked out exactly"};
    return result;
  });
}

Tensor run_add(Step& step) { return binary_arithmetic(step, std::plus()); }
Tensor run_sub(Step& step) { return binary_arithmetic(step, std::minus()); }

Tensor run_mul(Step& step) {
  return binary_arithmetic(step, std::bind_front(&Algebra::product, &step.algebra()));
}

Tensor run_div(Step& step) {
  const bool is_of_integers = is_whole(step.outline(0).type);
  return binary_arithmetic(step, [&](const Affine& a, const Affine& b) {
    if (!b.is_constant())
      throw Error{"its divisor depends on the inputs, which a ReLU network cannot do"};
    if (b.bias == 0 && (is_of_integers || !a.is_constant())) throw Error{"it divides by zero"};
    return a.is_constant() ? a / b.bias : step.algebra().product(a, {1 / b.bias});
  });
}

Tensor run_neg(Step& step) {
  const Tensor& x = step.operand(0);
  return step.algebra().tabulate(x.shape, x.type, [&](std::size_t i) { return -1 * x.at(i); });
}

Tensor run_sum_or_mean(Step& step) {
  Tensor sum = step.operand(0);
  for (std::size_t i = 1; i < step.input_count(); ++i)
    sum = step.algebra().combined(sum, step.operand(i), std::plus());
  if (step.is("Sum")) return sum;
  return step.algebra().sums_of_runs(sum, sum.shape, 1, static_cast<double>(step.input_count()));
}

Tensor run_mat_mul(Step& step) {
  const Tensor& a = step.operand(0);
  return step.algebra().matrix_product(a, step.operand(1), 1);
}

Tensor run_gemm(Step& step) {
  Algebra& algebra = step.algebra();
  const auto matrix = [&](std::size_t index, std::string_view flag) {
    const Tensor& tensor = step.operand(index);
    if (tensor.rank() != 2)
      throw make_error("the shape ", shape_text(tensor.shape), " is not a matrix");
    return step.whole(flag, 0) != 0 ? algebra.transposed(tensor, {1, 0}) : tensor;
  };
  const Tensor a = matrix(0, "transA");
  Tensor product = algebra.matrix_product(a, matrix(1, "transB"), step.real("alpha", 1));
  if (!step.has_input(2)) return product;
  const double beta = step.real("beta", 1);
  return algebra.combined(product, algebra.stretched(step.operand(2), product.shape),
                          [&](const Affine& x, const Affine& y) { return x + beta * y; });
}

/// A tensor with a letter for each axis, as in Einsum's equation.
struct Lettered {
  Tensor tensor;
  std::string letters;

  /// Transposed into the given order, with a side of 1 for each letter that it lacks.
  [[nodiscard]] Tensor arranged(Algebra& algebra, const std::string& wanted) const {
    Shape order;
    Shape shape;
    for (const char letter : wanted) {
      const std::size_t axis = letters.find(letter);
      if (axis != std::string::npos) order.push_back(static_cast<std::int64_t>(axis));
      shape.push_back(axis != std::string::npos ? tensor.shape[axis] : 1);
    }
    return algebra.transposed(tensor, order).reshaped(shape);
  }
};

/// The letters that are kept become the stack of a matrix product, and the rest its inner side.
Tensor run_einsum(Step& step) {
  Algebra& algebra = step.algebra();
  std::string equation = step.text("equation", "");
  std::erase(equation, ' ');
  const std::size_t comma = equation.find(',');
  const std::size_t arrow = equation.find("->");
  if (step.input_count() != 2 || arrow == std::string::npos || comma > arrow ||
      equation.find('.') != std::string::npos)
    throw Error{"only equations like \"bi,ij->bj\" are read: two operands, an arrow and no dots"};
  const Lettered a = {step.operand(0), equation.substr(0, comma)};
  const Lettered b = {step.operand(1), equation.substr(comma + 1, arrow - comma - 1)};
  const std::string kept = equation.substr(arrow + 2);
  if (a.letters.size() != a.tensor.rank() || b.letters.size() != b.tensor.rank() ||
      kept.size() > a.letters.size() + b.letters.size())
    throw Error{"its equation does not fit its operands"};
  std::string all = kept;
  for (const char letter : a.letters + b.letters) {
    if (all.find(letter) == std::string::npos) all += letter;
  }
  const Tensor left = a.arranged(algebra, all);
  const Tensor right = b.arranged(algebra, all);
  const Shape whole = broadcast(left.shape, right.shape);
  const auto cut = static_cast<std::ptrdiff_t>(kept.size());
  const Shape summed(whole.begin() + cut, whole.end());
  const auto inner = static_cast<std::int64_t>(element_count(summed));
  const auto as_matrices = [&](const Tensor& tensor, std::int64_t rows, std::int64_t columns) {
    Shape full(tensor.shape.begin(), tensor.shape.begin() + cut);
    Shape matrices = full;
    full.insert(full.end(), summed.begin(), summed.end());
    matrices.insert(matrices.end(), {rows, columns});
    return algebra.stretched(tensor, full).reshaped(matrices);
  };
  const Tensor rows = as_matrices(left, 1, inner);
  return algebra.matrix_product(rows, as_matrices(right, inner, 1), 1)
      .reshaped({whole.begin(), whole.begin() + cut});
}

/// Before opset 7 a node trains unless it says otherwise.
void refuse_training(const Step& step, bool is_training) {
  if (is_training || (step.opset() < 7 && step.whole("is_test", 0) == 0))
    throw Error{"it is in training mode; export the model for inference, after eval()"};
}

Tensor run_batch_normalization(Step& step) {
  const auto& outputs = step.node().output();
  refuse_training(step, step.whole("training_mode", 0) != 0 ||
                            std::any_of(outputs.begin() + 1, outputs.end(),
                                        [](const std::string& name) { return !name.empty(); }));
  const Tensor& x = step.operand(0);
  if (x.rank() < 2) throw make_error("the shape ", shape_text(x.shape), " has no channels");
  const auto by_channel = [&](std::size_t index) {
    const Tensor& tensor = step.constant(index);
    if (tensor.shape != Shape{x.shape[1]})
      throw make_error("the shape ", shape_text(tensor.shape), " is not a number for each channel");
    return tensor.elements->biases();
  };
  const auto scale = by_channel(1);
  const auto shift = by_channel(2);
  const auto mean = by_channel(3);
  const auto variance = by_channel(4);
  const double epsilon = step.real("epsilon", 1e-5F);
  const AroundAxis channels(x.shape, 1);
  return step.algebra().tabulate(x.shape, x.type, [&](std::size_t i) {
    const std::size_t c = i / channels.after % channels.along;
    const Affine gain = {scale[c] / std::sqrt(variance[c] + epsilon)};
    return step.algebra().product(x.at(i) - Affine{mean[c]}, gain) + Affine{shift[c]};
  });
}

Tensor run_dropout(Step& step) {
  refuse_training(
      step, step.has_input(2) && std::ranges::count(step.constant(2).elements->biases(), 1) > 0);
  const Tensor& x = step.outline(0);
  if (step.node().output_size() > 1)
    step.give_next(step.beyond(x.shape, onnx::TensorProto::BOOL, "its mask is only for training"));
  return x;
}

}  // namespace

Operators arithmetic_operators() {
  return {{"Add", run_add},        {"BatchNormalization", run_batch_normalization},
          {"Div", run_div},        {"Dropout", run_dropout},
          {"Einsum", run_einsum},  {"Gemm", run_gemm},
          {"MatMul", run_mat_mul}, {"Mean", run_sum_or_mean},
          {"Mul", run_mul},        {"Neg", run_neg},
          {"Sub", run_sub},        {"Sum", run_sum_or_mean}};
}

}  // namespace neuralengine::detail::importing
