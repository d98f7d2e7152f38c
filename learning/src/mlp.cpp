#include "neuralengine/learning/mlp.hpp"

#include <cmath>

#include "neuralengine/learning/operations.hpp"

namespace neuralengine::learning {

Mlp::Mlp(const std::vector<int>& widths, Rng& rng) : input_scaling(0), output_scaling(0) {
  if (widths.size() < 2) throw Refusal("a model needs two widths or more: its inputs and outputs");
  for (std::size_t i = 1; i < widths.size(); ++i) {
    // A ReLU halves the variance, which the hidden layers make up for.
    layers.emplace_back(widths[i - 1], widths[i], rng, i + 1 < widths.size() ? std::sqrt(6.0F) : 1);
  }
  input_scaling = Scaling(widths.front());
  output_scaling = Scaling(widths.back());
}

void Mlp::normalise(const Dataset& training) {
  const int inputs = input_scaling.mean.columns();
  const int outputs = output_scaling.mean.columns();
  if (training.inputs().columns() != inputs || training.targets().columns() != outputs) {
    throw Refusal("the model maps ", inputs, " values to ", outputs, ", and the samples ",
                  training.inputs().columns(), " to ", training.targets().columns());
  }
  input_scaling = Scaling::of(training.inputs());
  output_scaling = Scaling::of(training.targets());
}

Tensor Mlp::operator()(const Tensor& x) const {
  return output_scaling.undo(run_layers(layers, input_scaling.apply(x)));
}

std::vector<Dense> Mlp::folded() const {
  std::vector<Dense> plain = layers;
  Dense& first = plain.front();
  first.bias = first(input_scaling.apply(Matrix(1, first.weights.columns())));
  first.weights = first.weights * input_scaling.gain();
  Dense& last = plain.back();
  last.bias = output_scaling.undo(last.bias);
  last.weights = last.weights * reshape(output_scaling.deviation, 1);
  return plain;
}

Network Mlp::network() const { return network_of(folded()); }

Tensors Mlp::parameters() const {
  Tensors all;
  for (const Dense& layer : layers) all.insert(all.end(), {layer.weights, layer.bias});
  return all;
}

Tensors Mlp::state() const {
  Tensors all = parameters();
  for (const Scaling* scaling : {&input_scaling, &output_scaling})
    all.insert(all.end(), {scaling->mean, scaling->deviation});
  return all;
}

Tensor run_layers(const std::vector<Dense>& layers, const Tensor& x) {
  Tensor values = x;
  for (const Dense& layer : layers)
    values = &layer == &layers.back() ? layer(values) : relu(layer(values));
  return values;
}

Network network_of(const std::vector<Dense>& layers) {
  if (layers.empty()) throw Refusal("there are no layers");
  NetworkSpec spec;
  for (int i = 0; i < layers.front().weights.columns(); ++i)
    spec.inputs.push_back({strings::concat("x", i)});
  for (int i = 0; i < layers.back().weights.rows(); ++i)
    spec.output_names.push_back(strings::concat("y", i));
  std::uint32_t first_source = 0;
  auto width = static_cast<int>(spec.inputs.size());
  for (const Dense& layer : layers) {
    const Matrix& matrix = layer.weights.value();
    if (matrix.columns() != width)
      throw Refusal("a layer takes ", matrix.columns(), " inputs, and is given ", width);
    for (int row = 0; row < matrix.rows(); ++row) {
      std::vector<Weight> weights;
      for (int i = 0; i < width; ++i) {
        if (matrix(row, i) != 0) weights.push_back({first_source + i, matrix(row, i)});
      }
      (&layer == &layers.back() ? spec.outputs : spec.neurons)
          .add(layer.bias.value()(0, row), weights);
    }
    first_source += std::exchange(width, matrix.rows());
  }
  const Result<Network> network = Network::make(std::move(spec));
  if (!network) throw Refusal(network.message().c_str());
  return *network;
}

}  // namespace neuralengine::learning
