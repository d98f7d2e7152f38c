// Lets rules run in float32 where intervals cannot show that they fit it.
//
// A sum is exact while the absolute values of its parts add up to at most 2^24 steps. Where the
// intervals are too loose to show that, the loosest values are given a bound that does, and a tick
// in which one passes its bound is given up. So no result rests on what a file claims.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "jit/step_order.hpp"

namespace neuralengine::jit {

/// For each step, the most that its value may be, or `huge`. Nothing, if no such bounds would do.
inline std::optional<std::vector<double>> float_guards(const Network& rules,
                                                       const detail::Schedule& schedule,
                                                       const LinksOfSteps& links_of) {
  using detail::Link;
  constexpr double surely_needed = 256;  // steps: an interval so narrow is taken to be true
  std::vector<double> sizes;             // the most that each value is, either way
  std::vector<bool> is_loose(schedule.inputs);
  for (const Input& input : rules.inputs()) sizes.push_back(std::max(-input.min, input.max));
  const auto size_of = [&](const Link& link) { return std::abs(link.weight) * sizes[link.source]; };
  std::vector<double> guards(schedule.steps.size(), detail::huge);
  for (std::size_t i = 0; i < guards.size(); ++i) {
    const detail::Schedule::Step& step = schedule.steps[i];
    const double lattice =
        std::min({step.sum.step, step.cap < detail::huge ? detail::step_of(step.cap) : 1e20, 1e20});
    const double limit = detail::float_exact_steps * lattice;
    double room = limit - std::abs(step.bias);
    std::vector<Link> loose;
    for (const Link& link : links_of[i]) {
      if (is_loose[link.source]) {
        loose.push_back(link);
      } else {
        room -= size_of(link);
      }
    }
    if (room <= 0) return std::nullopt;
    // The room is shared out evenly, but for what the smaller parts do not need.
    std::ranges::sort(loose, std::greater(), size_of);
    for (; !loose.empty(); loose.pop_back()) {
      const auto [source, weight] = loose.back();
      const double share = room / static_cast<double>(loose.size()) / std::abs(weight);
      if (share < sizes[source])
        guards[source - schedule.inputs] = sizes[source] =
            std::exp2(std::floor(std::log2(share * 0.999)));
      room -= size_of(loose.back());
    }
    double high = step.bias;
    for (const auto [source, weight] : links_of[i])
      high += weight > 0 || source < schedule.inputs ? std::abs(weight) * sizes[source] : 0;
    sizes.push_back(std::max(std::min({high, step.sum.high, step.cap}), 0.0));
    is_loose.push_back(sizes.back() > surely_needed * lattice);
  }
  return guards;
}

}  // namespace neuralengine::jit
