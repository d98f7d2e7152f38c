#include "neuralengine/memlp/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "../columns.hpp"

namespace neuralengine::memlp {
namespace {

using learning::Matrix;
using learning::Refusal;

struct StandardHead {
  const char* name;
  std::vector<int> widths;
};

std::array<StandardHead, 3> standard_heads() {
  return {{{"vegetation", {8, 24, 16, 4}}, {"biome", {8, 12, 9}}, {"texture", {8, 12, 6}}}};
}

std::vector<Head::Layer> random_layers(const std::vector<int>& widths, learning::Rng& rng) {
  std::vector<Head::Layer> layers;
  for (std::size_t i = 1; i < widths.size(); ++i) {
    Head::Layer layer = {Matrix(widths[i - 1], widths[i]), Matrix(1, widths[i], 0.1F)};
    const float reach = std::sqrt(6.0F / static_cast<float>(widths[i - 1] + widths[i]));
    for (float& weight : layer.weights.values()) weight = rng.uniform(-reach, reach);
    layers.push_back(layer);
  }
  return layers;
}

constexpr int lanes = detail::narrow::Floats::lanes;

/// `Count` vectors of a layer's sums, from `first` on.
template <int Count>
void sum_from(const Head::Layer& layer, const float* x, int first, float* sums) {
  const auto& [weights, biases] = layer;
  detail::narrow::sum_columns<Count, 1>(biases.values().data() + first,
                                        weights.values().data() + first, weights.columns(), x,
                                        weights.rows(), false, sums + first);
}

void sum_layer(const Head::Layer& layer, const float* x, float* sums) {
  const int width = layer.weights.columns();
  int first = 0;
  for (; first + 4 * lanes <= width; first += 4 * lanes) sum_from<4>(layer, x, first, sums);
  for (; first + 2 * lanes <= width; first += 2 * lanes) sum_from<2>(layer, x, first, sums);
  // The last may overlap the one before.
  for (; first < width && width >= lanes; first += lanes)
    sum_from<1>(layer, x, std::min(first, width - lanes), sums);
  for (; first < width; ++first) {
    sums[first] = layer.biases(0, first);
    for (int in = 0; in < layer.weights.rows(); ++in)
      sums[first] += x[in] * layer.weights(in, first);
  }
}

/// Takes rate * scale * slope from each weight, within the limits.
void descend(std::span<float> weights, const float* slopes, float scale, float rate) {
  const float limit = std::min(rate * Head::gradient_limit, Head::update_limit);
  for (std::size_t j = 0; j < weights.size(); ++j)
    weights[j] -= std::min(std::max(rate * scale * slopes[j], -limit), limit);
}

}  // namespace

Head::Head(const std::vector<int>& widths, learning::Rng& rng) : Head(random_layers(widths, rng)) {}

Head::Head(std::vector<Layer> layers) : layers_(std::move(layers)) {
  if (layers_.empty() || layers_.size() > most_layers)
    throw Refusal("a head has 1 to ", most_layers, " layers, not ", layers_.size());
  for (const int width : widths()) {
    if (width < 1 || width > widest)
      throw Refusal("a layer is 1 to ", widest, " wide, not ", width);
  }
  for (int inputs = layers_[0].weights.rows(); const auto& [weights, biases] : layers_) {
    if (weights.rows() != inputs || biases.rows() != 1 || biases.columns() != weights.columns()) {
      throw Refusal("", weights.shape(), " weights and ", biases.size(), " biases do not follow ",
                    inputs, " values");
    }
    weights.require_finite("the weights");
    biases.require_finite("the biases");
    inputs = weights.columns();
  }
}

bool Head::forward(std::span<const float> inputs, std::size_t classes, Activations& values) const {
  if (std::ssize(inputs) != layers_.front().weights.rows() ||
      classes != layers_.back().biases.size()) {
    throw Refusal("the head maps ", layers_.front().weights.rows(), " values to ",
                  layers_.back().biases.size(), ", not ", inputs.size(), " to ", classes);
  }
  std::ranges::copy(inputs, values[0].begin());
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    sum_layer(layers_[i], values[i].data(), values[i + 1].data());
    if (i + 1 == layers_.size()) break;
    for (float& sum : std::span(values[i + 1]).first(layers_[i].biases.size()))
      sum = sum < 0 ? 0 : sum;
  }
  const std::span<float> logits(values[layers_.size()].data(), classes);
  const auto is_finite = [](float value) { return std::isfinite(value); };
  if (!std::ranges::all_of(inputs, is_finite) || !std::ranges::all_of(logits, is_finite))
    return false;
  const float most = std::ranges::max(logits);
  float total = 0;
  for (float& logit : logits) total += logit = std::exp(std::max(logit - most, -40.0F));
  for (float& logit : logits) logit /= total;
  return true;
}

