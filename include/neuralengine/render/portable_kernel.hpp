// The kernel of the header-only runtime: no intrinsics, and no choice at run time.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "neuralengine/render/kernel.hpp"
#include "neuralengine/render/pack.hpp"

namespace neuralengine {
namespace detail::portable {

inline Planes sum_planes(const BoundJob& job, const Row& row) {
  Planes sum;
  sum.dx.fill(row.dx);
  sum.dy.fill(row.dy);
  sum.low.fill(row.bias);
  sum.high.fill(row.bias);
  for (const Term& term : job.program.terms_of(row)) {
    const Planes& source = job.planes[term.source];
    const double weight = term.weight;
    const Lanes& least = weight > 0 ? source.low : source.high;
    const Lanes& most = weight > 0 ? source.high : source.low;
    for (unsigned i = 0; i < tile_children; ++i) {
      sum.dx[i] += weight * source.dx[i];
      sum.dy[i] += weight * source.dy[i];
      sum.low[i] += weight * least[i];
      sum.high[i] += weight * most[i];
    }
  }
  return sum;
}

// A row that is never clamped keeps its plane, so that later rows can cancel it.
// Any other becomes a plain interval.
inline void bound(const BoundJob& job) {
  const ChildBoxes& box = job.boxes;
  for (std::size_t r = 0; r < job.program.rows.size(); ++r) {
    const Row& row = job.program.rows[r];
    const Planes sum = sum_planes(job, row);
    Planes& planes = job.planes[r];
    unsigned constant = 0;
    unsigned linear = 0;
    for (unsigned i = 0; i < tile_children; ++i) {
      const double centre = sum.dx[i] * box.centre_x[i] + sum.dy[i] * box.centre_y[i];
      const double spread =
          std::abs(sum.dx[i]) * box.half_width[i] + std::abs(sum.dy[i]) * box.half_height[i];
      const double low = sum.low[i] + (centre - spread);
      const double high = sum.high[i] + (centre + spread);
      const double least = clamped(low, 0.0, row.cap);
      const double most = clamped(high, 0.0, row.cap);
      const bool free = low >= 0 && high <= row.cap;
      planes.dx[i] = free ? sum.dx[i] : 0;
      planes.dy[i] = free ? sum.dy[i] : 0;
      planes.low[i] = free ? sum.low[i] : least;
      planes.high[i] = free ? sum.high[i] : most;
      job.highest[r][i] = most;
      constant |= (least == most ? 1U : 0U) << i;
      linear |= (free ? 1U : 0U) << i;
    }
    job.verdicts[r] = {static_cast<std::uint16_t>(constant), static_cast<std::uint16_t>(linear)};
  }
}

inline constexpr std::size_t run_length = 16;
inline constexpr std::size_t batch_length = 4 * run_length;

template <class Real>
using Batch = std::array<Real, batch_length>;

// Written out by folds, so that the sums stay in registers.
template <class Real, std::size_t... I>
void evaluate_part(const Program& program, const Row& row, const Real* xs, const Real* ys,
                   const Real* values, Real* value, std::index_sequence<I...> /*packs*/) {
  using P = Pack<Real>;
  const auto bias = P::all(row.bias);
  const auto dx = P::all(row.dx);
  const auto dy = P::all(row.dy);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array drops vector attributes
  typename P::Type sums[] = {
      (bias + dx * P::load(xs + I * P::lanes) + dy * P::load(ys + I * P::lanes))...};
  for (const Term& term : program.terms_of(row)) {
    const auto weight = P::all(term.weight);
    const Real* const source = values + term.source * batch_length;
    ((sums[I] += weight * P::load(source + I * P::lanes)), ...);
  }
  const auto cap = P::all(smaller(row.cap, sizeof(Real) == 4 ? 1e38 : huge));
  (P::store(P::clamp(sums[I], cap), value + I * P::lanes), ...);
}

template <class Real>
void evaluate(const Program& program, const Batch<Real>& xs, const Batch<Real>& ys, Real* values) {
  constexpr std::size_t packs = 8;
  constexpr std::size_t part = packs * Pack<Real>::lanes;
  Real* value = values;
  for (const Row& row : program.rows) {
    for (std::size_t i = 0; i < batch_length; i += part, value += part) {
      evaluate_part(program, row, &xs[i], &ys[i], values + i, value,
                    std::make_index_sequence<packs>());
    }
  }
}

template <class Real>
Batch<std::uint32_t> pack(const Real* colour) {
  const auto byte = [](Real value) {
    const Real raised = value + Real{0.5};  // never negative, so the cast rounds down
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(raised));
  };
  Batch<std::uint32_t> pixels;
  for (std::size_t i = 0; i < batch_length; ++i) {
    pixels[i] = pack_pixel(byte(colour[i]), byte(colour[i + batch_length]),
                           byte(colour[i + 2 * batch_length]));
  }
  return pixels;
}

template <class Real>
void shade_as(const ShadeJob& job) {
  static_assert(sizeof(Batch<Real>) <= sizeof(Planes));
  constexpr std::size_t runs = batch_length / run_length;
  const PixelBlock& block = job.block;
  auto* const values = static_cast<Real*>(job.scratch);
  Batch<Real> across{};
  Batch<Real> down{};
  for (int column = 0, row = 0; row < block.height;) {
    std::array<std::span<std::uint8_t>, runs> targets{};
    for (std::size_t run = 0; run < runs && row < block.height; ++run) {
      for (std::size_t i = 0; i < run_length; ++i) {
        across[run * run_length + i] = (job.across + column)[i];
        down[run * run_length + i] = job.down[row];
      }
      if (job.layout == Layout::points)
        std::copy_n(job.down + column, run_length, &down[run * run_length]);
      const int length = smaller<int>(run_length, block.width - column);
      targets[run] = {block.first + row * block.stride + std::ptrdiff_t{4} * column,
                      4 * static_cast<std::size_t>(length)};
      column = column + length < block.width ? column + length : 0;
      if (column == 0) ++row;
    }
    const bool transposed = job.layout == Layout::transposed;
    evaluate(job.program, transposed ? down : across, transposed ? across : down, values);
    const Batch<std::uint32_t> pixels =
        pack(values + (job.program.rows.size() - channels) * batch_length);
    for (std::size_t run = 0; run < runs && !targets[run].empty(); ++run) {
      std::memcpy(targets[run].data(), &pixels[run * run_length], targets[run].size());
    }
  }
}

inline void shade(const ShadeJob& job) {
  job.program.fits_float ? shade_as<float>(job) : shade_as<double>(job);
}

inline void fill(const PixelBlock& block, std::uint32_t pixel) {
  std::array<std::uint32_t, run_length> run{};
  run.fill(pixel);
  const std::size_t bytes = 4 * static_cast<std::size_t>(block.width);
  for (int row = 0; row < block.height; ++row) {
    std::uint8_t* const line = block.first + row * block.stride;
    std::size_t at = 0;
    for (; at + sizeof run <= bytes; at += sizeof run) std::memcpy(line + at, &run, sizeof run);
    for (; at < bytes; at += 4) std::memcpy(line + at, &pixel, 4);
  }
}

}  // namespace detail::portable

inline constexpr Kernel portable_kernel = {"portable", 512, detail::portable::bound,
                                           detail::portable::shade, detail::portable::fill};

}  // namespace neuralengine
