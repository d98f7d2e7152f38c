// What a kernel needs to run a Schedule on a block of worlds, one to a SIMD lane.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "neuralengine/eval/schedule.hpp"

namespace neuralengine::detail {

inline constexpr std::size_t block_worlds = 64;

/// A Schedule whose values live in slots that are used again, so that a block stays in the cache.
template <class Real>
struct SweepProgram {
  struct Step {
    Real bias, floor, cap;
    std::uint32_t link_count;
    std::uint32_t target;
  };
  struct Term {
    Real weight;
    std::uint32_t source;
  };

  std::vector<Step> steps;
  std::vector<Term> terms;
  std::vector<std::uint32_t> outputs;  // Their slots. The inputs have the first ones.
  std::uint32_t slot_count = 0;

  explicit SweepProgram(const Network& network) : SweepProgram(*derived<Schedule>(network)) {}
  explicit SweepProgram(const Schedule& schedule) : slot_count(schedule.inputs) {
    std::vector<std::uint32_t> reads_left(schedule.inputs + schedule.steps.size());
    for (const Link& link : schedule.links) ++reads_left[link.source];
    std::vector<std::uint32_t> slots(schedule.inputs);
    std::iota(slots.begin(), slots.end(), 0U);
    std::vector<std::uint32_t> spare;
    const Link* link = schedule.links.data();
    constexpr Real limit = (std::numeric_limits<Real>::max)();
    for (const auto& [bias, floor, cap, link_count, sum] : schedule.steps) {
      for (std::uint32_t i = 0; i < link_count; ++i, ++link) {
        terms.push_back({static_cast<Real>(link->weight), slots[link->source]});
        if (--reads_left[link->source] == 0 && link->source >= schedule.inputs)
          spare.push_back(slots[link->source]);
      }
      if (spare.empty()) spare.push_back(slot_count++);
      slots.push_back(spare.back());
      spare.pop_back();
      steps.push_back({static_cast<Real>(bias), floor < 0 ? -limit : 0,
                       cap < huge ? static_cast<Real>(cap) : limit, link_count, slots.back()});
    }
    for (const std::uint32_t value : schedule.outputs) outputs.push_back(slots[value]);
  }
};

/// A test that is quick in SIMD, and that passes only allowed values. What it rejects may still be
/// allowed, and is looked at again one value at a time.
struct QuickCheck {
  explicit QuickCheck(const Input& input) : least(input.min), most(input.max) {
    if (input.step == 0) return;
    is_hopeless = input.step != step_of(input.step) || input.step < finest_step ||
                  input.step > 1 / finest_step;
    if (is_hopeless) return;
    step = static_cast<float>(input.step);
    per_step = 1 / step;
    // The ends are moved in to the lattice. A count of steps must fit 32 bits.
    least = std::ceil(clamped(least, -0x1p30F * step, 0x1p30F * step) * per_step) * step;
    most = std::floor(clamped(most, -0x1p30F * step, 0x1p30F * step) * per_step) * step;
    least = std::bit_cast<float>(canonical_bits(least));
    most = std::bit_cast<float>(canonical_bits(most));
    is_hopeless = least > input.max || most < input.min;
  }

  float least;
  float most;
  float step = 0;
  float per_step = 0;
  bool is_hopeless = false;
};

struct SweepJob {
  const SweepProgram<float>* in_float;  // One of these two is null.
  const SweepProgram<double>* in_double;
  std::span<const QuickCheck> checks;  // of the inputs: the states, then the controls
  std::size_t states;
  float* columns;      // The block's first world, in the first column: inputs, then readouts.
  std::size_t stride;  // from a column to the next
  void* scratch;       // a block of doubles for each slot, on a cache line
  float* outputs;      // out: a block for each output
  bool* stored;        // out: whether all values passed, so that the columns were updated
};

}  // namespace neuralengine::detail
