#include "neuralengine/learning/predictor.hpp"

#include <algorithm>
#include <array>

#include "columns.hpp"

namespace neuralengine::learning {
namespace {

constexpr int padded_to = 8;

auto layer_loop([[maybe_unused]] bool has_avx2) {
#ifdef NEURALENGINE_BEGIN_AVX2
  if (has_avx2) return detail::wide::sum_padded_layer;
#endif
  return detail::narrow::sum_padded_layer;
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
  const auto sum_layer = layer_loop(has_avx2_);
  alignas(32) std::array<std::array<float, widest>, 2> values;
  const float* x = inputs.data();
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Matrix& layer = layers_[i];
    float* const y = values[i % 2].data();
    sum_layer(layer.values().data(), layer.columns(), x, layer.rows() - 1, i + 1 < layers_.size(),
              y);
    x = y;
  }
  std::copy_n(x, outputs.size(), outputs.begin());
}

}  // namespace neuralengine::learning
