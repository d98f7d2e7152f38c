#include "step.hpp"

#include <algorithm>

namespace neuralengine::detail::importing {

bool Step::has_input(std::size_t index) const { return index < inputs_.size() && inputs_[index]; }

const Tensor& Step::outline(std::size_t index) const {
  if (!has_input(index)) throw Error{"it has too few inputs"};
  return *inputs_[index];
}

const Tensor& Step::moved(std::size_t index) {
  const Tensor& tensor = outline(index);
  algebra_.budget().spend(tensor.size() + tensor.elements->link_count());
  read_.push_back(tensor);
  return tensor;
}

const Tensor& Step::operand(std::size_t index) {
  const Tensor& tensor = moved(index);
  if (!tensor.is_constant() && !is_real(tensor.type)) {
    throw make_error("it computes with the inputs as ", type_name(tensor.type),
                     ", which rounds and wraps; cast them to FLOAT first");
  }
  return tensor;
}

const Tensor& Step::constant(std::size_t index) {
  const Tensor& tensor = moved(index);
  if (tensor.obstacle || !tensor.is_constant())
    throw make_error(quote(node_.input(static_cast<int>(index))), " must not depend on the inputs");
  return tensor;
}

std::optional<Shape> Step::wholes(std::size_t index, std::string_view attribute_name) {
  // "To the end" is written as the largest integer. This is as far, and leaves room to add.
  constexpr std::int64_t far = std::int64_t{1} << 40U;
  Shape list;
  if (has_input(index)) {
    const Tensor& tensor = constant(index);
    if (!is_whole(tensor.type)) throw make_error("it needs integers, not ", type_name(tensor.type));
    for (const double value : tensor.elements->biases())
      list.push_back(static_cast<std::int64_t>(std::clamp<double>(value, -far, far)));
  } else if (const auto* given = attribute(attribute_name)) {
    for (const std::int64_t value : given->ints()) list.push_back(std::clamp(value, -far, far));
  } else {
    return {};
  }
  return list;
}

Shape Step::required_wholes(std::size_t index, std::string_view attribute_name) {
  std::optional<Shape> list = wholes(index, attribute_name);
  if (!list) throw Error{"it has too few inputs"};
  return *std::move(list);
}

const onnx::AttributeProto* Step::attribute(std::string_view name) const {
  for (const onnx::AttributeProto& given : node_.attribute()) {
    if (given.name() == name) return &given;
  }
  return nullptr;
}

std::int64_t Step::whole(std::string_view name, std::int64_t otherwise) const {
  const auto* given = attribute(name);
  if (given != nullptr && given->has_f()) throw make_error("its ", name, " must be an integer");
  return given != nullptr ? given->i() : otherwise;
}

double Step::real(std::string_view name, double otherwise) const {
  const auto* given = attribute(name);
  if (given != nullptr && given->has_i()) throw make_error("its ", name, " must be a float");
  return given != nullptr ? given->f() : otherwise;
}

std::string Step::text(std::string_view name, std::string_view otherwise) const {
  const auto* given = attribute(name);
  return given != nullptr ? given->s() : std::string(otherwise);
}

Tensor Step::reals(std::string_view name, double otherwise) {
  const auto* given = attribute(name);
  if (given == nullptr) return algebra_.filled({1}, onnx::TensorProto::FLOAT, otherwise);
  return algebra_.tabulate({given->floats_size()}, onnx::TensorProto::FLOAT, [&](std::size_t i) {
    return Affine{given->floats(static_cast<int>(i))};
  });
}

Tensor Step::beyond(Shape shape, Type type, std::string_view reason, Obstacle details) {
  Tensor result = algebra_.filled(std::move(shape), type, 0);
  details.cause = make_error(place_, ": ", reason);
  result.obstacle = std::make_shared<Obstacle>(std::move(details));
  return result;
}

Tensor Step::ending(Shape shape, Type type, const Tensor& scores) {
  return beyond(std::move(shape), type, not_piecewise_linear,
                {.cause = {}, .ending = Ending{{scores}, {node_.op_type()}}});
}

std::vector<Tensor> Step::run(Operator work) && {
  try {
    Tensor first = work(*this);
    results_.insert(results_.begin(), std::move(first));
  } catch (const Error& error) {
    // Filler may have caused the error, and the obstacle comes first in the graph anyway.
    const auto obstacle = inherited_obstacle({}, place_, read_);
    throw obstacle ? obstacle->cause : error.within(place_);
  }
  if (const auto obstacle = inherited_obstacle(node_.op_type(), place_, read_)) {
    for (Tensor& result : results_) result.obstacle = obstacle;
  }
  return std::move(results_);
}

}  // namespace neuralengine::detail::importing
