// A network laid out for speed, from its weights alone. Ticker, Worlds and the JIT all run it. Ask
// for derived<Schedule>(network), so that it is made once.
//
// Where intervals show that double holds every sum exactly, any equal formula gives the reference's
// result, so the network is first rewritten with fewer units. Otherwise every sum stays as written.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <queue>
#include <vector>

#include "neuralengine/eval/clamp_rewrite.hpp"
#include "neuralengine/eval/tight_intervals.hpp"

namespace neuralengine::detail {

struct Schedule {
  /// clamp(bias + its links, floor, cap)
  struct Step {
    double bias;
    double floor;
    double cap;
    std::uint32_t link_count;
    Interval sum;  // before it is clamped, and if nothing has rounded
  };

  std::uint32_t inputs = 0;
  std::vector<Step> steps;  // Values are numbered: the inputs, then these.
  std::vector<Link> links;  // of each step in turn
  std::vector<std::uint32_t> outputs;
  std::vector<Interval> output_intervals;
  bool is_exact = false;    // in double
  bool fits_float = false;  // exact in float32 too

  explicit Schedule(const Network& network) {
    ClampNetwork units = ClampNetwork::of(network);
    const Intervals plain = intervals_of(network.inputs(), units);
    std::vector<Interval> sums = plain.values;
    for (Interval& sum : std::span(sums).subspan(units.inputs)) sum.low = -huge;
    if (plain.is_on_lattice) {
      ClampNetwork shorter = ClampRewriter::rewrite(network, huge);
      std::vector<Interval> tight =
          TightIntervals::of_sums(shorter, std::span(sums).first(units.inputs));
      // The reference's own sums must not round either.
      std::vector<Interval> written = sums;
      for (std::size_t value = units.inputs; value < shorter.places.size(); ++value) {
        const std::uint32_t place = shorter.places[value];
        written[value].high = smaller(tight[place].high, shorter.units[place - units.inputs].cap);
      }
      const double steps_needed = most_steps(shorter, tight);
      is_exact = larger(steps_needed, most_steps(units, written)) <= double_exact_steps;
      fits_float = is_exact && steps_needed <= float_exact_steps;
      if (is_exact) std::tie(units, sums) = std::tuple(std::move(shorter), std::move(tight));
    }
    const std::vector<Interval>& known = is_exact ? sums : plain.values;
    output_intervals.assign(known.end() - units.outputs, known.end());
    lay_out(units, sums);
  }

 private:
  static constexpr double double_exact_steps = 0x1p52;

  /// Of the needed sums, the greatest total of absolute parts, counted in that sum's steps.
  static double most_steps(const ClampNetwork& network, std::vector<Interval> values) {
    constexpr double vast = 1e30;  // Bounds stop growing past here.
    const std::vector<bool> needed = network.needed_values();
    double most = 0;
    for (std::size_t value = network.inputs; value < values.size(); ++value) {
      const Unit& unit = network.units[value - network.inputs];
      const double size = sum_range(network, unit, values).size;
      Interval& sum = values[value];
      const double step = smaller(sum.step, unit.cap < huge ? step_of(unit.cap) : huge);
      if (needed[value]) most = larger(most, step > 0 && size < vast ? size / step : huge);
      sum = {0, clamped(sum.high, 0.0, unit.cap), step};
    }
    return most;
  }

  /// Steps of one shape run in one loop, with no branch on their length.
  static std::size_t shape_of(const ClampNetwork& network, std::size_t unit) {
    const std::size_t is_output = unit + network.outputs >= network.units.size() ? 2 : 0;
    return 4 * network.links_of(network.units[unit]).size() + is_output +
           (network.units[unit].cap < huge ? 1 : 0);
  }

  /// The needed units in an order that they can run in. The one with the longest way still to go
  /// comes next, with all others of its shape that are ready.
  static std::vector<std::uint32_t> order_of(const ClampNetwork& network) {
    const std::vector<bool> needed = network.needed_values();
    const auto count = static_cast<std::uint32_t>(network.units.size());
    std::vector<std::vector<std::uint32_t>> readers(count);
    std::vector<std::uint32_t> waiting(count);
    std::vector<std::uint32_t> heights(count);
    std::priority_queue<std::pair<std::uint32_t, std::uint32_t>> urgent;
    std::map<std::size_t, std::vector<std::uint32_t>> ready;
    const auto release = [&](std::uint32_t unit) {
      urgent.emplace(heights[unit], unit);
      ready[shape_of(network, unit)].push_back(unit);
    };
    for (std::uint32_t unit = count; unit-- > 0;) {
      if (!needed[network.inputs + unit]) continue;
      for (const Link& link : network.links_of(network.units[unit])) {
        if (link.source < network.inputs) continue;
        const std::uint32_t source = link.source - network.inputs;
        heights[source] = larger(heights[source], heights[unit] + 1);
        readers[source].push_back(unit);
        ++waiting[unit];
      }
      if (waiting[unit] == 0) release(unit);
    }
    std::vector<std::uint32_t> order;
    std::vector<bool> placed(count);
    while (!urgent.empty()) {
      const std::uint32_t next = urgent.top().second;
      urgent.pop();
      if (placed[next]) continue;
      for (const std::uint32_t unit : std::exchange(ready[shape_of(network, next)], {})) {
        order.push_back(unit);
        placed[unit] = true;
        for (const std::uint32_t reader : readers[unit]) {
          if (--waiting[reader] == 0) release(reader);
        }
      }
    }
    return order;
  }

  void lay_out(const ClampNetwork& network, std::span<const Interval> sums) {
    inputs = network.inputs;
    std::vector<std::uint32_t> moved_to(inputs + network.units.size());
    std::iota(moved_to.begin(), moved_to.end(), 0U);
    for (const std::uint32_t index : order_of(network)) {
      const Unit& unit = network.units[index];
      const auto first = std::ssize(links);
      for (const auto [source, weight] : network.links_of(unit))
        links.push_back({moved_to[source], weight});
      // The value that is ready last is added last.
      if (is_exact) std::ranges::sort(links.begin() + first, links.end(), {}, &Link::source);
      moved_to[inputs + index] = inputs + static_cast<std::uint32_t>(steps.size());
      const bool is_output = index + network.outputs >= network.units.size();
      // Never -0, so that no back end's sum is, however it is grouped.
      steps.push_back({unit.bias == 0 ? 0.0 : unit.bias, is_output ? -huge : 0, unit.cap,
                       static_cast<std::uint32_t>(std::ssize(links) - first),
                       sums[inputs + index]});
    }
    outputs.assign(moved_to.end() - network.outputs, moved_to.end());
  }
};

}  // namespace neuralengine::detail
