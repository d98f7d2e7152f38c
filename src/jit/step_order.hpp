// The order in which compiled code works out a schedule's steps.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "neuralengine/eval/step_links.hpp"

namespace neuralengine::jit {

using detail::LinksOfSteps;

/// Depth first, so that few values are alive at once; and then each stretch of that level by level,
/// so that neighbours do not wait for one another.
inline std::vector<std::uint32_t> step_order(const detail::Schedule& schedule,
                                             const LinksOfSteps& links_of) {
  constexpr std::size_t stretch = 300;
  std::vector<std::uint32_t> order = detail::steps_by_use(schedule, links_of);
  std::vector<std::uint32_t> levels(schedule.inputs + links_of.size());  // 0 outside the stretch
  const auto level_of = [&](std::uint32_t step) -> std::uint32_t& {
    return levels[schedule.inputs + step];
  };
  for (std::size_t first = 0; first < order.size(); first += stretch) {
    const auto steps = std::span(order).subspan(first, std::min(stretch, order.size() - first));
    for (const std::uint32_t step : steps) {
      level_of(step) = 1;
      for (const detail::Link& link : links_of[step])
        level_of(step) = std::max(level_of(step), levels[link.source] + 1);
    }
    // Not std::stable_sort, of which Clang warns with libstdc++ 12.
    std::multimap<std::uint32_t, std::uint32_t> by_level;
    for (const std::uint32_t step : steps) by_level.emplace(level_of(step), step);
    std::ranges::transform(by_level, steps.begin(), [](const auto& entry) { return entry.second; });
    for (const std::uint32_t step : steps) level_of(step) = 0;
  }
  return order;
}

}  // namespace neuralengine::jit
