#include <cmath>
#include <neuralengine/kernels.hpp>

#include "games.hpp"
#include "play.hpp"

namespace learned_pong {
namespace {

using namespace neuralengine;

constexpr int horizon = 60;

/// From each time that aiming begins, on the recorded buttons: the RMS distance from the engine's
/// ball after each step.
std::vector<double> ball_drift(Simulation& simulation, const Games& games) {
  std::vector<double> errors(horizon);
  int starts = 0;
  for (const Game& game : games) {
    for (std::size_t first = 0; first + horizon < game.size(); ++first) {
      if (game[first].state.phase != Phase::aim ||
          (first > 0 && game[first - 1].state.phase == Phase::aim))
        continue;
      ++starts;
      simulation.start(game[first].state);
      for (int step = 0; step < horizon; ++step) {
        simulation.step(game[first + step].action);
        for (std::size_t axis = 0; axis < 3; ++axis)
          errors[step] +=
              std::pow(simulation.state().ball[axis] - game[first + step + 1].state.ball[axis], 2);
      }
    }
  }
  for (double& error : errors) error = std::sqrt(error / starts);
  return errors;
}

double score_error(Simulation& simulation, const Games& games) {
  double total = 0;
  for (const Game& game : games) {
    simulation.start({});
    for (const Step& step : game) simulation.step(step.action);
    total += std::abs(simulation.state().score - game.back().state.score);
  }
  return total / static_cast<double>(games.size());
}

double step_seconds(Simulation& simulation, const Game& game) {
  return lab::seconds_each([&] {
           simulation.start({});
           for (const Step& step : game) simulation.step(step.action);
         }) /
         static_cast<double>(game.size());
}

}  // namespace

lab::Figure bench(const Cartridge& exact, const Weights& weights) {
  const Games games = held_out_games(60);
  const auto bytes = [](const Tensors& tensors) {
    return 4.0 * static_cast<double>(learning::count_parameters(tensors));
  };
  lab::print({"bytes: the dynamics", bytes(weights.world.dynamics.parameters())});
  lab::print({"  the arc", bytes(weights.world.arc.state())});
  lab::print({"  the decoder", bytes(weights.decoder.state())});
  lab::print({"  the compiled rules", lab::bytes_of_rules(exact)});

  Simulation engine(Mode::engine, weights.world, exact);
  lab::print({"engine: a step, ns", 1e9 * step_seconds(engine, games[0])});
  lab::Plot plot = {"Cup Pong: units from the engine's ball", "steps", {}, true};
  for (const Mode mode : {Mode::learned, Mode::hybrid, Mode::arc, Mode::exact}) {
    Simulation simulation(mode, weights.world, exact);
    lab::Series& series =
        plot.series.emplace_back(lab::Series{mode_names[static_cast<std::size_t>(mode)]});
    const double seconds = step_seconds(simulation, games[0]);
    lab::print({series.name + ": a step, ns", 1e9 * seconds});
    lab::print({"  times the engine's", seconds / step_seconds(engine, games[0])});
    const std::vector<double> drift = ball_drift(simulation, games);
    for (int step = 1; step <= horizon; ++step)
      series.points.push_back({1.0 * step, drift[step - 1]});
    for (const int step : {5, 10, 30})
      lab::print({strings::concat("  RMS distance from the engine's ball at step ", step),
                  drift[step - 1]});
    lab::print(
        {"  cups from the engine's score, over a whole game", score_error(simulation, games)});
  }

  const State state;
  const double painting = lab::seconds_each([&] { weights.decoder({&state, 1}); });
  Engine stage(exact);
  Renderer renderer(exact, {.kernel = best_kernel()});
  Image image(Decoder::extent.width, Decoder::extent.height);
  lab::print({.what = "decoder: frames a second", .value = 1 / painting, .at_least = 20});
  lab::print({"  times as long as the compiled picture at 128x96",
              painting / lab::seconds_each([&] { renderer.render(stage.view(), image); })});
  lab::Figure figure;
  figure.plot(plot);
  return figure;
}

}  // namespace learned_pong
