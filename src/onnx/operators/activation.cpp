// The operators that bend a signal, and so make neurons.
#include <algorithm>

#include "../step.hpp"

namespace neuralengine::detail::importing {
namespace {

template <class Function>
Tensor each_element(Step& step, const Function& function) {
  const Tensor& x = step.operand(0);
  return step.algebra().tabulate(x.shape, x.type, [&](std::size_t i) { return function(x.at(i)); });
}

/// A neuron for every element of a signal, so that neurons keep the model's own numbering.
Tensor run_relu(Step& step) {
  const bool is_constant = step.outline(0).is_constant();
  return each_element(step, [&](const Affine& x) {
    return is_constant ? step.algebra().relu(x) : step.algebra().neuron(x);
  });
}

Tensor run_leaky_relu(Step& step) {
  const double slope = step.is("Abs") ? -1 : step.real("alpha", 0.01F);
  return each_element(step, [&](const Affine& x) { return step.algebra().leaky_relu(x, slope); });
}

Tensor run_p_relu(Step& step) {
  const Tensor& x = step.operand(0);
  const Tensor& slopes = step.constant(1);
  if (step.opset() < 7 && x.rank() > 2 && slopes.size() > 1)
    throw Error{"it has a slope for each channel, as before opset 7"};
  return step.algebra().combined(x, slopes, [&](const Affine& one, const Affine& slope) {
    return step.algebra().leaky_relu(one, slope.bias);
  });
}

Tensor elementwise_maximum(Algebra& algebra, const Tensor& a, const Tensor& b) {
  return algebra.combined(a, b, std::bind_front(&Algebra::maximum, &algebra));
}

Tensor elementwise_minimum(Algebra& algebra, const Tensor& a, const Tensor& b) {
  return algebra.combined(a, b, std::bind_front(&Algebra::minimum, &algebra));
}

Tensor run_max_or_min(Step& step) {
  const auto choose = step.is("Max") ? elementwise_maximum : elementwise_minimum;
  Tensor result = step.operand(0);
  for (std::size_t i = 1; i < step.input_count(); ++i)
    result = choose(step.algebra(), result, step.operand(i));
  return result;
}

/// The upper bound comes last, since ONNX has it win where the bounds cross.
Tensor run_clip(Step& step) {
  Algebra& algebra = step.algebra();
  Tensor x = step.operand(0);
  const auto bound = [&](std::size_t index, std::string_view name, double none) {
    return step.has_input(index)
               ? step.operand(index)
               : algebra.filled({}, onnx::TensorProto::DOUBLE, step.real(name, none));
  };
  x = elementwise_maximum(algebra, x, bound(1, "min", -HUGE_VAL));
  return elementwise_minimum(algebra, x, bound(2, "max", HUGE_VAL));
}

Tensor run_hard_sigmoid(Step& step) {
  const double slope = step.real("alpha", 0.2F);
  const Affine middle = {step.real("beta", 0.5)};
  return each_element(step, [&](const Affine& x) {
    return step.algebra().minimum(step.algebra().relu(slope * x + middle), {1});
  });
}

Tensor run_shrink(Step& step) {
  const Affine width = {step.real("lambd", 0.5)};
  if (width.bias < 0 || step.real("bias", 0) != width.bias)
    throw Error{"it jumps unless its bias is its lambd, and a ReLU network cannot jump"};
  return each_element(step, [&](const Affine& x) {
    const Affine above = step.algebra().relu(x - width);
    return above - step.algebra().relu(-1 * x - width);
  });
}

/// The k for which a = k * b, if there is one.
std::optional<double> ratio_of(const Affine& a, const Affine& b) {
  if (b.is_constant()) return {};
  const double ratio = a.is_constant() ? 0 : a.links[0].weight / b.links[0].weight;
  const auto agree = [&](double x, double y) {
    return std::abs(x - ratio * y) <= 1e-9 * std::abs(ratio * y);
  };
  const auto links_agree = [&](Link x, Link y) {
    return x.source == y.source && agree(x.weight, y.weight);
  };
  if (!agree(a.bias, b.bias)) return {};
  if (ratio != 0 && !std::ranges::equal(a.links, b.links, links_agree)) return {};
  return ratio;
}

/// Where(m > 0, p, q) is continuous only if p - q = k m, and then it is the larger or the smaller.
Affine choice_by_margin(Algebra& algebra, const Affine& margin, const Affine& p, const Affine& q) {
  if (margin.is_constant() && margin.bias != 0) return margin.bias > 0 ? p : q;
  const std::optional<double> ratio = ratio_of(p - q, margin);
  if (!ratio) throw Error{"it jumps where its condition changes, which a ReLU network cannot do"};
  return *ratio >= 0 ? algebra.maximum(p, q) : algebra.minimum(p, q);
}

Tensor run_where(Step& step) {
  Algebra& algebra = step.algebra();
  const auto& obstacle = step.outline(0).obstacle;
  const bool has_margin = obstacle && obstacle->margin;
  const Tensor& test = has_margin ? *obstacle->margin : step.constant(0);
  const Shape shape =
      broadcast(test.shape, broadcast(step.outline(1).shape, step.outline(2).shape));
  const Tensor condition = algebra.stretched(test, shape);
  const Tensor p = algebra.stretched(step.operand(1), shape);
  const Tensor q = algebra.stretched(step.operand(2), shape);
  return algebra.tabulate(shape, p.type, [&](std::size_t i) {
    if (!has_margin) return condition.bias_at(i) != 0 ? p.at(i) : q.at(i);
    algebra.budget().spend(condition.links_at(i).size());
    return choice_by_margin(algebra, condition.at(i), p.at(i), q.at(i));
  });
}

}  // namespace

Operators activation_operators() {
  return {{"Abs", run_leaky_relu},       {"Clip", run_clip},      {"HardSigmoid", run_hard_sigmoid},
          {"LeakyRelu", run_leaky_relu}, {"Max", run_max_or_min}, {"Min", run_max_or_min},
          {"PRelu", run_p_relu},         {"Relu", run_relu},      {"Shrink", run_shrink},
          {"Where", run_where}};
}

}  // namespace neuralengine::detail::importing
