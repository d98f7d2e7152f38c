// Decides, from the weights alone, how large a unit's sum may grow before float32 would show.
//
// On a lattice of step s, float32 is exact up to 2^24 s. A trained unit has no useful lattice; it
// may round as long as the error that reaches a channel stays well under one level.
#pragma once

#include <cmath>
#include <vector>

#include "neuralengine/eval/intervals.hpp"
#include "neuralengine/model/network.hpp"
#include "neuralengine/render/program.hpp"

namespace neuralengine::detail {

/// The power-of-two step of each value; 0 if it has none.
inline std::vector<double> lattice_steps(std::span<const Interval> inputs,
                                         const ClampNetwork& network) {
  std::vector<double> steps;
  steps.reserve(inputs.size() + network.units.size());
  for (const Interval& input : inputs) steps.push_back(input.step);
  for (const Unit& unit : network.units) {
    double step = smaller(step_of(unit.bias), step_of(unit.cap));
    for (const Link& link : network.links_of(unit)) {
      step = smaller(step, step_of(link.weight) * steps[link.source]);
    }
    steps.push_back(step);
  }
  return steps;
}

/// One for each unit.
inline std::vector<double> float_limits(std::span<const Interval> inputs,
                                        const ClampNetwork& network) {
  constexpr double levels_of_error = 1.0 / 8;
  const std::vector<double> steps = lattice_steps(inputs, network);
  // How much a channel moves with each value, squared: rounding errors add like noise.
  std::vector<double> squared_gains(steps.size());
  std::fill(squared_gains.end() - channels, squared_gains.end(), 1.0);
  std::vector<double> limits(network.units.size());
  for (std::size_t i = limits.size(); i-- > 0;) {
    const double squared_gain = clamped(squared_gains[network.inputs + i], 1e-12, huge);
    for (const Link& link : network.links_of(network.units[i])) {
      squared_gains[link.source] += link.weight * link.weight * squared_gain;
    }
    const double step = steps[network.inputs + i];
    const double unnoticed = step < finest_step ? levels_of_error / std::sqrt(squared_gain) : 0;
    limits[i] = float_exact_steps * clamped(step, unnoticed, 1e20);
  }
  return limits;
}

/// Whether plain intervals over the declared inputs already keep every unit within its limit.
inline bool fits_float_everywhere(std::span<const Interval> inputs, const ClampNetwork& network,
                                  const std::vector<double>& limits) {
  std::vector<Interval> intervals(inputs.begin(), inputs.end());
  for (std::size_t i = 0; i < limits.size(); ++i) {
    const Unit& unit = network.units[i];
    const auto [low, high, size] = sum_range(network, unit, intervals);
    if (size > limits[i]) return false;
    intervals.push_back({clamped(low, 0.0, unit.cap), clamped(high, 0.0, unit.cap), 0});
  }
  return true;
}

}  // namespace neuralengine::detail
