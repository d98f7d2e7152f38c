#include "tensor.hpp"

#include <algorithm>
#include <limits>

namespace neuralengine::detail::importing {
namespace {

using Proto = onnx::TensorProto;

template <class Whole>
double truncated(double value, Type type) {
  using Limits = std::numeric_limits<Whole>;
  value = std::trunc(value);
  if (!(value >= static_cast<double>(Limits::min()) && value <= static_cast<double>(Limits::max())))
    throw make_error(value, " does not fit ", type_name(type));
  return value;
}

Affine merged(const Affine& a, const Affine& b, double sign) {
  Affine sum = {a.bias + sign * b.bias};
  sum.links.reserve(a.links.size() + b.links.size());
  auto next = a.links.begin();
  for (Link link : b.links) {
    while (next != a.links.end() && next->source < link.source) sum.links.push_back(*next++);
    link.weight *= sign;
    if (next != a.links.end() && next->source == link.source) link.weight += next++->weight;
    if (link.weight != 0) sum.links.push_back(link);
  }
  sum.links.insert(sum.links.end(), next, a.links.end());
  return sum;
}

}  // namespace

std::string type_name(std::int64_t type) {
  const bool known = type >= 0 && type <= Proto::DataType_MAX;
  return known ? Proto::DataType_Name(static_cast<Type>(type)) : concat("type ", type);
}

bool is_real(std::int64_t type) { return type == Proto::FLOAT || type == Proto::DOUBLE; }

bool is_whole(std::int64_t type) {
  constexpr std::array whole_types = {Proto::BOOL,  Proto::UINT8, Proto::INT8,
                                      Proto::INT16, Proto::INT32, Proto::INT64};
  return std::ranges::count(whole_types, type) > 0;
}

double stored_as(Type type, double value) {
  switch (type) {
    case Proto::FLOAT:
      return std::abs(value) > FLT_MAX ? value * HUGE_VAL : static_cast<float>(value);
    case Proto::BOOL:
      return value != 0 ? 1 : 0;
    case Proto::UINT8:
      return truncated<std::uint8_t>(value, type);
    case Proto::INT8:
      return truncated<std::int8_t>(value, type);
    case Proto::INT16:
      return truncated<std::int16_t>(value, type);
    case Proto::INT32:
      return truncated<std::int32_t>(value, type);
    case Proto::INT64:
      return truncated<std::int64_t>(value, type);
    default:
      return value;
  }
}

Affine operator+(const Affine& a, const Affine& b) { return merged(a, b, 1); }
Affine operator-(const Affine& a, const Affine& b) { return merged(a, b, -1); }

Affine operator*(double factor, Affine a) {
  a.bias *= factor;
  for (Link& link : a.links) link.weight *= factor;
  std::erase_if(a.links, [](Link link) { return link.weight == 0; });
  return a;
}

Affine operator/(const Affine& a, double divisor) {
  Affine quotient = 1 / divisor * a;
  quotient.bias = a.bias / divisor;  // Exact, where integers divide evenly.
  return quotient;
}

Elements::Elements(Budget& budget, std::size_t count) : budget_(budget), count_(count) {
  budget.hold(overhead + count);
  biases_.reserve(count);
}

void Elements::add(const Affine& element) {
  if (!element.is_constant() &&
      !(is_finite(element.bias) &&
        std::ranges::all_of(element.links, [](Link link) { return is_finite(link.weight); })))
    throw Error{"it gives a weight that is not finite"};
  budget_.hold(element.links.size());
  links_.insert(links_.end(), element.links.begin(), element.links.end());
  biases_.push_back(element.bias);
  if (links_.empty()) return;
  starts_.resize(count_ + 1);
  starts_[biases_.size()] = static_cast<std::uint32_t>(links_.size());
}

Tensor Tensor::reshaped(Shape new_shape) const {
  if (element_count(new_shape) != size())
    throw make_error("the shape ", shape_text(shape), " cannot become ", shape_text(new_shape));
  return {std::move(new_shape), type, elements, obstacle};
}

}  // namespace neuralengine::detail::importing
