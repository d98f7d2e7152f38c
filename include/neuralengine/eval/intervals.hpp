// What plain interval arithmetic says of a network, given that its inputs are as declared.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "neuralengine/check/interval.hpp"
#include "neuralengine/eval/clamp_rewrite.hpp"

namespace neuralengine::detail {

struct Intervals {
  std::vector<Interval> values;  // The outputs are not clamped.
  bool is_on_lattice = true;     // Every needed sum has a step.
};

inline Interval interval_of(const Input& input) {
  // Float32 rounds the multiples of a step such as 0.1 off any lattice worth having.
  const bool on_lattice = input.step > 0 && step_of(input.step) >= finest_step;
  return {input.min, input.max, on_lattice ? step_of(input.step) : 0};
}

inline SumRange sum_range(const ClampNetwork& network, const Unit& unit,
                          std::span<const Interval> values) {
  SumRange sum = {unit.bias, unit.bias, std::abs(unit.bias)};
  for (const auto [source, weight] : network.links_of(unit))
    sum.add(weight * values[source].low, weight * values[source].high);
  return sum;
}

inline Intervals intervals_of(std::span<const Input> inputs, const ClampNetwork& network) {
  constexpr double vast = 1e30;  // Bounds stop growing here, far past what is exact.
  const std::vector<bool> needed = network.needed_values();
  Intervals found;
  for (const Input& input : inputs) found.values.push_back(interval_of(input));
  for (const Unit& unit : network.units) {
    const auto [low, high, size] = sum_range(network, unit, found.values);
    double step = smaller(step_of(unit.bias), step_of(unit.cap < huge ? unit.cap : 0));
    for (const auto [source, weight] : network.links_of(unit))
      step = smaller(step, step_of(weight) * found.values[source].step);
    if (step < finest_step) step = 0;
    if (needed[found.values.size()] && step == 0) found.is_on_lattice = false;
    const bool is_output = found.values.size() + network.outputs >= needed.size();
    const double floor = is_output ? -vast : 0;
    const double cap = smaller(unit.cap, vast);
    found.values.push_back(
        {clamped(low, floor, cap), clamped(high, floor, cap), smaller(step, vast)});
  }
  return found;
}

/// Whether a value in the interval, rounded to float32, is a multiple of the input's step.
inline bool stays_on_lattice(const Interval& interval, const Input& input) {
  return input.step == 0 || (input.step == step_of(input.step) && interval.step >= input.step);
}

}  // namespace neuralengine::detail
