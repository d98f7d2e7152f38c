// A dense layer for one sample, whose weights are stored as [in][out]. See columns.hpp.

using Floats = Pack<float>;

/// Writes `Count` vectors of biases + x weights to y, through a ReLU if `rectify`. The rows of
/// `weights` are `stride` apart. Each output has `Ways` sums, which take the inputs in turn so that
/// a product need not wait for the last. With one way, it adds in a plain loop's order, bias first.
template <int Count, int Ways>
NEURALENGINE_INLINE void sum_columns(const float* biases, const float* weights,
                                     std::ptrdiff_t stride, const float* x, int inputs,
                                     bool rectify, float* y) {
  constexpr std::ptrdiff_t lanes = Floats::lanes;
  Floats sums[Ways][Count] = {};  // NOLINT(modernize-avoid-c-arrays): they stay in registers
  if constexpr (Ways == 1) {
    NEURALENGINE_UNROLL
    for (int j = 0; j < Count; ++j) sums[0][j] = Floats::load(biases + j * lanes);
  }
  const float* row = weights;
  int i = 0;
  for (; i + Ways <= inputs; i += Ways) {
    NEURALENGINE_UNROLL
    for (int way = 0; way < Ways; ++way, row += stride) {
      NEURALENGINE_UNROLL
      for (int j = 0; j < Count; ++j)
        sums[way][j] = sums[way][j].plus(Floats::all(x[i + way]), Floats::load(row + j * lanes));
    }
  }
  for (; i < inputs; ++i, row += stride) {
    NEURALENGINE_UNROLL
    for (int j = 0; j < Count; ++j)
      sums[0][j] = sums[0][j].plus(Floats::all(x[i]), Floats::load(row + j * lanes));
  }
  NEURALENGINE_UNROLL
  for (int j = 0; j < Count; ++j) {
    Floats total = Ways == 1 ? sums[0][j] : Floats::load(biases + j * lanes) + sums[0][j];
    NEURALENGINE_UNROLL
    for (int way = 1; way < Ways; ++way) total = total + sums[way][j];
    (rectify ? total.at_least_zero() : total).store(y + j * lanes);
  }
}

/// The same for a whole layer, whose weights follow its biases. Its width is whole vectors.
inline void sum_padded_layer(const float* biases, int width, const float* x, int inputs,
                             bool rectify, float* y) {
  const float* const weights = biases + width;
  int first = 0;
  for (; first + 3 * Floats::lanes <= width; first += 3 * Floats::lanes)
    sum_columns<3, 3>(biases + first, weights + first, width, x, inputs, rectify, y + first);
  for (; first < width; first += Floats::lanes)
    sum_columns<1, 4>(biases + first, weights + first, width, x, inputs, rectify, y + first);
}
