// Runs one tick of a block of worlds, and checks what goes in and what comes out.

template <class Real>
NEURALENGINE_INLINE void run_steps(const SweepProgram<Real>& program, Real* slots) {
  using P = Pack<Real>;
  constexpr auto packs = smaller<std::size_t>(8, block_worlds / P::lanes);
  for (Real* part = slots; part != slots + block_worlds; part += packs * P::lanes) {
    const auto* term = program.terms.data();
    for (const auto step : program.steps) {
      std::array<P, packs> sums;
      NEURALENGINE_UNROLL
      for (std::size_t i = 0; i < packs; ++i) sums[i] = P::all(step.bias);
      for (const auto* const end = term + step.link_count; term != end; ++term) {
        const P weight = P::all(term->weight);
        const Real* const source = part + term->source * block_worlds;
        NEURALENGINE_UNROLL
        for (std::size_t i = 0; i < packs; ++i) {
          const P value = P::load(source + i * P::lanes);
          // In float32 nothing rounds.
          sums[i] = sizeof(Real) == sizeof(float) ? sums[i].plus(weight, value)
                                                  : sums[i].plus_in_turn(weight, value);
        }
      }
      const P floor = P::all(step.floor);
      const P cap = P::all(step.cap);
      Real* const target = part + step.target * block_worlds;
      NEURALENGINE_UNROLL
      for (std::size_t i = 0; i < packs; ++i)
        sums[i].at_least(floor).at_most(cap).store(target + i * P::lanes);
    }
  }
}

/// Compares bits and not numbers, so that NaN fails under -ffast-math too.
NEURALENGINE_INLINE bool passes(const float* values, const QuickCheck& check) {
  using P = Pack<float>;
  using Bits = Pack<std::int32_t>;
  const Bits none = Bits::all(0);
  const Bits exponent = Bits::all(0x7F80'0000);
  Bits faults = none;
  for (std::size_t i = 0; i < block_worlds; i += P::lanes) {
    P nearest = P::load(values + i).at_least(P::all(check.least)).at_most(P::all(check.most));
    if (check.step != 0) {
      nearest =
          (nearest * P::all(check.per_step)).as<std::int32_t>().as<float>() * P::all(check.step);
    }
    const Bits bits = Bits::load(values + i);
    faults = faults | (Bits::load(&nearest) ^ bits) | ((bits | exponent) == bits).or_zero(exponent);
  }
  return !check.is_hopeless && (faults == none).bits() == (1U << Bits::lanes) - 1;
}

template <class To, class From>
NEURALENGINE_INLINE void copy_block(const From* __restrict from, To* __restrict to) {
  for (std::size_t i = 0; i < block_worlds; ++i) to[i] = static_cast<To>(from[i]);
}

template <class Real>
NEURALENGINE_INLINE void sweep_as(const SweepProgram<Real>& program, const SweepJob& job) {
  auto* const slots = static_cast<Real*>(job.scratch);
  bool passed = true;
  for (std::size_t i = 0; i < job.checks.size(); ++i) {
    const float* const column = job.columns + i * job.stride;
    for (std::size_t ahead = 0; ahead < block_worlds; ahead += 16)
      NEURALENGINE_PREFETCH(column + block_worlds + ahead);
    passed &= passes(column, job.checks[i]);
    copy_block(column, slots + i * block_worlds);
  }
  run_steps(program, slots);
  for (std::size_t i = 0; i < program.outputs.size(); ++i) {
    copy_block(slots + program.outputs[i] * block_worlds, job.outputs + i * block_worlds);
    if (i < job.states) passed &= passes(job.outputs + i * block_worlds, job.checks[i]);
  }
  *job.stored = passed;
  for (std::size_t i = 0; passed && i < program.outputs.size(); ++i) {
    const std::size_t column = i < job.states ? i : i - job.states + job.checks.size();
    copy_block(job.outputs + i * block_worlds, job.columns + column * job.stride);
  }
}

inline void sweep(const SweepJob& job) {
  job.in_float != nullptr ? sweep_as(*job.in_float, job) : sweep_as(*job.in_double, job);
}
