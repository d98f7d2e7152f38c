// A schedule step by step, for back ends that compile it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "neuralengine/eval/depth_first.hpp"
#include "neuralengine/eval/schedule.hpp"

namespace neuralengine::detail {

/// The links of each step.
using LinksOfSteps = std::vector<std::span<const Link>>;

inline LinksOfSteps links_of_steps(const Schedule& schedule) {
  LinksOfSteps links_of;
  std::size_t first = 0;
  for (const Schedule::Step& step : schedule.steps) {
    links_of.push_back(std::span(schedule.links).subspan(first, step.link_count));
    first += step.link_count;
  }
  return links_of;
}

/// Each step soon after its sources, so that few values are alive at once.
inline std::vector<std::uint32_t> steps_by_use(const Schedule& schedule,
                                               const LinksOfSteps& links_of) {
  std::vector<std::uint32_t> outputs = schedule.outputs;
  std::ranges::sort(outputs);
  std::vector<std::uint32_t> order =
      depth_first(outputs, schedule.inputs, schedule.inputs + links_of.size(),
                  [&](std::uint32_t value) { return links_of[value - schedule.inputs]; });
  for (std::uint32_t& value : order) value -= schedule.inputs;
  return order;
}

}  // namespace neuralengine::detail
