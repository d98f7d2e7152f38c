// The colour heads: small networks that learn a palette, over Isles' frozen geometry.
#include <cmath>

#include "isles-text/weather.hpp"
#include "isles/isles.hpp"
#include "isles_experiments.hpp"
#include "palettes.hpp"

namespace lab {
namespace {

using isles::Look;

Rgb random_color(Rng& rng) {
  // A little past the cube, and then back onto it: pictures use its faces, and greys.
  const auto channel = [&] { return std::clamp(rng.uniform(-0.03F, 1.03F), 0.0F, 1.0F); };
  const Rgb color = {channel(), channel(), channel()};
  return mixed(color, {color[0], color[0], color[0]}, rng.chance(0.25) ? rng.uniform() : 0);
}

Dataset look_samples(Look look, int count, Rng rng) {
  Dataset samples;
  while (samples.size() < count) {
    const Rgb color = random_color(rng);
    samples.add(color, in_palette(look, color));
  }
  return samples;
}

/// Red, green and blue, an indicator for each palette, and the amount of fog.
Dataset weather_samples(int count, Rng rng) {
  Dataset samples;
  while (samples.size() < count) {
    const Rgb color = random_color(rng);
    const int look = rng.below(isles::look_count);
    const float fog = rng.chance(0.4) ? 0 : rng.uniform();
    std::array<float, 10> input = {color[0], color[1], color[2]};
    input[3 + look] = 1;
    input.back() = fog;
    samples.add(input, in_fog(static_cast<Look>(look), color, fog));
  }
  return samples;
}

float levels_off(const Tensor& colors, const Dataset& samples) {
  return 255 * l1(colors, samples.targets()).number();
}

struct Recipe {
  std::string name;
  std::vector<int> widths;
  int steps;
  double target;  // the most held-out error, in levels
  /// From the model's layers, those that are trained and kept.
  std::function<void(std::vector<Dense>&)> constrain = [](auto&) {};
};

/// Gives each pair of palettes a third of each hidden layer, and shuts the rest. A frame has one
/// palette, so the renderer drops two thirds of the neurons at once, and most of the weights.
void share_among_palettes(std::vector<Dense>& layers) {
  const int width = layers[0].weights.rows();
  const auto third_of = [&](int neuron) { return 3 * neuron / width; };
  Matrix shut(width, layers[0].weights.columns());
  Matrix linked(width, width);
  for (int neuron = 0; neuron < width; ++neuron) {
    for (int look = 0; look < isles::look_count; ++look)
      shut(neuron, 3 + look) = look % 3 == third_of(neuron) ? 0 : -64;
    for (int other = 0; other < width; ++other)
      linked(neuron, other) = third_of(other) == third_of(neuron) ? 1 : 0;
  }
  layers[0].weights = layers[0].weights + shut;
  layers[1].weights = layers[1].weights * linked;
}

Network train_head(Experiment& experiment, const Recipe& recipe, const Dataset& training,
                   const Dataset& held_out) {
  Mlp model(recipe.widths, experiment.rng());
  model.normalise(training);
  const auto layers = [&] {
    std::vector<Dense> folded = model.folded();
    recipe.constrain(folded);
    return folded;
  };
  const auto head = [&](const Tensor& inputs) { return run_layers(layers(), inputs); };
  experiment.report(
      {"held-out error before training, levels", levels_off(head(held_out.inputs()), held_out)});
  Adam adam(model.parameters(), {.rate = 0.005F});
  experiment.train(adam,
                   {.steps = recipe.steps,
                    .held_out = [&] { return levels_off(head(held_out.inputs()), held_out); },
                    .name = recipe.name + ": error in RGB levels"},
                   [&](Step& step) {
                     const Dataset batch = training.batch(256, step.rng);
                     return 255 * l1(head(batch.inputs()), batch.targets());
                   });
  Network network = experiment.keep(recipe.name + ".json", network_of(layers()));
  experiment.report({"weights and biases",
                     static_cast<double>(network.weight_count() + network.neurons().size() + 3)});
  experiment.report({"held-out error, levels",
                     levels_off(run_network(network, held_out.inputs()), held_out), recipe.target});
  experiment.report({"baseline, a colour matrix by least squares, levels",
                     levels_off(least_squares(training)(held_out.inputs()), held_out)});
  return network;
}

void train_look(Experiment& experiment, Look look, double target) {
  const std::string name(isles::name_of(look));
  const Network head = train_head(experiment, {name, {3, 16, 16, 3}, 20'000, target},
                                  look_samples(look, 8192, Rng(experiment.rng().next())),
                                  look_samples(look, 4096, Rng(713)));
  if (experiment.checking()) return;
  experiment.figure().picture("Isles", pilot_frame(isles::build({}), 108));
  const auto recolor = [&](Painter& paint) { paint.color_head(head); };
  experiment.figure().picture("With the head",
                              pilot_frame(isles::build({}, {}, {.under_hud = recolor}), 108));
}

}  // namespace

void train_sunset(Experiment& experiment) { train_look(experiment, Look::sunset, 0.074); }
void train_glacier(Experiment& experiment) { train_look(experiment, Look::glacier, 0.11); }

void train_weather(Experiment& experiment) {
  const Network head = train_head(
      experiment, {"weather", {10, 48, 48, 3}, 200'000, 1.6, share_among_palettes},
      weather_samples(131'072, Rng(experiment.rng().next())), weather_samples(8192, Rng(713)));
  if (experiment.checking()) return;
  const Cartridge game = isles::build_with_weather(head);
  const auto show = [&](const char* title, Look look, float snow, float rain, float fog) {
    experiment.figure().picture(
        title,
        pilot_frame(
            game, 108,
            {{"palette", static_cast<float>(look)}, {"snow", snow}, {"rain", rain}, {"fog", fog}}));
  };
  show("Snow at night", Look::night, 1, 0, 0);
  show("Neon with rain", Look::neon, 0, 1, 0);
  show("Sunset, light fog", Look::sunset, 0, 0, 1);
  show("Snow in thick fog", Look::original, 1, 0, 2);
  show("Rain in black and white", Look::mono, 0, 1, 0);
}

}  // namespace lab
