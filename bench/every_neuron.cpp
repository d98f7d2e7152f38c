#include "every_neuron.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace neuralengine::bench {
namespace {

constexpr std::size_t vectors = 8;
constexpr std::size_t batch = 8 * vectors;

using Pixels = std::array<std::uint32_t, batch>;

#ifdef __x86_64__

[[gnu::target("avx2,fma"), gnu::always_inline]] inline void evaluate(Sum sum, const float* values,
                                                                     float* result) {
  __m256 totals[vectors];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes
  for (__m256& total : totals) total = _mm256_set1_ps(sum.bias);
  for (const Weight& weight : sum.weights) {
    const __m256 coefficient = _mm256_set1_ps(weight.coefficient);
    const float* source = values + weight.source * batch;
    for (std::size_t i = 0; i < vectors; ++i) {
      totals[i] = _mm256_fmadd_ps(coefficient, _mm256_load_ps(source + 8 * i), totals[i]);
    }
  }
  for (std::size_t i = 0; i < vectors; ++i) {
    _mm256_store_ps(result + 8 * i, _mm256_max_ps(totals[i], _mm256_setzero_ps()));
  }
}

[[gnu::target("avx2,fma")]] Pixels shade(const Network& picture, float* values) {
  float* result = values + picture.inputs().size() * batch;
  const Sums& neurons = picture.neurons();
  for (std::size_t i = 0; i < neurons.size(); ++i, result += batch)
    evaluate(neurons[i], values, result);
  Pixels pixels;
  pixels.fill(0xFF00'0000U);
  for (unsigned channel = 0; channel < 3; ++channel) {
    evaluate(picture.outputs()[channel], values, result);
    for (std::size_t i = 0; i < batch; ++i) {
      const float raised = (result[i] < 255 ? result[i] : 255) + 0.5F;
      pixels[i] |= static_cast<std::uint32_t>(static_cast<int>(raised)) << (8 * channel);
    }
  }
  return pixels;
}

#else

Pixels shade(const Network& /*picture*/, float* /*values*/) { std::abort(); }
#endif

}  // namespace

bool EveryNeuron::available() { return detail::has_avx2(); }

EveryNeuron::EveryNeuron(Network picture, int width, int height)
    : picture_(std::move(picture)),
      xs_(static_cast<std::size_t>(width)),
      ys_(static_cast<std::size_t>(height)),
      values_((picture_.value_count() + 1) * batch) {
  sample_coordinates(picture_, xs_, ys_);
}

void EveryNeuron::render(std::span<const float> inputs, const ImageView& image) {
  for (std::size_t i = 0; i < inputs.size(); ++i)
    std::fill_n(&values_[i * batch], batch, inputs[i]);
  const auto [x, y] = picture_.spec().coordinate_inputs;
  const std::size_t total = xs_.size() * ys_.size();
  for (std::size_t first = 0; first < total; first += batch) {
    const std::size_t count = std::min(batch, total - first);
    std::size_t row = first / xs_.size();
    std::size_t column = first % xs_.size();
    for (std::size_t done = 0; done < count; ++row, column = 0) {
      const std::size_t length = std::min(count - done, xs_.size() - column);
      std::copy_n(&xs_[column], length, &values_[x * batch + done]);
      std::fill_n(&values_[y * batch + done], length, ys_[row]);
      done += length;
    }
    std::memcpy(image.at(0, 0) + 4 * first, shade(picture_, values_.data()).data(), 4 * count);
  }
}

}  // namespace neuralengine::bench
