// Two ways to learn Isles' physics: fit its two constants, or train every weight of its rules.
#include <algorithm>
#include <cmath>

#include "isles/isles.hpp"
#include "isles_experiments.hpp"

namespace lab {
namespace {

Cartridge rules_of(const isles::Level& level) {
  ReLUBuilder game;
  isles::add_rules(game, level);
  return game.build();
}

/// A jump's height after t ticks is t jump - t (t - 1) / 2 gravity. Each sample has those two
/// factors, and the height that the running game reached. Every fourth tick is held out.
Split observe_jump() {
  Engine engine(rules_of({}));
  must(engine.step());
  const float ground = must(engine.state("player_y"));
  must(engine.pulse("jump"));
  Split seen;
  for (int tick = 1; tick <= 24; ++tick) {
    must(engine.step());
    const auto t = static_cast<float>(tick);
    (tick % 4 == 0 ? seen.held_out : seen.training)
        .add(std::array{t, -t * (t - 1) / 2}, std::array{must(engine.state("player_y")) - ground});
  }
  return seen;
}

float rms_error(const Tensor& predicted, const Dataset& samples) {
  return std::sqrt(mse(predicted, samples.targets()).number());
}

/// (state and controls, next state), in episodes of the pilot or of random buttons.
Dataset transitions_of(const Cartridge& game, Rng rng) {
  Dataset samples;
  for (int episode = 0; episode < 48; ++episode) {
    Engine engine(game);
    std::vector<float> controls(game.controls().size());
    for (int tick = 0; tick < 128; ++tick) {
      for (std::size_t i = 0; i < controls.size(); ++i) {
        const ControlRole role = game.manifest().controls[i].role;
        if (role == ControlRole::pilot) controls[i] = episode % 3 == 0 ? 1 : 0;
        if (role == ControlRole::action && rng.chance(0.08)) controls[i] = 1 - controls[i];
      }
      must(engine.step(controls));
      samples.add(std::vector<float>(engine.tick_inputs().begin(), engine.tick_inputs().end()),
                  engine.state(), episode);
    }
  }
  return samples;
}

/// The percentage of transitions with a flag that is more than 0.0001 from both 0 and 1.
double broken_share(const Cartridge& game, const Matrix& next_states) {
  int broken = 0;
  for (int row = 0; row < next_states.rows(); ++row) {
    bool any = false;
    for (int i = 0; i < next_states.columns(); ++i) {
      const float value = next_states(row, i);
      any |= game.states()[i].is_button() && std::min(std::abs(value), std::abs(value - 1)) > 1e-4F;
    }
    broken += any ? 1 : 0;
  }
  return 100.0 * broken / next_states.rows();
}

/// The percentage of transitions with a value that is not whole, which the engine would refuse.
double off_lattice_share(const Matrix& outputs) {
  const auto is_whole = [](float value) { return value == std::round(value); };
  int off = 0;
  for (int row = 0; row < outputs.rows(); ++row)
    off += std::ranges::all_of(outputs.row(row), is_whole) ? 0 : 1;
  return 100.0 * off / outputs.rows();
}

}  // namespace

void fit_jump(Experiment& experiment) {
  const Split seen = observe_jump();
  const Tensor constants = Matrix::of({{10, 1}});  // a poor guess at the jump and gravity
  const auto heights = [&](const Dataset& at) { return linear(at.inputs(), constants, 0); };
  Adam adam({constants}, {.rate = 0.2F, .beta2 = 0.99F});
  experiment.train(
      adam,
      {.steps = 3000,
       .final_rate_share = 0.0001F,
       .held_out = [&] { return mse(heights(seen.held_out), seen.held_out.targets()).number(); },
       .name = "Squared error of the height"},
      [&](Step&) { return mse(heights(seen.training), seen.training.targets()); });
  const Network fitted = experiment.keep("fitted.json", network_of({Dense(constants, 0)}));
  const Matrix found = run_network(fitted, Matrix::of({{1, 0}, {0, 1}}));
  constexpr double rounding = 1e-5;  // five steps of a float32 near 26
  experiment.report({"observations", 1.0 * seen.training.size()});
  experiment.report({"jump speed, off 26 by", std::abs(found(0, 0) - 26.0), rounding});
  experiment.report({"gravity, off 2 by", std::abs(found(1, 0) - 2.0), rounding});
  experiment.report({"held-out RMSE, quarter units",
                     rms_error(run_network(fitted, seen.held_out.inputs()), seen.held_out)});
  const Dense exact = least_squares(seen.training, {.bias = false});
  experiment.report(
      {"baseline, least squares", rms_error(exact(seen.held_out.inputs()), seen.held_out)});

  std::vector<Series> series = {{"fitted"}, {"observed", {}, true}, {"held out", {}, true}};
  for (int tenth = 0; tenth <= 250; ++tenth) {
    const float t = static_cast<float>(tenth) / 10;
    series[0].points.push_back({t, run_network(fitted, Matrix::of({{t, -t * (t - 1) / 2}}))(0, 0)});
  }
  for (const auto& [index, samples] : {std::pair{1, &seen.training}, {2, &seen.held_out}}) {
    for (int i = 0; i < samples->size(); ++i)
      series[index].points.push_back({samples->inputs()(i, 0), samples->targets()(i, 0)});
  }
  experiment.figure().plot({"Height of a jump", "ticks", series});
}

void train_every_rule(Experiment& experiment) {
  const Cartridge game = rules_of({});
  const Cartridge changed = rules_of({.gravity = 3, .jump_speed = 24});
  const Split data = transitions_of(changed, Rng(713)).split(1.0 / 3);
  const int states = data.training.targets().columns();
  const Tensor gain = Scaling::of(data.training.targets()).gain();
  const auto error = [&](const Tensor& outputs, const Dataset& samples) {
    return mse(slice_columns(outputs, 0, states), samples.targets(), gain * gain);
  };
  const auto broken = [&](const Tensor& outputs) {
    return broken_share(game, slice_columns(outputs, 0, states).value());
  };

  const TrainableNetwork rules(game.rules());
  Series broken_curve = {"held out", {{0, 0}}};
  Adam adam(rules.parameters(), {.rate = 1e-4F});
  const auto measure = [&] {
    const Tensor outputs = rules(data.held_out.inputs());
    broken_curve.points.push_back(
        {static_cast<double>(broken_curve.points.size()), broken(outputs)});
    return error(outputs, data.held_out).number();
  };
  experiment.train(
      adam, {.steps = 2000, .held_out = measure, .points = 40, .name = "Normalised squared error"},
      [&](Step&) { return error(rules(data.training.inputs()), data.training); });
  for (auto& point : broken_curve.points)
    point[0] *= experiment.share_of(2000) / std::max(1.0, broken_curve.points.back()[0]);
  experiment.figure().plot({"Transitions with a broken flag, %", "steps", {broken_curve}});

  const Network trained = experiment.keep("unfrozen.json", rules.network());
  for (const auto& [name, network] :
       {std::pair{"before training", &game.rules()},
        {"with every weight trained", &trained},
        {"baseline, compiled with the new constants", &changed.rules()}}) {
    const Tensor outputs = run_network(*network, data.held_out.inputs());
    experiment.report({.what = strings::concat(name, ": held-out MSE"),
                       .value = error(outputs, data.held_out).number(),
                       .at_most = network == &trained ? std::optional(1.1e-5) : std::nullopt});
    // These two are the warning, and have no target.
    experiment.report({strings::concat(name, ": broken flags, %"), broken(outputs)});
    experiment.report({strings::concat(name, ": states off their lattice, %"),
                       off_lattice_share(outputs.value())});
  }
}

}  // namespace lab
