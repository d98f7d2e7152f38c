// The operators that give a tensor another shape, repeat it or join it to others.
#include <algorithm>
#include <numeric>

#include "../step.hpp"

namespace neuralengine::detail::importing {
namespace {

Tensor run_identity(Step& step) { return step.outline(0); }

Tensor run_flatten(Step& step) {
  const Tensor& x = step.moved(0);
  const std::int64_t axis = step.whole("axis", 1);
  const std::size_t cut = std::cmp_equal(axis, x.rank()) ? x.rank() : axis_within(axis, x.rank());
  const std::span sides(x.shape);
  return x.reshaped({static_cast<std::int64_t>(element_count(sides.first(cut))),
                     static_cast<std::int64_t>(element_count(sides.subspan(cut)))});
}

Tensor run_reshape(Step& step) {
  const Tensor& x = step.moved(0);
  Shape shape = step.required_wholes(1, "shape");
  for (std::size_t i = 0; i < std::min(shape.size(), x.rank()); ++i) {
    if (shape[i] == 0 && step.whole("allowzero", 0) == 0) shape[i] = x.shape[i];
  }
  if (const auto rest = std::ranges::find(shape, -1); rest != shape.end()) {
    *rest = 1;
    *rest = static_cast<std::int64_t>(x.size() / std::max<std::size_t>(element_count(shape), 1));
  }
  return x.reshaped(shape);
}

Tensor run_squeeze(Step& step) {
  const Tensor& x = step.moved(0);
  const Shape axes = step.wholes(1, "axes").value_or(Shape());
  const std::vector<bool> marked = marked_axes(axes, x.rank());
  Shape shape;
  for (std::size_t i = 0; i < x.rank(); ++i) {
    if (axes.empty() ? x.shape[i] != 1 : !marked[i]) shape.push_back(x.shape[i]);
  }
  return x.reshaped(shape);
}

Tensor run_unsqueeze(Step& step) {
  const Tensor& x = step.moved(0);
  const Shape axes = step.required_wholes(1, "axes");
  Shape shape;
  auto side = x.shape.begin();
  for (const bool is_new : marked_axes(axes, x.rank() + axes.size()))
    shape.push_back(is_new ? 1 : *side++);
  return x.reshaped(shape);
}

Tensor run_transpose(Step& step) {
  const Tensor& x = step.moved(0);
  Shape reversed(x.rank());
  std::iota(reversed.rbegin(), reversed.rend(), 0);
  return step.algebra().transposed(x, step.wholes(1, "perm").value_or(reversed));
}

Tensor run_concat(Step& step) {
  std::vector<Tensor> parts = {step.moved(0)};
  for (std::size_t i = 1; i < step.input_count(); ++i) parts.push_back(step.moved(i));
  return step.algebra().joined(parts, step.whole("axis", 1));
}

Tensor run_expand(Step& step) {
  const Tensor& x = step.moved(0);
  return step.algebra().stretched(x, broadcast(x.shape, step.required_wholes(1)));
}

/// Each side gets a side of 1 before it, which is stretched to the repeats.
Tensor run_tile(Step& step) {
  const Tensor& x = step.moved(0);
  const Shape repeats = step.required_wholes(1);
  if (repeats.size() != x.rank()) throw Error{"it must have a count for each axis"};
  Shape once;
  Shape repeated;
  Shape shape;
  for (std::size_t i = 0; i < x.rank(); ++i) {
    once.insert(once.end(), {1, x.shape[i]});
    repeated.insert(repeated.end(), {repeats[i], x.shape[i]});
    shape.push_back(static_cast<std::int64_t>(element_count(std::span(repeated).last(2))));
  }
  return step.algebra().stretched(x.reshaped(once), repeated).reshaped(shape);
}

}  // namespace

Operators layout_operators() {
  return {{"Concat", run_concat},     {"Expand", run_expand},       {"Flatten", run_flatten},
          {"Identity", run_identity}, {"Reshape", run_reshape},     {"Squeeze", run_squeeze},
          {"Tile", run_tile},         {"Transpose", run_transpose}, {"Unsqueeze", run_unsqueeze}};
}

}  // namespace neuralengine::detail::importing
