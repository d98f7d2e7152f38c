// A dense field to test and time the renderer on, fitted by plain SGD in about a second.
#include <array>
#include <cmath>

#include "support/dice.hpp"
#include "support/fields.hpp"

namespace neuralengine::testing {
namespace {

using Vector = std::vector<float>;

struct Layer {
  std::vector<Vector> weights;  // by output
  Vector biases;
};

constexpr std::array<std::size_t, 5> widths = {2, 48, 48, 48, 3};
constexpr std::array<float, 2> half_size = {240, 320};

/// A floor under a lamp, with a soft shadow and a coloured glow. u and v are in -1..1.
Vector scene(double u, double v) {
  const auto spot = [&](double x, double y, double size) {
    return std::exp(-((u - x) * (u - x) + (v - y) * (v - y)) / (size * size));
  };
  const double light = (0.15 + 0.8 * spot(-0.3, -0.3, 0.9)) * (1 - 0.8 * spot(0.25, 0.2, 0.3));
  const double ripple = 0.08 * std::sin(7 * u + 3 * v);
  return {static_cast<float>(light + 0.4 * spot(0.9, -0.6, 0.5)),
          static_cast<float>(0.9 * light + ripple),
          static_cast<float>(0.7 * light + 0.5 * spot(-0.7, 0.8, 0.5))};
}

std::vector<Layer> untrained(Dice& dice) {
  std::vector<Layer> layers;
  for (std::size_t i = 1; i < widths.size(); ++i) {
    const double reach = std::sqrt(6.0 / static_cast<double>(widths[i - 1]));
    Layer& layer =
        layers.emplace_back(Layer{{widths[i], Vector(widths[i - 1])}, Vector(widths[i])});
    for (Vector& row : layer.weights) {
      for (float& weight : row) weight = static_cast<float>(dice.uniform(-reach, reach));
    }
    for (float& bias : layer.biases) bias = static_cast<float>(dice.uniform(-reach, reach) / 2);
  }
  return layers;
}

void learn(std::vector<Layer>& layers, const Vector& point, float rate) {
  std::vector<Vector> values = {point};
  for (const Layer& layer : layers) {
    Vector next = layer.biases;
    for (std::size_t o = 0; o < next.size(); ++o) {
      for (std::size_t i = 0; i < values.back().size(); ++i)
        next[o] += layer.weights[o][i] * values.back()[i];
      if (&layer != &layers.back()) next[o] = std::max(next[o], 0.0F);
    }
    values.push_back(next);
  }
  Vector error = scene(point[0], point[1]);
  for (std::size_t o = 0; o < error.size(); ++o) error[o] = values.back()[o] - error[o];
  for (std::size_t l = layers.size(); l-- > 0;) {
    Vector earlier(values[l].size());
    for (std::size_t o = 0; o < error.size(); ++o) {
      if (error[o] == 0) continue;
      layers[l].biases[o] -= rate * error[o];
      for (std::size_t i = 0; i < earlier.size(); ++i) {
        earlier[i] += values[l][i] > 0 ? layers[l].weights[o][i] * error[o] : 0;
        layers[l].weights[o][i] -= rate * error[o] * values[l][i];
      }
    }
    error = earlier;
  }
}

Network as_picture(const std::vector<Layer>& layers) {
  NetworkSpec spec;
  spec.kind = NetworkKind::picture;
  spec.logical_size = {480, 640};
  spec.inputs = {{"x", 0, 480, 1.0 / 16}, {"y", 0, 640, 1.0 / 16}};
  spec.output_names = {"r", "g", "b"};
  std::uint32_t first_source = 0;
  for (const Layer& layer : layers) {
    const bool last = &layer == &layers.back();
    const float scale = last ? 255 : 1;
    for (std::size_t o = 0; o < layer.biases.size(); ++o) {
      float bias = layer.biases[o] * scale;
      std::vector<Weight> weights;
      for (std::uint32_t i = 0; i < layer.weights[o].size(); ++i) {
        const float weight = layer.weights[o][i] * scale;
        weights.push_back({first_source + i, first_source == 0 ? weight / half_size[i] : weight});
        if (first_source == 0) bias -= weight;
      }
      (last ? spec.outputs : spec.neurons).add(bias, weights);
    }
    first_source += static_cast<std::uint32_t>(layer.weights[0].size());
  }
  return *Network::make(spec);
}

}  // namespace

Field trained_field() {
  constexpr int samples = 100'000;
  Dice dice(713);
  std::vector<Layer> layers = untrained(dice);
  for (int i = 0; i < samples; ++i) {
    const Vector point = {static_cast<float>(dice.uniform(-1, 1)),
                          static_cast<float>(dice.uniform(-1, 1))};
    learn(layers, point, 0.008F * static_cast<float>(samples - i) / samples);
  }
  return {"trained", as_picture(layers), {0, 0}};
}

}  // namespace neuralengine::testing
