#include "neuralengine/memlp.hpp"
#include "learning/samples.hpp"

namespace neuralengine::testing {
namespace {

using memlp::Features;
using memlp::Head;
using memlp::Learner;
using memlp::Plant;

/// The same layers for the library's own gradients, which are checked against differences.
std::vector<Dense> dense_layers(const Head& head) {
  std::vector<Dense> layers;
  for (const auto& [weights, biases] : head.layers()) {
    Matrix turned(weights.columns(), weights.rows());
    for (int i = 0; i < std::ssize(weights); ++i)
      turned(i % turned.rows(), i / turned.rows()) = weights.values()[i];
    layers.emplace_back(turned, biases);
  }
  return layers;
}

TEST_CASE("a MeMLP head predicts and learns as the library's layers and SGD do") {
  CHECK(memlp::Model::fresh().parameter_count() == 1095);
  Rng rng(1);
  for (const std::vector<int>& widths :
       {std::vector{8, 24, 16, 4}, {8, 12, 9}, {8, 12, 6}, {3, 2, 21, 3}}) {
    Head head(widths, rng);
    const std::vector<Dense> layers = dense_layers(head);
    const Matrix x = noise(1, widths.front(), rng);
    const Matrix target = softmax(noise(1, widths.back(), rng)).value();
    Matrix chances = target;
    CHECK(head.predict(x.values(), chances.values()));
    CHECK(widest_gap(chances, softmax(run_layers(layers, x))) < 1e-6);

    CHECK(head.learn(x.values(), target.values(), 0.5F));
    Tensors parameters;
    for (const Dense& layer : layers)
      parameters.insert(parameters.end(), {layer.weights, layer.bias});
    Sgd(parameters, {.rate = 0.5F}).step([&] {
      return softmax_cross_entropy(run_layers(layers, x), target);
    });
    for (std::size_t i = 0; i < layers.size(); ++i) {
      CHECK(widest_gap(dense_layers(head)[i].weights, layers[i].weights) < 1e-6);
      CHECK(widest_gap(dense_layers(head)[i].bias, layers[i].bias) < 1e-6);
    }
  }
}

TEST_CASE(
    "a MeMLP head clips gradients to 5 and updates to 1, and is untouched by what is not finite") {
  const Head zero(std::vector<Head::Layer>{{Matrix(1, 2), Matrix(1, 2)}});
  const std::array target = {1.0F, 0.0F};
  for (const auto& [rate, moved] : {std::pair{0.01F, 0.05F}, {0.9F, 1.0F}}) {
    Head head = zero;
    CHECK(head.learn(std::array{1e30F}, target, rate));
    CHECK(head.layers()[0].weights(0, 0) == doctest::Approx(moved));
  }
  Head head = zero;
  CHECK_FALSE(head.learn(std::array{NAN}, target, 0.1F));
  CHECK_FALSE(head.learn(std::array{1.0F}, std::array{NAN, 0.0F}, 0.1F));
  CHECK_REFUSED(head.learn(target, target, 0.1F), "maps 1 values to 2, not 2 to 2");
  CHECK(head == zero);

  Rng rng(1);
  memlp::Model model = memlp::Model::fresh();
  for (int i = 0; i < 2000; ++i) {
    const Features wild = {.height = rng.uniform(-1, 1) * std::pow(10.0F, rng.uniform(0, 38.5F)),
                           .light = 3e38F * rng.uniform()};
    train_plants(model, std::array{memlp::Sample{wild, {0, 1, 0, 0}}});
  }
  CHECK_OK(memlp::model_from_json(model_to_json(model)));
  CHECK(model_to_json(model).find("null") == std::string::npos);
}

TEST_CASE("MeMLP's rules, gate and blend are the documented ones") {
  using enum memlp::Biome;
  const auto biome_at = [](float h, float t, float m) {
    return memlp::biome_rule({.height = h, .temperature = t, .humidity = m});
  };
  CHECK(std::array{
            biome_at(0.1F, 0.5F, 0.3F), biome_at(0.1F, 0.5F, 0.52F), biome_at(0.5F, 0.5F, 0.4F),
            biome_at(0.5F, 0.5F, 0.6F), biome_at(0.5F, 0.6F, 0.6F), biome_at(0.5F, 0.5F, 0.8F),
            biome_at(0.5F, 0.2F, 0.6F), biome_at(0.9F, 0.6F, 0.1F), biome_at(0.9F, 0.2F, 0.1F)} ==
        std::array{ocean, coast, plains, forest, dark_forest, swamp, taiga, desert, mountains});
  CHECK(memlp::plant_rule({.height = 0.1F, .humidity = 1, .light = 1})[3] ==
        doctest::Approx(0.7 / 1.7));
  const memlp::PlantChances blended = memlp::plant_rule({.height = 1}, {3, 1, 0, 0});
  CHECK(widest_gap(Matrix::of(1, 4, blended), Matrix::of({{0.225F, 0.075F, 0.7F, 0}})) < 1e-6);
  CHECK(memlp::choose_plant({0.2F, 0.4F, 0.2F, 0.2F}) == std::nullopt);
  CHECK(memlp::choose_plant({0.2F, 0.41F, 0.2F, 0.19F}) == Plant::fern);
  CHECK(memlp::choose_plant({0.2F, 0.41F, 0.2F, 0.19F}, 0.9F) == Plant::pebble);
}

TEST_CASE(
    "a Learner leans toward what is placed, away from what is broken, and keeps the newest "
    "feedback") {
  const memlp::Model shipped = *memlp::load_model(NEURALENGINE_TRAINED "/memlp.json");
  const Features dry = {0.6F, 0.1F, 0.5F, 0.2F, 0.5F, 0.5F, 0.5F, 0.5F};
  Learner learner(shipped);
  CHECK(learner.plants(dry)[1] < 0.02);
  CHECK_FALSE(learner.record_place({.light = NAN}, Plant::flower));
  CHECK(learner.record_place({.height = 0.9F}, Plant::fern));
  for (int epoch = 0; epoch < 300; ++epoch) learner.run_epoch();
  CHECK(std::abs(learner.plants(dry)[1] - 0.3) < 0.07);
  CHECK(learner.model().preferences == std::array<std::uint64_t, 4>{0, 1, 0, 0});

  Learner quiet(shipped, {.teach = [](memlp::Model&) {}});
  for (int i = 0; i < 5000; ++i)
    i < 904 ? quiet.record_place(dry, Plant::pebble) : quiet.record_break(dry, Plant::stick);
  CHECK(quiet.pending_feedback() == 4096);
  quiet.run_epoch();
  CHECK(quiet.model().training_samples == shipped.training_samples + 4096);
  CHECK(widest_gap(Matrix::of(1, 4, quiet.plants(dry)), Matrix::of({{0.333F, 0.333F, 0, 0.333F}})) <
        0.02);

  const memlp::Model before = quiet.model();
  CHECK_FAILS(quiet.edit([](memlp::Model& model) { model.heads.erase("biome"); }),
              "\"biome\" is missing");
  CHECK(quiet.model() == before);
}

}  // namespace
}  // namespace neuralengine::testing
