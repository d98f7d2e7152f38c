// Decides, from the weights alone, how large a unit's sum may grow before float32 would show.
//
// On a lattice of step s, float32 is exact up to 2^24 s. A trained unit has no useful lattice; it
// may round as long as the error that reaches a channel stays well under one level.
#pragma once

#include <cmath>
#include <vector>

#include "neuralengine/eval/intervals.hpp"
#include "neuralengine/model/network.hpp"
#include "neuralengine/render/kernel.hpp"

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
inline std::vector<double> float_limits(const ClampNetwork& network,
                                        std::span<const double> steps) {
  constexpr double levels_of_error = 1.0 / 8;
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

/// Whether a tile of this size may be drawn in float32. So may its children then: each number in
/// their programs, and in their bounds, is a sum of pieces of the parts that are added up here.
inline bool fits_float(const Program<double>& program, double width, double height,
                       const double* limits) {
  const Term<double>* term = program.terms.data();
  for (const Row<double>& row : program.rows) {
    double size = std::abs(row.bias) + std::abs(row.dx) * width + std::abs(row.dy) * height;
    for (const Term<double>* const end = term + row.term_count; term != end; ++term)
      size += std::abs(term->weight) * program.rows[term->source].cap;
    if (size > limits[row.origin()]) return false;
  }
  return program.rows.size() < most_labelled<float>;
}

template <class Real>
Row<Real> rounded(const Row<double>& row) {
  const double cap = sizeof(Real) == sizeof(float) ? smaller(row.cap, 1e38) : row.cap;
  return {static_cast<Real>(row.bias),
          static_cast<Real>(row.dx),
          static_cast<Real>(row.dy),
          static_cast<Real>(cap),
          row.term_count,
          row.tags};
}

}  // namespace neuralengine::detail
