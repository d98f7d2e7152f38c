// What a question about a game can depend on.
#pragma once

#include <span>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// An expression's place, as Network::sum_of numbers it.
inline std::size_t row_at(const Network& rules, std::size_t place) {
  return place < rules.inputs().size() ? place : place + rules.neurons().size();
}

/// For each input of the rules, whether it bears on any of these places: within a tick, or through
/// any number of ticks in which the first `states` outputs are fed back.
inline std::vector<bool> inputs_bearing_on(const Network& rules,
                                           std::span<const std::size_t> places,
                                           std::size_t states) {
  std::vector<bool> seen(rules.value_count() + rules.outputs().size());
  std::vector<std::size_t> rows;
  for (const std::size_t place : places) rows.push_back(row_at(rules, place));
  while (!rows.empty()) {
    const std::size_t row = rows.back();
    rows.pop_back();
    if (row >= seen.size() || seen[row]) continue;
    seen[row] = true;
    if (row < states) rows.push_back(rules.value_count() + row);
    if (row < rules.inputs().size()) continue;
    for (const Weight& weight : rules.sum_of(row).weights) rows.push_back(weight.source);
  }
  seen.resize(rules.inputs().size());
  return seen;
}

}  // namespace neuralengine::detail
