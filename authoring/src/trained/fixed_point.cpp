// A network in fixed point. Each value is a whole number that is not negative, with a scale and an
// offset that are known while building, so that no lattice gets finer from layer to layer.
//
// Intervals grow with every layer, and scales taken from them would leave no bits for the values
// that occur. So each neuron's scale comes from sample inputs, and it saturates above them. The
// same samples, taken through the same roundings, measure the error.
#include <algorithm>
#include <cmath>
#include <random>

#include "form.hpp"
#include "trained/color_head.hpp"

namespace neuralengine {
namespace {

using detail::concat;
using Samples = std::vector<double>;

constexpr std::size_t sample_count = 2'048;

struct Fixed {
  Signal whole;
  double scale;
  double offset;
  Samples wholes;  // what `whole` is
  Samples truths;  // what scale * whole + offset should be
};

double power_of_two_above(double value) {
  return value > 0 ? std::ldexp(1.0, std::ilogb(value) + 1) : 1;
}

void divide(Fixed& value, double divisor) {
  if (divisor <= 1) return;
  value.whole = round_div(detail::shared(value.whole), divisor);
  value.scale *= divisor;
  for (double& whole : value.wholes) whole = std::floor(whole / divisor + 0.5);
}

Fixed cut_to(Fixed value, int bits) {
  divide(value, power_of_two_above(std::ldexp(value.whole.range().max, -bits)));
  value.whole = detail::shared(value.whole);
  return value;
}

/// A quarter of the samples are corners of the inputs' box, where neurons are largest.
Fixed from_input(const NetworkInput& input, std::mt19937_64& random) {
  const Range range = input.value.range();
  const double step = input.value.is_constant() ? 1 : input.value.step();
  const auto steps = static_cast<std::uint64_t>(range.width() / step);
  Fixed value = {(input.value - range.min) / step,
                 input.scale * step,
                 input.offset + input.scale * range.min,
                 {},
                 {}};
  for (std::size_t i = 0; i < sample_count; ++i) {
    value.wholes.push_back(
        static_cast<double>(i % 4 == 0 ? random() % 2 * steps : random() % (steps + 1)));
    value.truths.push_back(value.scale * value.wholes.back() + value.offset);
  }
  return value;
}

/// With the finest whole weights that leave room, in float32, for the division that follows.
Fixed whole_sum(Sum sum, const std::vector<Fixed>& values) {
  constexpr double most_steps = detail::float_exact_steps / 4;
  double bias = sum.bias;
  double size = 0;
  for (const auto [source, coefficient] : sum.weights) {
    bias += coefficient * values[source].offset;
    size += std::abs(coefficient * values[source].scale) * values[source].whole.range().max;
  }
  const double unit = power_of_two_above((size + std::abs(bias)) / most_steps);
  std::vector<detail::Scaled> parts = {{std::round(bias / unit)}};
  Samples wholes(sample_count, std::round(bias / unit));
  Samples truths(sample_count, sum.bias);
  for (const auto [source, coefficient] : sum.weights) {
    const Fixed& value = values[source];
    const double weight =
        value.whole.range().max > 0 ? std::round(coefficient * value.scale / unit) : 0;
    parts.push_back({value.whole, weight});
    for (std::size_t i = 0; i < sample_count; ++i) {
      wholes[i] += weight * value.wholes[i];
      truths[i] += coefficient * value.truths[i];
    }
  }
  return {detail::combine(parts), unit, 0, wholes, truths};
}

Fixed activated(Fixed sum) {
  constexpr double margin = 1.25;
  for (Samples* samples : {&sum.wholes, &sum.truths}) {
    for (double& sample : *samples) sample = std::max(sample, 0.0);
  }
  // One that no sample turns on may still be on in a small region.
  const double seen = std::max(std::ranges::max(sum.wholes), sum.whole.range().max / 64);
  sum.whole = minimum(relu(sum.whole), std::max(std::ceil(margin * seen), 0.0));
  return sum;
}

void check_error(const Fixed& output, const std::string& name, const FixedPoint& precision) {
  double worst = 0;
  for (std::size_t i = 0; i < sample_count; ++i)
    worst = std::max(worst, std::abs(output.scale * output.wholes[i] - output.truths[i]));
  const auto [least, most] = std::ranges::minmax(output.truths);
  if (worst <= precision.tolerance * (most - least) + precision.output_step) return;
  detail::refuse(concat("in fixed point the output ", detail::quote(name), " is off by up to ",
                        static_cast<float>(worst), ", where it spans ", static_cast<float>(least),
                        "..", static_cast<float>(most), "."),
                 "Use more .bits, narrower inputs or a smaller network, or raise .tolerance.");
}

}  // namespace

std::vector<Signal> call_network(const Network& network, const std::vector<NetworkInput>& inputs,
                                 const FixedPoint& precision, const Where& where) {
  const detail::Site site(where);
  detail::check_inputs(network, inputs);
  if (precision.bits < 4 || precision.bits > 10 ||
      !detail::is_power_of_two(precision.output_step) ||
      precision.output_step < detail::finest_step) {
    detail::refuse(concat("this asks for ", precision.bits, " .bits, and an .output_step of ",
                          precision.output_step, "."),
                   "Ask for 4 to 10 bits, and a step that is a power of two, from 1/65536.");
  }
  std::mt19937_64 random(1);
  std::vector<Fixed> values;
  values.reserve(network.value_count());
  for (const NetworkInput& input : inputs)
    values.push_back(cut_to(from_input(input, random), precision.bits));
  for (std::size_t i = 0; i < network.neurons().size(); ++i)
    values.push_back(cut_to(activated(whole_sum(network.neurons()[i], values)), precision.bits));
  std::vector<Signal> outputs;
  for (std::size_t i = 0; i < network.outputs().size(); ++i) {
    Fixed sum = whole_sum(network.outputs()[i], values);
    divide(sum, std::min(precision.output_step / sum.scale,
                         detail::float_exact_steps / 2));  // By more, it is 0.
    check_error(sum, network.output_names()[i], precision);
    outputs.push_back(sum.whole * std::max(sum.scale, precision.output_step));
  }
  return outputs;
}

}  // namespace neuralengine
