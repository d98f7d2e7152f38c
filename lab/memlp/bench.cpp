#include <chrono>
#include <ctime>
#include <random>
#include <thread>

#include "commands.hpp"

namespace garden {

using namespace neuralengine;
using namespace neuralengine::memlp;

void bench(const Model& model) {
  constexpr int count = 1024;
  learning::Rng rng(1);
  std::vector<Features> places(count);
  for (Features& features : places) features = random_features(rng);
  const auto microseconds = [&](const auto& work) {
    [[maybe_unused]] volatile int kept = 0;
    return 1e6 / count * lab::seconds_each([&] {
             for (const Features& features : places) kept = static_cast<int>(work(features));
           });
  };

  // With the default options, but for a checkpoint, which a host will want too.
  const std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                       strings::concat("memlp-bench-", std::random_device()());
  std::filesystem::create_directory(folder);
  Learner learner(model, {.checkpoint = folder / "memlp.json"});
  const std::clock_t before = std::clock();
  constexpr std::chrono::seconds watched(5);
  learner.start();
  std::this_thread::sleep_for(watched);
  const double core_share =
      static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / watched.count();
  const auto samples =
      static_cast<double>(learner.model().training_samples - model.training_samples);
  lab::print({"background training, % of a core", 100 * core_share, 1});
  lab::print({"  samples a second", samples / watched.count()});

  const double biome = microseconds([&](const Features& at) { return learner.biome(at); });
  lab::print({"a prediction while it trains, us: biome", biome, 0.3});
  lab::print({"  times the rule in ordinary code", biome / microseconds(biome_rule)});
  lab::print(
      {"  texture", microseconds([&](const Features& at) { return learner.texture(at); }), 0.3});
  lab::print(
      {"  plants", microseconds([&](const Features& at) { return learner.plants(at)[0]; }), 0.3});
  const Status stopped = learner.stop();
  std::filesystem::remove_all(folder);
  lab::must(stopped);

  Head head = model.head("biome");
  const double learning = microseconds([&](const Features& at) {
    std::array<float, 9> target = {};
    target[static_cast<std::size_t>(biome_rule(at))] = 1;
    return head.learn(at.values(), target, model.learning_rate);
  });
  lab::print({.what = "training the biome head, millions of samples a second",
              .value = 1 / learning,
              .at_least = 1});
}

}  // namespace garden
