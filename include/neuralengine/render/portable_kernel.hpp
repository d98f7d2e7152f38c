// The renderer's inner loops for vectors of any width, with no intrinsics.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "neuralengine/eval/pack.hpp"
#include "neuralengine/render/kernel.hpp"

namespace neuralengine::detail::portable {

inline constexpr Lanes child_bits = [] {
  Lanes bits{};
  for (unsigned child = 0; child < tile_children; ++child) bits[child] = 1U << child;
  return bits;
}();

template <std::size_t Bytes>
class Bounder {
 public:
  NEURALENGINE_INLINE static void run(const BoundJob& shared) {
    const BoundJob job = shared;  // Copies, which no store below can alias.
    const Program program = job.program;
    for (std::size_t r = 0; r < program.rows.size(); ++r) {
      const Row& row = program.rows[r];
      P bits = P::all(0);
      for (std::size_t first = 0; first < tile_children; first += 2 * P::lanes) {
        Sum left = {P::all(row.dx), P::all(row.dy), P::all(row.bias), P::all(row.bias)};
        Sum right = left;
        for (const Term& term : program.terms_of(row)) {
          add(left, job.planes[term.source], term.weight, first);
          add(right, job.planes[term.source], term.weight, first + P::lanes);
        }
        bits = bits + activate(job, left, row.cap, r, first) +
               activate(job, right, row.cap, r, first + P::lanes);
      }
      const auto verdict = static_cast<std::int64_t>(bits.total());
      job.verdicts[r] = {static_cast<std::uint16_t>(verdict),
                         static_cast<std::uint16_t>(verdict >> tile_children)};
    }
  }

 private:
  using P = Pack<double, Bytes>;

  struct Sum {
    P dx, dy, low, high;
  };

  NEURALENGINE_INLINE static void add(Sum& sum, const Planes& source, double weight,
                                      std::size_t first) {
    const std::array<const Lanes*, 2> ends = {&source.low, &source.high};
    const std::size_t flip = weight < 0 ? 1 : 0;  // The sign is too irregular for a branch.
    const P w = P::all(weight);
    sum = {sum.dx + w * P::load(&source.dx[first]), sum.dy + w * P::load(&source.dy[first]),
           sum.low + w * P::load(&(*ends[flip])[first]),
           sum.high + w * P::load(&(*ends[1 - flip])[first])};
  }

  // A row that is never clamped keeps its plane, so that later rows can cancel it. Any other
  // becomes a plain interval. Returns the verdict's bits as numbers.
  NEURALENGINE_INLINE static P activate(const BoundJob& job, const Sum& sum, double cap,
                                        std::size_t r, std::size_t first) {
    const ChildBoxes& box = job.boxes;
    const P zero = P::all(0);
    const P centre =
        sum.dx * P::load(&box.centre_x[first]) + sum.dy * P::load(&box.centre_y[first]);
    const P spread = sum.dx.magnitude() * P::load(&box.half_width[first]) +
                     sum.dy.magnitude() * P::load(&box.half_height[first]);
    const P low = sum.low + (centre - spread);
    const P high = sum.high + (centre + spread);
    const P least = low.at_least(zero).at_most(P::all(cap));
    const P most = high.at_least(zero).at_most(P::all(cap));
    const P free =
        least.if_equal(low, most, P::all(-1)).if_equal(high.at_least(zero), P::all(1), zero);
    Planes& planes = job.planes[r];
    free.if_equal(zero, zero, sum.dx).store(&planes.dx[first]);
    free.if_equal(zero, zero, sum.dy).store(&planes.dy[first]);
    free.if_equal(zero, least, sum.low).store(&planes.low[first]);
    free.if_equal(zero, most, sum.high).store(&planes.high[first]);
    most.store(&job.highest[r][first]);
    const P bit = P::load(&child_bits[first]);
    return least.if_equal(most, bit, zero) + free * bit * P::all(1U << tile_children);
  }
};

/// Shades a block a batch at a time. A batch is a few runs, and a run is one vector of a row.
template <class Real, std::size_t Bytes>
class Shader {
 public:
  NEURALENGINE_INLINE explicit Shader(const ShadeJob& job) : job_(job), program_(job.program) {}

  NEURALENGINE_INLINE void run() {
    int left = (job_.block.width + lanes - 1) / lanes * job_.block.height;
    for (; left >= 8; left -= 8) batch<8>();
    for (; left >= 3; left -= 3) batch<3>();
    for (; left >= 1; left -= 1) batch<1>();
  }

