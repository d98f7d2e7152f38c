#include <algorithm>

#include "commands.hpp"
#include "neuralengine/progress.hpp"

namespace garden {
namespace {

using namespace neuralengine;
using namespace neuralengine::memlp;

/// Percentages, on samples that training does not draw.
struct Accuracy {
  Accuracy(const Model& model, int count) {
    learning::Rng rng(713, 1);
    const double share = 100.0 / count;
    for (int i = 0; i < count; ++i) {
      const Features features = random_features(rng);
      biome += predict_biome(model, features) == biome_rule(features) ? share : 0;
      texture += predict_texture(model, features) == texture_rule(features) ? share : 0;
      plant += choose_plant(plant_chances(model, features)) ==
                       choose_plant(plant_rule(features, model.preferences))
                   ? share
                   : 0;
      by_biome[static_cast<std::size_t>(biome_rule(features))] += share;
    }
  }

  double biome = 0, texture = 0, plant = 0;
  std::array<double, 9> by_biome = {};
};

}  // namespace

void train(lab::Experiment& experiment, Model model, std::span<const Climate> climate,
           std::span<const Sample> samples) {
  const int epochs = experiment.checking() ? 0 : experiment.share_of(100'000);
  const float rate = model.learning_rate;
  std::vector<lab::Series> curves = {{"biome"}, {"texture"}, {"plant"}};
  Progress progress(epochs, "epochs");
  learning::Rng& rng = experiment.rng();
  for (int epoch = 1; epoch <= epochs; ++epoch) {
    model.learning_rate = rate * std::min(1.0F, 4 * static_cast<float>(epochs + 1 - epoch) /
                                                    static_cast<float>(epochs));
    train_epoch(model, climate);
    for (int i = 0; i < 200 && !samples.empty(); ++i)
      train_plants(model, {&rng.one_of(samples), 1});
    progress.reach(epoch);
    if (epoch % std::max(epochs / 50, 1) != 0) continue;
    const Accuracy now(model, 4096);
    for (std::size_t i = 0; const double right : {now.biome, now.texture, now.plant})
      curves[i++].points.push_back({1.0 * epoch, 100 - right});
  }
  model.learning_rate = rate;

  const std::string text = model_to_json(model);
  const Bytes file = experiment.keep("memlp.json", Bytes(text.begin(), text.end()), model_file);
  const Model kept = lab::must(model_from_json(as_text(file)).within("memlp.json"));
  const Accuracy accuracy(kept, 20'000);
  experiment.report({"parameters", static_cast<double>(kept.parameter_count())});
  experiment.report(
      {.what = "held-out biomes right, %", .value = accuracy.biome, .at_least = 96.6});
  experiment.report({"  baseline, always the commonest, %", std::ranges::max(accuracy.by_biome)});
  Model later = kept;
  for (int epoch = 0; epoch < 1000; ++epoch) train_epoch(later, climate);
  experiment.report({.what = "  after 1,000 more epochs, as in a game",
                     .value = Accuracy(later, 20'000).biome,
                     .at_least = 96.1});
  experiment.report(
      {.what = "held-out textures right, %", .value = accuracy.texture, .at_least = 98.7});
  // A dataset may teach other plants than the rule's, by which they are marked.
  experiment.report({.what = "held-out plants right, %",
                     .value = accuracy.plant,
                     .at_least = samples.empty() ? std::optional(98.7) : std::nullopt});
  experiment.figure().plot({"Held-out samples that are wrong, %", "epochs", curves, true});
}

}  // namespace garden
