// portable::shade and portable::fill in SIMD. Highway includes this once for each instruction set.
#if HWY_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4) || (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64)

HWY_BEFORE_NAMESPACE();
namespace neuralengine::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Shades a block a batch at a time. A batch is a few runs, and a run is one vector of a row.
template <class Real>
class Shader {
 public:
  explicit Shader(const ShadeJob& job) : job_(job), program_(job.program) {}

  void run() {
    if (job_.layout == Layout::grid) {
      for (; next_.row + 8 <= job_.block.height; next_.row += 8) {
        for (int column = 0; column < job_.block.width; column += lanes) stack(column, next_.row);
      }
    }
    const int runs_across = (job_.block.width + lanes - 1) / lanes;
    int left = runs_across * (job_.block.height - next_.row);
    for (; left >= 8; left -= 8) batch<8>();
    if ((left & 4) != 0) batch<4>();
    if ((left & 2) != 0) batch<2>();
    if ((left & 1) != 0) batch<1>();
  }

 private:
  using Tag = hn::ScalableTag<Real>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag reals{};
  static constexpr int lanes = hn::MaxLanes(reals);
  static constexpr bool is_float = sizeof(Real) == 4;
  static_assert(8 * sizeof(Vector) <= sizeof(Planes) && lanes <= sample_padding);

  struct Run {
    int column;
    int row;
  };

  /// Eight runs, one below another: they share x, so its part of each sum is found once.
  HWY_INLINE void stack(int column, int top) {
    const Vector xs = load_samples(job_.across + column);
    Vector ys[8];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes
    NEURALENGINE_UNROLL
    for (int i = 0; i < 8; ++i) ys[i] = hn::Set(reals, job_.down[top + i]);
    Real* value = values();
    for (const Row& row : program_.rows) {
      const Plane<Real> plane = row.template plane<Real>();
      const Vector shared = hn::MulAdd(hn::Set(reals, plane.dx), xs, hn::Set(reals, plane.bias));
      Vector sums[8];  // NOLINT(modernize-avoid-c-arrays)
      NEURALENGINE_UNROLL
      for (int i = 0; i < 8; ++i) sums[i] = hn::MulAdd(hn::Set(reals, plane.dy), ys[i], shared);
      finish<8>(row, sums, value);
      value += 8 * lanes;
    }
    for (int i = 0; i < 8; ++i)
      store(value + (i - 8 * int{channels}) * lanes, 8 * lanes, {column, top + i});
  }

  /// The next runs in reading order.
  template <int Runs>
  HWY_INLINE void batch() {
    std::array<Run, Runs> runs;
    Vector across[Runs];  // NOLINT(modernize-avoid-c-arrays)
    Vector down[Runs];    // NOLINT(modernize-avoid-c-arrays)
    NEURALENGINE_UNROLL
    for (int i = 0; i < Runs; ++i) {
      runs[i] = next_;
      across[i] = load_samples(job_.across + next_.column);
      down[i] = job_.layout == Layout::points ? load_samples(job_.down + next_.column)
                                              : hn::Set(reals, job_.down[next_.row]);
      next_.column += lanes;
      if (next_.column >= job_.block.width) next_ = {0, next_.row + 1};
    }
    const bool transposed = job_.layout == Layout::transposed;
    Real* value = values();
    for (const Row& row : program_.rows) {
      const Plane<Real> plane = row.template plane<Real>();
      const Vector d_across = hn::Set(reals, transposed ? plane.dy : plane.dx);
      const Vector d_down = hn::Set(reals, transposed ? plane.dx : plane.dy);
      Vector sums[Runs];  // NOLINT(modernize-avoid-c-arrays)
      NEURALENGINE_UNROLL
      for (int i = 0; i < Runs; ++i) {
        sums[i] = hn::MulAdd(d_across, across[i],
                             hn::MulAdd(d_down, down[i], hn::Set(reals, plane.bias)));
      }
      finish<Runs>(row, sums, value);
      value += Runs * lanes;
    }
    const Real* const colour = value - channels * Runs * lanes;
    for (int i = 0; i < Runs; ++i) store(colour + i * lanes, Runs * lanes, runs[i]);
  }

