// Runs a Schedule on a block of worlds, one to a SIMD lane.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "neuralengine/eval/pack.hpp"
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
    for (const auto& [bias, floor, cap, link_count] : schedule.steps) {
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
    least = clamped(least, -0x1p30F * step, 0x1p30F * step);  // A count of steps must fit 32 bits.
    most = clamped(most, -0x1p30F * step, 0x1p30F * step);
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

template <std::size_t Bytes>
struct PackSteps {
  template <class Real>
  NEURALENGINE_INLINE static void run(const SweepProgram<Real>& program, Real* slots) {
    using P = Pack<Real, Bytes>;
    constexpr auto packs = smaller<std::size_t>(8, block_worlds / P::lanes);
    for (Real* part = slots; part != slots + block_worlds; part += packs * P::lanes) {
      const auto* term = program.terms.data();
      for (const auto& step : program.steps) {
        std::array<P, packs> sums;
        NEURALENGINE_UNROLL
        for (std::size_t i = 0; i < packs; ++i) sums[i] = P::all(step.bias);
        for (const auto* const end = term + step.link_count; term != end; ++term) {
          const P weight = P::all(term->weight);
          const Real* const source = part + term->source * block_worlds;
          NEURALENGINE_UNROLL
          for (std::size_t i = 0; i < packs; ++i) {
            P product = weight * P::load(source + i * P::lanes);
            if constexpr (sizeof(Real) == 8) NEURALENGINE_UNFUSED(product.v);
            sums[i] = sums[i] + product;
          }
        }
        const P floor = P::all(step.floor);
        const P cap = P::all(step.cap);
        Real* const target = part + step.target * block_worlds;
        NEURALENGINE_UNROLL
        for (std::size_t i = 0; i < packs; ++i) {
          sums[i].at_least(floor).at_most(cap).store(target + i * P::lanes);
        }
      }
    }
  }
};

/// Compares bits and not numbers, so that NaN fails under -ffast-math too.
template <std::size_t Bytes>
NEURALENGINE_INLINE bool passes(const float* values, const QuickCheck& check) {
  using P = Pack<float, Bytes>;
  alignas(64) std::array<float, block_worlds> nearest;
  for (std::size_t i = 0; i < block_worlds; i += P::lanes) {
    const P within = P::load(values + i).at_least(P::all(check.least)).at_most(P::all(check.most));
    (check.step == 0 ? within : (within * P::all(check.per_step)).truncated() * P::all(check.step))
        .store(&nearest[i]);
  }
  std::uint32_t differences = check.is_hopeless ? 1 : 0;
  for (std::size_t i = 0; i < block_worlds; ++i) {
    const auto bits = std::bit_cast<std::uint32_t>(values[i]);
    differences |= (std::bit_cast<std::uint32_t>(nearest[i]) ^ bits) |
                   ((bits & 0x7FFF'FFFFU) + 0x0080'0000U) >> 31U;
  }
  return differences == 0;
}

template <class To, class From>
NEURALENGINE_INLINE void copy_block(const From* __restrict from, To* __restrict to) {
  for (std::size_t i = 0; i < block_worlds; ++i) to[i] = static_cast<To>(from[i]);
}

template <std::size_t Bytes, class Steps, class Real>
NEURALENGINE_INLINE void sweep_as(const SweepProgram<Real>& program, const SweepJob& job) {
  auto* const slots = static_cast<Real*>(job.scratch);
  bool passed = true;
  for (std::size_t i = 0; i < job.checks.size(); ++i) {
    const float* const column = job.columns + i * job.stride;
    for (std::size_t ahead = 0; ahead < block_worlds; ahead += 16)
      NEURALENGINE_PREFETCH(column + block_worlds + ahead);
    passed &= passes<Bytes>(column, job.checks[i]);
    copy_block(column, slots + i * block_worlds);
  }
  Steps::run(program, slots);
  for (std::size_t i = 0; i < program.outputs.size(); ++i) {
    copy_block(slots + program.outputs[i] * block_worlds, job.outputs + i * block_worlds);
    if (i < job.states) passed &= passes<Bytes>(job.outputs + i * block_worlds, job.checks[i]);
  }
  *job.stored = passed;
  for (std::size_t i = 0; passed && i < program.outputs.size(); ++i) {
    const std::size_t column = i < job.states ? i : i - job.states + job.checks.size();
    copy_block(job.outputs + i * block_worlds, job.columns + column * job.stride);
  }
}

template <std::size_t Bytes, class Steps = PackSteps<Bytes>>
NEURALENGINE_INLINE void sweep_in(const SweepJob& job) {
  job.in_float != nullptr ? sweep_as<Bytes, Steps>(*job.in_float, job)
                          : sweep_as<Bytes, Steps>(*job.in_double, job);
}

}  // namespace neuralengine::detail
