// The operators that work along axes: sums, means and extremes, and the endings that choose.
#include <algorithm>

#include "../step.hpp"

namespace neuralengine::detail::importing {
namespace {

struct Reduction {
  Tensor runs;         ///< The operand, transposed so that each result has a run of elements.
  std::size_t length;  ///< Of a run.
  Shape shape;         ///< Of the result.
};

Reduction reduction_along(Step& step, const Shape& axes) {
  const Tensor& x = step.operand(0);
  const bool takes_all = axes.empty() && step.whole("noop_with_empty_axes", 0) == 0;
  const std::vector<bool> marked =
      takes_all ? std::vector(x.rank(), true) : marked_axes(axes, x.rank());
  Shape order;
  Shape reduced;
  Shape shape;
  std::size_t length = 1;
  for (std::size_t axis = 0; axis < x.rank(); ++axis) {
    (marked[axis] ? reduced : order).push_back(static_cast<std::int64_t>(axis));
    if (marked[axis]) length *= static_cast<std::size_t>(x.shape[axis]);
    if (!marked[axis] || step.whole("keepdims", 1) != 0)
      shape.push_back(marked[axis] ? 1 : x.shape[axis]);
  }
  if (length == 0) throw Error{"it works along an empty axis"};
  order.insert(order.end(), reduced.begin(), reduced.end());
  return {step.algebra().transposed(x, order), length, shape};
}

Reduction reduction_of(Step& step) {
  return reduction_along(step, step.wholes(1, "axes").value_or(Shape()));
}

Tensor run_reduce_sum(Step& step) {
  const Reduction all = reduction_of(step);
  return step.algebra().sums_of_runs(all.runs, all.shape, all.length, 1);
}

Tensor run_reduce_mean(Step& step) {
  const Reduction all = reduction_of(step);
  return step.algebra().sums_of_runs(all.runs, all.shape, all.length,
                                     static_cast<double>(all.length));
}

Tensor run_reduce_l1(Step& step) {
  Algebra& algebra = step.algebra();
  const Reduction all = reduction_of(step);
  const Tensor sizes = algebra.tabulate(all.runs.shape, all.runs.type, [&](std::size_t i) {
    return algebra.leaky_relu(all.runs.at(i), -1);
  });
  return algebra.sums_of_runs(sizes, all.shape, all.length, 1);
}

/// Combines halves, so that the depth and the length of the sums grow only with the logarithm.
template <class Combine>
Affine folded_run(const Tensor& tensor, std::size_t first, std::size_t length,
                  const Combine& combine) {
  if (length == 1) return tensor.at(first);
  const Affine left = folded_run(tensor, first, length / 2, combine);
  return combine(left, folded_run(tensor, first + length / 2, length - length / 2, combine));
}

template <Affine (Algebra::*Combine)(const Affine&, const Affine&)>
Tensor run_reduce_by(Step& step) {
  const Reduction all = reduction_of(step);
  return step.algebra().tabulate(all.shape, all.runs.type, [&](std::size_t i) {
    return folded_run(all.runs, i * all.length, all.length,
                      std::bind_front(Combine, &step.algebra()));
  });
}

/// Of constants, it is how a model normalises its weights.
Tensor run_reduce_l2(Step& step) {
  const Reduction all = reduction_of(step);
  if (!all.runs.is_constant()) return step.beyond(all.shape, all.runs.type, not_piecewise_linear);
  return step.algebra().tabulate(all.shape, all.runs.type, [&](std::size_t i) {
    double squares = 0;
    for (const double value : all.runs.elements->biases().subspan(i * all.length, all.length))
      squares += value * value;
    return Affine{std::sqrt(squares)};
  });
}

Tensor run_cum_sum(Step& step) {
  const Tensor& x = step.operand(0);
  const Shape axes = step.required_wholes(1);
  if (axes.size() != 1) throw Error{"it must have one axis"};
  const AroundAxis around(x.shape, axis_within(axes[0], x.rank()));
  const bool is_reversed = step.whole("reverse", 0) != 0;
  const std::size_t own = step.whole("exclusive", 0) != 0 ? 0 : 1;
  return step.algebra().tabulate(x.shape, x.type, [&](std::size_t i) {
    const std::size_t place = i / around.after % around.along;
    const std::size_t count = own + (is_reversed ? around.along - 1 - place : place);
    const std::size_t first = is_reversed ? around.along - count : 0;
    return step.algebra().sum_of(x, i - place * around.after + first * around.after, count,
                                 around.after);
  });
}

Tensor run_arg_extreme(Step& step) {
  return step.ending(reduction_along(step, {step.whole("axis", 0)}).shape, onnx::TensorProto::INT64,
                     step.outline(0));
}

Tensor run_reduce_log_sum_exp(Step& step) {
  return step.ending(reduction_of(step).shape, step.outline(0).type, step.outline(0));
}

}  // namespace

Operators reduction_operators() {
  return {{"ArgMax", run_arg_extreme},
          {"ArgMin", run_arg_extreme},
          {"CumSum", run_cum_sum},
          {"ReduceL1", run_reduce_l1},
          {"ReduceL2", run_reduce_l2},
          {"ReduceLogSumExp", run_reduce_log_sum_exp},
          {"ReduceMax", run_reduce_by<&Algebra::maximum>},
          {"ReduceMean", run_reduce_mean},
          {"ReduceMin", run_reduce_by<&Algebra::minimum>},
          {"ReduceProd", run_reduce_by<&Algebra::product>},
          {"ReduceSum", run_reduce_sum}};
}

}  // namespace neuralengine::detail::importing
