// The steps of a sweep at the target's full width. Highway includes this once for each instruction
// set. The checks and copies around them are the header's own, which GCC compiles badly for
// AVX-512.
#if HWY_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4) || (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64)

HWY_BEFORE_NAMESPACE();
namespace neuralengine::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_AVX3

struct WideSteps {
  template <class Real>
  HWY_NOINLINE static void run(const SweepProgram<Real>& program, Real* slots) {
    constexpr hn::ScalableTag<Real> reals;
    constexpr std::size_t lanes = hn::MaxLanes(reals);
    constexpr std::size_t vectors = block_worlds / lanes;
    const auto* term = program.terms.data();
    for (const auto& step : program.steps) {
      hn::Vec<hn::ScalableTag<Real>> sums[vectors];  // NOLINT(modernize-avoid-c-arrays)
      NEURALENGINE_UNROLL
      for (auto& sum : sums) sum = hn::Set(reals, step.bias);
      for (const auto* const end = term + step.link_count; term != end; ++term) {
        const auto weight = hn::Set(reals, term->weight);
        const Real* const source = slots + term->source * block_worlds;
        NEURALENGINE_UNROLL
        for (std::size_t i = 0; i < vectors; ++i) {
          if constexpr (sizeof(Real) == 4) {
            sums[i] = hn::MulAdd(weight, hn::Load(reals, source + i * lanes), sums[i]);
          } else {
            auto product = hn::Mul(weight, hn::Load(reals, source + i * lanes));
            NEURALENGINE_UNFUSED(product.raw);
            sums[i] = hn::Add(sums[i], product);
          }
        }
      }
      const auto floor = hn::Set(reals, step.floor);
      const auto cap = hn::Set(reals, step.cap);
      Real* const target = slots + step.target * block_worlds;
      NEURALENGINE_UNROLL
      for (std::size_t i = 0; i < vectors; ++i)
        hn::Store(hn::Min(cap, hn::Max(floor, sums[i])), reals, target + i * lanes);
    }
  }
};

#endif

}  // namespace neuralengine::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace neuralengine::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX3
NEURALENGINE_AVX2 inline void sweep(const SweepJob& job) { sweep_in<32, WideSteps>(job); }
#else
HWY_ATTR inline void sweep(const SweepJob& job) { sweep_in<HWY_MAX_BYTES>(job); }
#endif

}  // namespace neuralengine::detail::HWY_NAMESPACE

#endif
