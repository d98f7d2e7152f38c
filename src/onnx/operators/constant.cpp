// The operators that make constants, from nothing or from shapes, and casts.
#include <algorithm>

#include "../step.hpp"

namespace neuralengine::detail::importing {
namespace {

Tensor vector_of_wholes(Algebra& algebra, std::span<const std::int64_t> values) {
  return algebra.tabulate({std::ssize(values)}, onnx::TensorProto::INT64,
                          [&](std::size_t i) { return Affine{static_cast<double>(values[i])}; });
}

Tensor run_constant(Step& step) {
  if (const auto* value = step.attribute("value")) return step.reader().read(value->t());
  if (const auto* value = step.attribute("value_float"))
    return step.algebra().filled({}, onnx::TensorProto::FLOAT, value->f());
  if (const auto* value = step.attribute("value_int"))
    return vector_of_wholes(step.algebra(), Shape{value->i()}).reshaped({});
  if (step.attribute("value_floats") != nullptr) return step.reals("value_floats", 0);
  if (const auto* list = step.attribute("value_ints"))
    return vector_of_wholes(step.algebra(), Shape(list->ints().begin(), list->ints().end()));
  throw Error{"its value is sparse, or is not a number"};
}

Tensor run_constant_of_shape(Step& step) {
  const Shape shape = step.required_wholes(0);
  const auto* given = step.attribute("value");
  if (given == nullptr) return step.algebra().filled(shape, onnx::TensorProto::FLOAT, 0);
  const Tensor value = step.reader().read(given->t());
  if (value.obstacle || value.size() != 1) throw Error{"its value must be one number"};
  return step.algebra().filled(shape, value.type, value.bias_at(0));
}

Tensor run_shape(Step& step) {
  const Shape& shape = step.outline(0).shape;
  const std::int64_t rank = std::ssize(shape);
  const auto limit = [&](std::string_view name, std::int64_t otherwise) {
    const std::int64_t axis = step.whole(name, otherwise);
    return std::clamp<std::int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
  };
  const std::int64_t start = limit("start", 0);
  return vector_of_wholes(
      step.algebra(),
      Shape(shape.begin() + start, shape.begin() + std::max(start, limit("end", rank))));
}

Tensor run_size(Step& step) {
  return step.algebra().filled({}, onnx::TensorProto::INT64,
                               static_cast<double>(step.outline(0).size()));
}

Tensor run_range(Step& step) {
  const auto number = [&](std::size_t index) {
    return step.constant(index).reshaped({}).bias_at(0);
  };
  const double start = number(0);
  const double stride = number(2);
  const double count = std::ceil((number(1) - start) / stride);
  if (stride == 0 || !(count <= limits::weights)) throw Error{"it has no end, or is far too long"};
  return step.algebra().tabulate(
      {static_cast<std::int64_t>(std::max(count, 0.0))}, step.outline(0).type,
      [&](std::size_t i) { return Affine{start + static_cast<double>(i) * stride}; });
}

Tensor run_cast(Step& step) {
  const std::int64_t type =
      step.is("Cast") ? step.whole("to", 0) : std::int64_t{step.outline(1).type};
  if (type == step.outline(0).type) return step.outline(0);
  Tensor x = step.moved(0);
  const bool widens = is_real(type) || (type == onnx::TensorProto::INT64 && is_whole(x.type));
  if (!widens && !(x.is_constant() && is_whole(type)))
    throw make_error("a cast to ", type_name(type), " rounds, which a ReLU network cannot do");
  x.type = static_cast<Type>(type);
  if (!x.is_constant()) return x;
  return step.algebra().tabulate(x.shape, x.type, [&](std::size_t i) { return x.at(i); });
}

}  // namespace

Operators constant_operators() {
  return {{"Cast", run_cast},         {"CastLike", run_cast},
          {"Constant", run_constant}, {"ConstantOfShape", run_constant_of_shape},
          {"Range", run_range},       {"Shape", run_shape},
          {"Size", run_size}};
}

}  // namespace neuralengine::detail::importing