bool Head::predict(std::span<const float> inputs, std::span<float> chances) const {
  Activations values;
  const bool is_finite = forward(inputs, chances.size(), values);
  for (std::size_t i = 0; i < chances.size(); ++i)
    chances[i] = is_finite ? values[layers_.size()][i] : 1 / static_cast<float>(chances.size());
  return is_finite;
}

bool Head::learn(std::span<const float> inputs, std::span<const float> target, float rate) {
  if (!(rate >= 0 && rate <= 1e6F)) throw Refusal("a learning rate cannot be ", rate);
  Activations values;
  if (!forward(inputs, target.size(), values)) return false;
  if (!std::ranges::all_of(target, [](float chance) { return chance >= 0 && chance <= 1; }))
    return false;

  // Every slope is found, and found finite, before any weight moves.
  Activations slopes;
  for (std::size_t j = 0; j < target.size(); ++j)
    slopes[layers_.size()][j] = values[layers_.size()][j] - target[j];
  for (std::size_t i = layers_.size() - 1; i > 0; --i) {
    const Matrix& weights = layers_[i].weights;
    for (int in = 0; in < weights.rows(); ++in) {
      float slope = 0;
      for (int out = 0; out < weights.columns(); ++out)
        slope += weights(in, out) * slopes[i + 1][out];
      if (!std::isfinite(slope)) return false;
      slopes[i][in] = values[i][in] > 0 ? slope : 0;
    }
  }
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    auto& [weights, biases] = layers_[i];
    for (int in = 0; in < weights.rows(); ++in)
      descend(weights.row(in), slopes[i + 1].data(), std::clamp(values[i][in], -1e30F, 1e30F),
              rate);
    descend(biases.values(), slopes[i + 1].data(), 1, rate);
  }
  return true;
}

std::vector<int> Head::widths() const {
  std::vector<int> all = {layers_.front().weights.rows()};
  for (const Layer& layer : layers_) all.push_back(layer.weights.columns());
  return all;
}

std::size_t Head::parameter_count() const {
  std::size_t count = 0;
  for (const Layer& layer : layers_) count += layer.weights.size() + layer.biases.size();
  return count;
}

Model Model::fresh(std::uint64_t seed) {
  learning::Rng rng(seed);
  Model model;
  for (const auto& [name, widths] : standard_heads()) model.heads.emplace(name, Head(widths, rng));
  model.rng_state = rng.state();
  return model;
}

const Head& Model::head(std::string_view name) const {
  const auto found = heads.find(name);
  if (found == heads.end()) throw Refusal("the model has no head ", strings::quote(name));
  return found->second;
}

Head& Model::head(std::string_view name) {
  return const_cast<Head&>(std::as_const(*this).head(name));
}

Status Model::check() const {
  for (const auto& [name, widths] : standard_heads()) {
    if (!heads.contains(name)) return make_error("the head \"", name, "\" is missing");
    const std::vector<int> found = head(name).widths();
    if (found.front() != widths.front() || found.back() != widths.back()) {
      return make_error("the head \"", name, "\" maps ", found.front(), " values to ", found.back(),
                        ", not ", widths.front(), " to ", widths.back());
    }
  }
  if (heads.contains("version"))
    return Error{"a head cannot be named \"version\", which the file uses"};
  if (!(learning_rate >= 0 && learning_rate <= 1))
    return make_error("the learning rate is ", learning_rate, ", not in 0..1");
  return {};
}

std::size_t Model::parameter_count() const {
  std::size_t count = 0;
  for (const auto& [name, one] : heads) count += one.parameter_count();
  return count;
}

}  // namespace neuralengine::memlp
