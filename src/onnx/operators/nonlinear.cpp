// The operators that no ReLU network computes. On constants they are worked out; on signals they
// give an obstacle, which is refused only if an output needs its values.
#include "../step.hpp"

namespace neuralengine::detail::importing {
namespace {

using Unary = double (*)(double);
using Binary = double (*)(double, double);
using Test = bool (*)(double, double);

Tensor worked_out(Step& step, Unary function) {
  const Tensor& x = step.operand(0);
  if (!x.is_constant()) return step.beyond(x.shape, x.type, not_piecewise_linear);
  return step.algebra().tabulate(x.shape, x.type,
                                 [&](std::size_t i) { return Affine{function(x.bias_at(i))}; });
}

Tensor worked_out(Step& step, Binary function) {
  const Tensor& a = step.operand(0);
  const Tensor& b = step.operand(1);
  if (!a.is_constant() || !b.is_constant())
    return step.beyond(broadcast(a.shape, b.shape), a.type, not_piecewise_linear);
  return step.algebra().combined(
      a, b, [&](const Affine& x, const Affine& y) { return Affine{function(x.bias, y.bias)}; });
}

Tensor run_mod(Step& step) {
  const Binary like_dividend = [](double a, double b) { return std::fmod(a, b); };
  const Binary like_divisor = [](double a, double b) { return std::fmod(std::fmod(a, b) + b, b); };
  return worked_out(step, step.whole("fmod", 0) != 0 ? like_dividend : like_divisor);
}

/// `direction` is 1 if the test holds where a - b is above 0, -1 if below, and 0 for neither.
Tensor compared(Step& step, Test test, double direction = 0) {
  Tensor a = step.operand(0);
  const Tensor& b = step.operand(1);
  if (a.is_constant() && b.is_constant()) {
    a.type = onnx::TensorProto::BOOL;
    return step.algebra().combined(a, b, [&](const Affine& x, const Affine& y) {
      return Affine{test(x.bias, y.bias) ? 1.0 : 0.0};
    });
  }
  Obstacle details;
  if (direction != 0)
    details.margin = step.algebra().combined(
        a, b, [&](const Affine& x, const Affine& y) { return direction * (x - y); });
  return step.beyond(broadcast(a.shape, b.shape), onnx::TensorProto::BOOL,
                     "a comparison of the inputs jumps, which a ReLU network cannot do", details);
}

Tensor run_not(Step& step) {
  const Tensor& x = step.outline(0);
  if (!x.obstacle || !x.obstacle->margin)
    return worked_out(step, [](double a) { return a == 0 ? 1.0 : 0.0; });
  const Tensor& margin = *x.obstacle->margin;
  Obstacle opposite = *x.obstacle;
  opposite.margin = step.algebra().tabulate(margin.shape, margin.type,
                                            [&](std::size_t i) { return -1 * margin.at(i); });
  return {x.shape, x.type, x.elements, std::make_shared<Obstacle>(std::move(opposite))};
}

Tensor run_ending(Step& step) {
  const Tensor& x = step.operand(0);
  return step.ending(x.shape, x.type, x);
}

/// Of a constant, it is a learned gate and no ending.
Tensor squashed(Step& step, Unary function) {
  return step.outline(0).is_constant() ? worked_out(step, function) : run_ending(step);
}

Tensor run_obstacle(Step& step) {
  const Tensor& x = step.operand(0);
  return step.beyond(x.shape, x.type, not_piecewise_linear);
}

}  // namespace

Operators nonlinear_operators() {
  return {
      {"And",
       [](Step& s) { return compared(s, [](double a, double b) { return a != 0 && b != 0; }); }},
      {"Or",
       [](Step& s) { return compared(s, [](double a, double b) { return a != 0 || b != 0; }); }},
      {"Equal", [](Step& s) { return compared(s, [](double a, double b) { return a == b; }); }},
      {"Greater", [](Step& s) { return compared(s, [](double a, double b) { return a > b; }, 1); }},
      {"GreaterOrEqual",
       [](Step& s) { return compared(s, [](double a, double b) { return a >= b; }, 1); }},
      {"Less", [](Step& s) { return compared(s, [](double a, double b) { return a < b; }, -1); }},
      {"LessOrEqual",
       [](Step& s) { return compared(s, [](double a, double b) { return a <= b; }, -1); }},
      {"Not", run_not},
      {"Ceil", [](Step& s) { return worked_out(s, [](double a) { return std::ceil(a); }); }},
      {"Floor", [](Step& s) { return worked_out(s, [](double a) { return std::floor(a); }); }},
      {"Round", [](Step& s) { return worked_out(s, [](double a) { return std::nearbyint(a); }); }},
      {"Exp", [](Step& s) { return worked_out(s, [](double a) { return std::exp(a); }); }},
      {"Log", [](Step& s) { return worked_out(s, [](double a) { return std::log(a); }); }},
      {"Sqrt", [](Step& s) { return worked_out(s, [](double a) { return std::sqrt(a); }); }},
      {"Reciprocal", [](Step& s) { return worked_out(s, [](double a) { return 1 / a; }); }},
      {"Pow",
       [](Step& s) { return worked_out(s, [](double a, double b) { return std::pow(a, b); }); }},
      {"Mod", run_mod},
      {"Sigmoid",
       [](Step& s) { return squashed(s, [](double a) { return 1 / (1 + std::exp(-a)); }); }},
      {"Tanh", [](Step& s) { return squashed(s, [](double a) { return std::tanh(a); }); }},
      {"Softmax", run_ending},
      {"LogSoftmax", run_ending},
      {"Hardmax", run_ending},
      {"Celu", run_obstacle},
      {"Elu", run_obstacle},
      {"Erf", run_obstacle},
      {"Gelu", run_obstacle},
      {"HardSwish", run_obstacle},
      {"LayerNormalization", run_obstacle},
      {"Mish", run_obstacle},
      {"Selu", run_obstacle},
      {"Softplus", run_obstacle},
      {"Softsign", run_obstacle},
      {"ai.onnx.ml.Binarizer", run_obstacle},
      {"ai.onnx.ml.Normalizer", run_obstacle}};
}

}  // namespace neuralengine::detail::importing
