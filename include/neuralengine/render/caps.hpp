// Finds for each unit of a picture the lowest cap that changes no colour, given that the inputs are
// as declared.
//
// The edge of a rectangle is a ramp, R(16 x - 639), but its reader R(1 - edge - ...) is 0 from
// where the ramp reaches 1. Capped there, the edge is a step, and all the columns beyond it are
// seen to be alike. Low caps also keep the sums small enough for float32.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "neuralengine/eval/intervals.hpp"

namespace neuralengine::detail {

/// `steps` has the lattice of each value. Returns the inputs, and then 0..cap for each unit.
inline std::vector<Interval> lowest_caps(std::span<const Interval> inputs,
                                         const ClampNetwork& network,
                                         std::span<const double> steps) {
  std::vector<Interval> values(inputs.begin(), inputs.end());
  const auto cap_for = [&](std::size_t value, double high) {
    const double step = steps[value];
    const double raised = step < finest_step ? high * (1 + 1e-6) : std::ceil(high / step) * step;
    return clamped(raised, 0.0, network.units[value - network.inputs].cap);
  };
  for (const Unit& unit : network.units)
    values.push_back({0, cap_for(values.size(), sum_range(network, unit, values).high), 0});

  const std::vector<bool> needed = network.needed_values();
  std::vector<double> enough(values.size());  // Past this, it makes no difference to any reader.
  std::fill(enough.end() - network.outputs, enough.end(), huge);
  for (std::size_t value = values.size(); value-- > network.inputs;) {
    if (!needed[value]) continue;
    const Unit& unit = network.units[value - network.inputs];
    const SumRange sum = sum_range(network, unit, values);
    // A cap is one more place where a row bends, and so stays in a tile. So it has
    // to make the row a step, or save much.
    const double lowered = cap_for(value, enough[value]);
    const bool pays = lowered <= steps[value] || 16 * lowered < values[value].high;
    const double cap = pays ? smaller(lowered, values[value].high) : values[value].high;
    const bool is_exact = steps[value] >= finest_step && sum.size < 0x1p50 * steps[value];
    const double reader_cap = cap < values[value].high ? cap : unit.cap;
    for (const auto [source, weight] : network.links_of(unit)) {
      const double to_settle = weight < 0 ? sum.high / -weight : (reader_cap - sum.low) / weight;
      enough[source] = larger(enough[source], is_exact ? to_settle : huge);
    }
    values[value].high = cap;
  }
  return values;
}

}  // namespace neuralengine::detail