  /// Adds a row's terms to its sums, and stores them clamped.
  template <int Runs>
  HWY_INLINE void finish(const Row& row, Vector* sums, Real* value) const {
    for (const Term& term : program_.terms_of(row)) {
      const Vector weight = hn::Set(reals, weight_of(term));
      const Real* const source = values() + std::size_t{term.source} * Runs * lanes;
      NEURALENGINE_UNROLL
      for (int i = 0; i < Runs; ++i) {
        sums[i] = hn::MulAdd(weight, hn::Load(reals, source + i * lanes), sums[i]);
      }
    }
    const Vector cap = hn::Set(reals, row.template plane<Real>().cap);
    NEURALENGINE_UNROLL
    for (int i = 0; i < Runs; ++i) {
      hn::Store(hn::Min(hn::Max(sums[i], hn::Zero(reals)), cap), reals, value + i * lanes);
    }
  }

  [[nodiscard]] HWY_INLINE Real* values() const { return static_cast<Real*>(job_.scratch); }

  static HWY_INLINE Real weight_of(const Term& term) {
    if constexpr (is_float) {
      return term.rounded_weight;
    } else {
      return term.weight;
    }
  }

  static HWY_INLINE Vector load_samples(const float* samples) {
    if constexpr (is_float) {
      return hn::LoadU(reals, samples);
    } else {
      return hn::PromoteTo(reals, hn::LoadU(hn::Rebind<float, Tag>(), samples));
    }
  }

  static HWY_INLINE auto bytes_of(const Real* channel) {
    const Vector raised = hn::Add(hn::Load(reals, channel), hn::Set(reals, Real{0.5}));
    if constexpr (is_float) {
      return hn::ConvertTo(hn::Rebind<std::int32_t, Tag>(), raised);
    } else {
      return hn::DemoteTo(hn::Rebind<std::int32_t, Tag>(), raised);
    }
  }

  HWY_INLINE void store(const Real* colour, std::ptrdiff_t channel_step, Run run) const {
    const hn::Rebind<std::int32_t, Tag> words;
    const hn::Repartition<std::uint8_t, decltype(words)> bytes;
    const auto opaque = hn::Set(words, static_cast<std::int32_t>(pack_pixel(0, 0, 0)));
    const auto pixels = hn::BitCast(
        bytes, hn::Or(hn::Or(bytes_of(colour), hn::ShiftLeft<8>(bytes_of(colour + channel_step))),
                      hn::Or(hn::ShiftLeft<16>(bytes_of(colour + 2 * channel_step)), opaque)));
    const PixelBlock& block = job_.block;
    std::uint8_t* const target =
        block.first + run.row * block.stride + std::ptrdiff_t{4} * run.column;
    if (run.column + lanes <= block.width) return hn::StoreU(pixels, bytes, target);
    std::array<std::uint8_t, std::size_t{4} * lanes> last;
    hn::StoreU(pixels, bytes, last.data());
    std::memcpy(target, last.data(), 4 * static_cast<std::size_t>(block.width - run.column));
  }

  const ShadeJob job_;  // Copies, which no store to a pixel can alias.
  const Program program_;
  Run next_ = {0, 0};
};

constexpr int leaf_pixels = 128 * hn::MaxLanes(hn::ScalableTag<float>());

inline void shade(const ShadeJob& job) {
  job.program.fits_float ? Shader<float>(job).run() : Shader<double>(job).run();
}

inline void fill(const PixelBlock& shared, std::uint32_t pixel) {
  const PixelBlock block = shared;
  const hn::ScalableTag<std::uint8_t> bytes;
  constexpr std::ptrdiff_t vector_bytes = hn::MaxLanes(bytes);
  const std::ptrdiff_t last = std::ptrdiff_t{4} * block.width - vector_bytes;
  if (last < 0) return portable::fill(block, pixel);
  const auto pixels = hn::BitCast(bytes, hn::Set(hn::ScalableTag<std::uint32_t>(), pixel));
  for (int row = 0; row < block.height; ++row) {
    std::uint8_t* const line = block.first + row * block.stride;
    for (std::ptrdiff_t at = 0; at < last; at += vector_bytes) hn::StoreU(pixels, bytes, line + at);
    hn::StoreU(pixels, bytes, line + last);  // It may overlap the one before.
  }
}

}  // namespace neuralengine::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