 private:
  using P = Pack<Real, Bytes>;
  static constexpr int lanes = P::lanes;
  static_assert(8 * sizeof(P) <= sizeof(Planes) && lanes <= sample_padding);

  struct Run {
    int column;
    int row;
  };

  template <std::size_t Runs>
  NEURALENGINE_INLINE void batch() {
    std::array<Run, Runs> runs;
    std::array<P, Runs> xs;
    std::array<P, Runs> ys;
    for (std::size_t i = 0; i < Runs; ++i) {
      runs[i] = next_;
      const P across = P::converted(job_.across + next_.column);
      const P down = job_.layout == Layout::points ? P::converted(job_.down + next_.column)
                                                   : P::all(job_.down[next_.row]);
      xs[i] = job_.layout == Layout::transposed ? down : across;
      ys[i] = job_.layout == Layout::transposed ? across : down;
      next_.column += lanes;
      if (next_.column >= job_.block.width) next_ = {0, next_.row + 1};
    }
    auto* const values = static_cast<Real*>(job_.scratch);
    Real* value = values;
    for (const Row& row : program_.rows) {
      const Plane<Real> plane = row.plane<Real>();
      std::array<P, Runs> sums;
      NEURALENGINE_UNROLL
      for (std::size_t i = 0; i < Runs; ++i)
        sums[i] = P::all(plane.bias) + P::all(plane.dx) * xs[i] + P::all(plane.dy) * ys[i];
      for (const Term& term : program_.terms_of(row)) {
        const P weight =
            P::all(sizeof(Real) == 4 ? term.rounded_weight : static_cast<Real>(term.weight));
        const Real* const source = values + term.source * Runs * lanes;
        NEURALENGINE_UNROLL
        for (std::size_t i = 0; i < Runs; ++i)
          sums[i] = sums[i] + weight * P::load(source + i * lanes);
      }
      NEURALENGINE_UNROLL
      for (std::size_t i = 0; i < Runs; ++i, value += lanes)
        sums[i].at_least(P::all(0)).at_most(P::all(plane.cap)).store(value);
    }
    store(value - channels * Runs * lanes, runs);
  }

  NEURALENGINE_INLINE static std::uint32_t byte_of(Real value) {
    const Real raised = value + Real{0.5};  // never negative, so the cast rounds down
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(raised));
  }

  template <std::size_t Runs>
  NEURALENGINE_INLINE void store(const Real* colour, const std::array<Run, Runs>& runs) const {
    constexpr std::size_t count = Runs * lanes;
    std::array<std::uint32_t, count> pixels;
    for (std::size_t i = 0; i < count; ++i) {
      pixels[i] = pack_pixel(byte_of(colour[i]), byte_of(colour[i + count]),
                             byte_of(colour[i + 2 * count]));
    }
    const PixelBlock& block = job_.block;
    for (std::size_t i = 0; i < Runs; ++i) {
      std::uint8_t* const target =
          block.first + runs[i].row * block.stride + std::ptrdiff_t{4} * runs[i].column;
      const int left = block.width - runs[i].column;
      if (left >= lanes) {
        std::memcpy(target, &pixels[i * lanes], std::size_t{4} * lanes);
      } else {
        std::memcpy(target, &pixels[i * lanes], 4 * static_cast<std::size_t>(left));
      }
    }
  }

  const ShadeJob job_;  // Copies, which no store to a pixel can alias.
  const Program program_;
  Run next_ = {0, 0};
};

template <std::size_t Bytes>
NEURALENGINE_INLINE void shade(const ShadeJob& job) {
  job.program.fits_float ? Shader<float, Bytes>(job).run() : Shader<double, Bytes>(job).run();
}

NEURALENGINE_INLINE void fill(const PixelBlock& shared, std::uint32_t pixel) {
  const PixelBlock block = shared;
  std::array<std::uint32_t, 8> run{};
  run.fill(pixel);
  const std::size_t bytes = 4 * static_cast<std::size_t>(block.width);
  for (int row = 0; row < block.height; ++row) {
    std::uint8_t* const line = block.first + row * block.stride;
    std::size_t at = 0;
    for (; at + sizeof run <= bytes; at += sizeof run) std::memcpy(line + at, &run, sizeof run);
    for (; at < bytes; at += 4) std::memcpy(line + at, &pixel, 4);
  }
}

}  // namespace neuralengine::detail::portable
