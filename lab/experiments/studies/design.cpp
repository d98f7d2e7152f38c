// Inverse level design: a surrogate learns how long the pilot takes on a stretched level, and
// gradients by its two inputs then look for a level that takes a requested time. The time is a
// staircase, since the pilot jumps in a rhythm; so each proposal is played, and if it misses, the
// surrogate learns that too and proposes again.
#include <algorithm>
#include <cmath>

#include "isles-trained/stretched_level.hpp"
#include "isles/isles.hpp"
#include "studies.hpp"

namespace lab::design {
namespace {

constexpr float requested_ticks = 300;
constexpr std::array<float, 2> least = {0.8F, 0.5F};  // spread and rise
constexpr std::array<float, 2> most = {1.3F, 1.2F};
constexpr int most_proposals = 30;

/// By the compiled game itself.
float pilot_ticks(std::span<const float> dials, float camera = 0) {
  ReLUBuilder game;
  isles::add_rules(game, isles::stretched_level(dials[0], dials[1]));
  Engine engine(game.build());
  must(engine.set_state("camera", camera));
  must(engine.hold("autopilot"));
  while (must(engine.state("score")) < 4 && engine.tick() < 1000) must(engine.step());
  return static_cast<float>(engine.tick());
}

using Dials = std::array<float, 2>;

Dials random_dials(Rng& rng) {
  return {rng.uniform(least[0], most[0]), rng.uniform(least[1], most[1])};
}

/// Of several descents, the one that ends on the flattest ground: a cliff passes through every
/// time.
Dials propose(const Mlp& surrogate, Rng& rng) {
  Matrix starts;
  while (starts.rows() < 32) starts.add_row(random_dials(rng));
  const Tensor dials = starts;
  Adam adam({dials}, {.rate = 0.01F});
  const auto keep_in_range = [&] {
    for (std::size_t i = 0; i < starts.size(); ++i)
      dials.edit()[i] = std::clamp(dials.edit()[i], least[i % 2], most[i % 2]);
  };
  train(adam, {.steps = 400}, [&](Step&) {
    keep_in_range();
    return mse(surrogate(dials), Matrix(starts.rows(), 1, requested_ticks));
  });
  keep_in_range();
  differentiate({dials},
                [&] { return mean(surrogate(dials)) * static_cast<float>(starts.rows()); });
  const Matrix ticks = surrogate(dials).value();
  Matrix merit(1, starts.rows());
  for (int i = 0; i < starts.rows(); ++i) {
    merit(0, i) = -std::abs(ticks(i, 0) - requested_ticks) -
                  0.01F * std::hypot(dials.gradient()(i, 0), dials.gradient()(i, 1));
  }
  return {dials.value()(merit.best_in_row(0), 0), dials.value()(merit.best_in_row(0), 1)};
}

Dials search(Experiment& experiment, const Mlp& surrogate, Dataset known) {
  for (int proposals = 1;; ++proposals) {
    const Dials dials = propose(surrogate, experiment.rng());
    const float ticks = pilot_ticks(dials);
    const float miss = std::abs(ticks - requested_ticks);
    if (proposals == 1) experiment.report({"the first proposal misses by, ticks", miss});
    if (miss <= 1 || proposals == most_proposals) {
      experiment.report({"proposals played", 1.0 * proposals});
      return dials;
    }
    for (int copy = 0; copy < 4; ++copy) known.add(dials, std::array{ticks});
    Adam adam(surrogate.parameters(), {.rate = 0.002F});
    train(adam, {.steps = experiment.share_of(2000)},
          [&](Step&) { return l1(surrogate(known.inputs()), known.targets()); });
  }
}

/// The surrogate, with the proposal as the values at which its inputs start.
Network with_proposal(const Mlp& surrogate, const Dials& dials) {
  NetworkSpec spec = surrogate.network().spec();
  for (const int i : {0, 1}) {
    spec.inputs[i] = {i == 0 ? "spread" : "rise", least[i], most[i], 0, dials[i]};
  }
  spec.output_names = {"ticks"};
  return must(Network::make(spec));
}

}  // namespace

void study(Experiment& experiment) {
  Dataset levels;
  for (Rng rng(713); levels.size() < std::max(10, experiment.share_of(320));) {
    const Dials dials = random_dials(rng);
    levels.add(dials, std::array{pilot_ticks(dials)});
  }
  const Split data = levels.split(0.2);
  const auto ticks_off = [&](const Tensor& ticks) {
    return l1(ticks, data.held_out.targets()).number();
  };

  Mlp surrogate({2, 32, 32, 1}, experiment.rng());
  surrogate.normalise(data.training);
  Adam adam(surrogate.parameters(), {.rate = 0.005F});
  experiment.train(
      adam,
      {.steps = 30'000,
       .held_out = [&] { return ticks_off(surrogate(data.held_out.inputs())); },
       .name = "Design: error in ticks"},
      [&](Step&) { return l1(surrogate(data.training.inputs()), data.training.targets()); });
  const Dials found = experiment.checking() ? least : search(experiment, surrogate, data.training);
  const Network network = experiment.keep("designed.json", with_proposal(surrogate, found));
  const std::array proposal = {network.inputs()[0].initial, network.inputs()[1].initial};
  float worst = 0;
  for (const float camera : {0.0F, 1.0F, 2.0F, 3.0F})
    worst = std::max(worst, std::abs(pilot_ticks(proposal, camera) - requested_ticks));
  float nearest = HUGE_VALF;
  for (const float ticks : data.training.targets().values())
    nearest = std::min(nearest, std::abs(ticks - requested_ticks));
  const Matrix predicted = run_network(network, data.held_out.inputs());
  experiment.report({"the surrogate's held-out error, ticks", ticks_off(predicted), 12});
  experiment.report({"proposed spread", proposal[0]});
  experiment.report({"proposed rise", proposal[1]});
  experiment.report({"ticks from the 300 requested, in the worst view", worst, 1});
  experiment.report({"baseline, the nearest training level", nearest});
  if (experiment.checking()) return;

  Series held_out = {"held-out levels", {}, true};
  for (int i = 0; i < predicted.rows(); ++i)
    held_out.points.push_back({data.held_out.targets()(i, 0), predicted(i, 0)});
  experiment.figure().plot(
      {"Ticks that the surrogate predicts", "ticks that the pilot takes", {held_out}});
  experiment.figure().picture(
      "The proposed level",
      pilot_frame(isles::build({}, isles::stretched_level(proposal[0], proposal[1])), 130));
}

}  // namespace lab::design
