#include "neuralengine/learning/predictor.hpp"

#include <algorithm>
#include <array>

#include "columns.hpp"

namespace neuralengine::learning {
namespace {

constexpr int padded_to = 8;

template <class Pack>
NEURALENGINE_INLINE void run_all(std::span<const Matrix> layers, const float* x,
                                 std::span<float> outputs) {
  constexpr auto lanes = static_cast<int>(Pack::lanes);
  alignas(32) std::array<std::array<float, Predictor::widest>, 2> values;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const float* const biases = layers[i].values().data();
    const int width = layers[i].columns();
    const float* const weights = biases + width;
    const int inputs = layers[i].rows() - 1;
    const bool is_hidden = i + 1 < layers.size();
    float* const y = values[i % 2].data();
    int first = 0;
    for (; first + 3 * lanes <= width; first += 3 * lanes) {
      detail::sum_columns<Pack, 3, 3>(biases + first, weights + first, width, x, inputs, is_hidden,
                                      y + first);
    }
    for (; first < width; first += lanes) {
      detail::sum_columns<Pack, 1, 4>(biases + first, weights + first, width, x, inputs, is_hidden,
                                      y + first);
    }
    x = y;
  }
  std::copy_n(x, outputs.size(), outputs.begin());
}

NEURALENGINE_AVX2 void run_wide(std::span<const Matrix> layers, const float* x,
                                std::span<float> outputs) {
  run_all<detail::Pack<float, 32>>(layers, x, outputs);
}

}  // namespace

Predictor::Predictor(const std::vector<Dense>& layers) : has_avx2_(detail::has_avx2()) {
  if (layers.empty()) throw Refusal("there are no layers");
  outputs_ = layers.front().weights.columns();
  for (const auto& [weights, bias] : layers) {
    if (static_cast<std::size_t>(weights.columns()) != outputs_)
      throw Refusal("a layer takes ", weights.columns(), " inputs, and is given ", outputs_);
    if (weights.rows() > widest) throw Refusal("a layer has over ", widest, " neurons");
    outputs_ = weights.rows();
    Matrix& rows = layers_.emplace_back(1 + weights.columns(),
                                        (weights.rows() + padded_to - 1) / padded_to * padded_to);
    for (int out = 0; out < weights.rows(); ++out) {
      rows(0, out) = bias.value()(0, out);
      for (int in = 0; in < weights.columns(); ++in) rows(1 + in, out) = weights.value()(out, in);
    }
  }
}

void Predictor::run(std::span<const float> inputs, std::span<float> outputs) const {
  if (std::ssize(inputs) != layers_.front().rows() - 1 || outputs.size() != outputs_) {
    throw Refusal("the model maps ", layers_.front().rows() - 1, " values to ", outputs_, ", not ",
                  inputs.size(), " to ", outputs.size());
  }
  if (has_avx2_) return run_wide(layers_, inputs.data(), outputs);
  run_all<detail::Pack<float, 16>>(layers_, inputs.data(), outputs);
}

}  // namespace neuralengine::learning
