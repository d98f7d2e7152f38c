// The arc learns from the flights of the recorded games.
#include <algorithm>

#include "ballistics.hpp"
#include "thrower.hpp"
#include "training.hpp"

namespace learned_pong {
namespace {

using namespace neuralengine::learning;

struct Flights {
  explicit Flights(const Games& games) {
    for (const Game& game : games) {
      for (std::size_t first = 1; first < game.size(); ++first) {
        if (game[first].state.phase == Phase::flight &&
            game[first - 1].state.phase != Phase::flight)
          add(std::span(game).subspan(first));
      }
    }
  }

  void add(std::span<const Step> rest) {
    const State& thrown = rest.front().state;
    const auto end = std::ranges::find_if(
        rest, [](const Step& step) { return step.state.phase != Phase::flight; });
    if (end == rest.end()) return;
    int steps = 0;
    for (const Step& step : std::span(rest.begin(), end)) {
      const Values values = values_of(step.state);
      paths.add(Arc::path_features(thrown, ++steps), std::span(values).first(6));
    }
    const auto sunk = static_cast<int>(std::ranges::mismatch(thrown.cups, end->state.cups).in1 -
                                       thrown.cups.begin());
    lengths.add(Arc::release_features(thrown), std::array{static_cast<float>(steps)});
    outcomes.add(Arc::release_features(thrown), one_hot(std::array{sunk}, 7).values());
  }

  Dataset paths, lengths, outcomes;
};

using Loss = std::function<Tensor(const Tensor&, const Matrix&)>;

void fit(lab::Experiment& experiment, const std::string& name, const Mlp& model,
         const Dataset& training, const Dataset& held_out, const Loss& loss) {
  Adam adam(model.parameters(), {.rate = 0.004F});
  experiment.train(
      adam,
      {.steps = 40'000,
       .held_out = [&] { return loss(model(held_out.inputs()), held_out.targets()).number(); },
       .name = name},
      [&](auto& step) {
        const Dataset batch = training.batch(256, step.rng);
        return loss(model(batch.inputs()), batch.targets());
      });
}

struct Tally {
  int throws = 0;
  int sunk = 0;
};

/// One game of the thrower at its best, from a random aim and power. A model could say that all
/// throws sink, so a cup counts only if the engine, from the same release, takes that one too.
Tally play_well(Simulation& simulation, int game) {
  Rng rng(713, 2 + game);
  simulation.start({.aim = rng.uniform(-1, 1), .power = rng.uniform()});
  Thrower thrower(rng.next(), 1);
  Tally tally;
  State judged;
  for (int step = 0; step < 3000 && simulation.state().phase != Phase::over; ++step) {
    const State before = simulation.state();
    simulation.step(thrower.act(before));
    const State& after = simulation.state();
    if (after.throws > before.throws) {
      ++tally.throws;
      judged = after;
      for (launch(judged); judged.phase == Phase::flight;) step_engine(judged, {});
    }
    tally.sunk += after.score > before.score && after.cups == judged.cups ? 1 : 0;
  }
  return tally;
}

/// The least percentage sunk. In 50 games a trained mode may miss two throws more than the shipped
/// weights do; fewer games allow as many misses, down to 90%.
std::optional<double> sinking_target(Mode mode, int games) {
  if (mode == Mode::engine || mode == Mode::exact) return std::nullopt;
  const int misses = mode == Mode::learned ? 3 : 2;
  return std::max(90.0, 100 - 100.0 * misses / (6 * std::min(games, 50)));
}

}  // namespace

Arc train_arc(lab::Experiment& experiment, const Games& games) {
  const Flights flights(games);
  const Flights held_out(held_out_games(std::max(2, experiment.share_of(200))));
  Arc arc(Rng(experiment.rng().next()));
  arc.path.normalise(flights.paths);
  arc.length.normalise(flights.lengths);
  arc.outcome.input_scaling = Scaling::of(flights.outcomes.inputs());
  const Tensor position_first = Matrix::of({{1, 1, 1, 0.1F, 0.1F, 0.1F}});
  fit(experiment, "Arc: the path", arc.path, flights.paths, held_out.paths,
      [&](const Tensor& y, const Matrix& wanted) { return l1(y, wanted, position_first); });
  fit(experiment, "Arc: steps in the air", arc.length, flights.lengths, held_out.lengths,
      [](const Tensor& y, const Matrix& wanted) { return l1(y, wanted); });
  fit(experiment, "Arc: which cup, or none", arc.outcome, flights.outcomes, held_out.outcomes,
      [](const Tensor& y, const Matrix& wanted) { return softmax_cross_entropy(y, wanted); });
  keep(experiment, "arc", arc.state());

  const Matrix logits = arc.outcome(held_out.outcomes.inputs()).value();
  double right = 0;
  double misses = 0;
  for (int i = 0; i < logits.rows(); ++i) {
    right += held_out.outcomes.targets()(i, logits.best_in_row(i));
    misses += held_out.outcomes.targets()(i, Arc::miss_class);
  }
  const auto position = [](const Tensor& motion) { return slice_columns(motion, 0, 3); };
  experiment.report({"arc: parameters", static_cast<double>(count_parameters(
                                            parameters_of(arc.path, arc.length, arc.outcome)))});
  experiment.report(
      {"  held-out position error along an axis, units",
       l1(position(arc.path(held_out.paths.inputs())), position(held_out.paths.targets())).number(),
       0.24});
  experiment.report({.what = "  throws, good and bad, that end as in the engine, %",
                     .value = 100 * right / logits.rows(),
                     .at_least = 98.6});
  experiment.report({"  baseline, every throw misses, %", 100 * misses / logits.rows()});
  return arc;
}

void report_sinking(lab::Experiment& experiment, const WorldModel& model,
                    const neuralengine::Cartridge& exact) {
  const int games = std::max(2, experiment.share_of(50));
  for (const Mode mode : {Mode::engine, Mode::learned, Mode::hybrid, Mode::arc, Mode::exact}) {
    Simulation simulation(mode, model, exact);
    double throws = 0;
    double sunk = 0;
    int perfect = 0;
    for (int game = 0; game < games; ++game) {
      const Tally tally = play_well(simulation, game);
      throws += tally.throws;
      sunk += tally.sunk;
      perfect += tally.throws == 6 && tally.sunk == 6 ? 1 : 0;
    }
    const std::string& name = mode_names[static_cast<std::size_t>(mode)];
    experiment.report({.what = name + ": well-aimed throws sunk, %",
                       .value = 100 * sunk / std::max(throws, 1.0),
                       .at_least = sinking_target(mode, games)});
    experiment.report(
        {neuralengine::strings::concat("  six of six, in so many of ", games, " games"),
         1.0 * perfect});
  }
}

}  // namespace learned_pong
