// A network in fixed point. Each value is a whole number that is not negative, with a scale and an
// offset that are known while building, so that no lattice gets finer from layer to layer.
#include <cmath>

#include "form.hpp"
#include "trained/color_head.hpp"

namespace neuralengine {
namespace {

using detail::Scaled;

/// scale * whole + offset
struct Fixed {
  Signal whole;
  double scale;
  double offset;
};

double power_of_two_above(double value) {
  return value > 0 ? std::ldexp(1.0, std::ilogb(value) + 1) : 1;
}

Fixed rounded(const Fixed& value, int bits) {
  const double divisor = power_of_two_above(std::ldexp(value.whole.range().max, -bits));
  if (divisor <= 1) return {detail::shared(value.whole), value.scale, value.offset};
  return {detail::shared(round_div(value.whole, divisor)), value.scale * divisor, value.offset};
}

/// With the finest whole weights that leave room, in float32, for the division that follows.
Fixed whole_sum(Sum sum, const std::vector<Fixed>& values) {
  constexpr double most_steps = detail::float_exact_steps / 8;
  double bias = sum.bias;
  double size = 0;
  for (const auto [source, coefficient] : sum.weights) {
    bias += coefficient * values[source].offset;
    size += std::abs(coefficient * values[source].scale) * values[source].whole.range().max;
  }
  const double unit = power_of_two_above((size + std::abs(bias)) / most_steps);
  std::vector<Scaled> parts;
  for (const auto [source, coefficient] : sum.weights) {
    const Fixed& value = values[source];
    if (value.whole.range().max > 0)
      parts.push_back({value.whole, std::round(coefficient * value.scale / unit)});
  }
  parts.push_back({std::round(bias / unit)});
  return {detail::combine(parts), unit, 0};
}

}  // namespace

std::vector<Signal> call_network(const Network& network, const std::vector<NetworkInput>& inputs,
                                 const FixedPoint& precision, const Where& where) {
  const detail::Site site(where);
  detail::check_inputs(network, inputs);
  if (precision.bits < 4 || precision.bits > 14 ||
      !detail::is_power_of_two(precision.output_step)) {
    detail::refuse(detail::concat("this asks for ", precision.bits,
                                  " bits, and outputs in steps of ", precision.output_step, "."),
                   "Ask for 4 to 14 bits, and a step that is a power of two.");
  }
  std::vector<Fixed> values;
  for (const auto& [value, scale, offset] : inputs) {
    const double least = value.range().min;
    const double step = value.is_constant() ? 1 : value.step();
    values.push_back(
        rounded({(value - least) / step, scale * step, offset + scale * least}, precision.bits));
  }
  for (std::size_t i = 0; i < network.neurons().size(); ++i) {
    Fixed sum = whole_sum(network.neurons()[i], values);
    values.push_back(rounded({relu(sum.whole), sum.scale, 0}, precision.bits));
  }
  std::vector<Signal> outputs;
  for (std::size_t i = 0; i < network.outputs().size(); ++i) {
    const Fixed sum = whole_sum(network.outputs()[i], values);
    const double divisor = precision.output_step / sum.scale;
    if (divisor <= 1) {
      outputs.push_back(sum.whole * sum.scale);
    } else {
      const double useful = std::min(divisor, detail::float_exact_steps / 2);  // By more, it is 0.
      outputs.push_back(round_div(detail::shared(sum.whole), useful) * precision.output_step);
    }
  }
  return outputs;
}

}  // namespace neuralengine
