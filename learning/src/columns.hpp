// The inner loop of a dense layer for one sample, whose weights are stored as [in][out].
#pragma once

#include <cstddef>

#include "neuralengine/eval/pack.hpp"

namespace neuralengine::detail {

/// Writes `Count` vectors of biases + x weights to y, through a ReLU if `rectify`. The rows of
/// `weights` are `stride` apart. Each output has `Ways` sums, which take the inputs in turn so that
/// a product need not wait for the last. With one way, it adds in a plain loop's order, bias first.
template <class Pack, int Count, int Ways>
NEURALENGINE_INLINE void sum_columns(const float* biases, const float* weights,
                                     std::ptrdiff_t stride, const float* x, int inputs,
                                     bool rectify, float* y) {
  constexpr auto lanes = static_cast<std::ptrdiff_t>(Pack::lanes);
  Pack sums[Ways][Count] = {};  // NOLINT(modernize-avoid-c-arrays): they stay in registers
  if constexpr (Ways == 1) {
    NEURALENGINE_UNROLL
    for (int j = 0; j < Count; ++j) sums[0][j] = Pack::load(biases + j * lanes);
  }
  const float* row = weights;
  int i = 0;
  for (; i + Ways <= inputs; i += Ways) {
    NEURALENGINE_UNROLL
    for (int way = 0; way < Ways; ++way, row += stride) {
      NEURALENGINE_UNROLL
      for (int j = 0; j < Count; ++j) sums[way][j].v += x[i + way] * Pack::load(row + j * lanes).v;
    }
  }
  for (; i < inputs; ++i, row += stride) {
    NEURALENGINE_UNROLL
    for (int j = 0; j < Count; ++j) sums[0][j].v += x[i] * Pack::load(row + j * lanes).v;
  }
  NEURALENGINE_UNROLL
  for (int j = 0; j < Count; ++j) {
    Pack total = Ways == 1 ? sums[0][j] : Pack::load(biases + j * lanes) + sums[0][j];
    NEURALENGINE_UNROLL
    for (int way = 1; way < Ways; ++way) total.v += sums[way][j].v;
    if (rectify) total.v = total.v > 0 ? total.v : Pack::all(0).v;
    total.store(y + j * lanes);
  }
}

}  // namespace neuralengine::detail
