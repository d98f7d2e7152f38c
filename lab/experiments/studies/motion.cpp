// Motion from demonstrations: gravity, jump speed, acceleration and drag, from three noisy jumps.
#include <algorithm>
#include <cmath>

#include "studies.hpp"

namespace lab::motion {
namespace {

constexpr int ticks = 24;
constexpr int jumps = 3;
constexpr float noise = 0.02F;

const Matrix& true_constants() {
  static const Matrix constants = Matrix::of({{0.32F, 4.5F, 0.3F, 0.85F}});
  return constants;
}

/// For each tick, a row for each jump: the push along x and z, each -1, 0 or 1.
std::vector<Matrix> random_pushes(Rng& rng) {
  std::vector<Matrix> pushes(ticks, Matrix(jumps, 2));
  for (int tick = 0; tick < ticks; ++tick) {
    if (tick > 0) pushes[tick] = pushes[tick - 1];
    for (float& push : pushes[tick].values())
      push = tick % 8 == 0 ? static_cast<float>(rng.between(-1, 1)) : push;
  }
  return pushes;
}

/// A push that is held shows the constants best. Each jump lets go at another time.
std::vector<Matrix> held_pushes() {
  std::vector<Matrix> pushes(ticks, Matrix::of({{1, 1}, {-1, 1}, {1, -1}}));
  for (int tick = ticks / 3; tick < ticks; ++tick) {
    for (int jump = 0; jump < tick / (ticks / 3); ++jump)
      std::ranges::fill(pushes[tick].row(jump), 0.0F);
  }
  return pushes;
}

/// A row of x, y and z for each tick and jump, tick by tick.
Tensor fly(const Tensor& constants, const std::vector<Matrix>& pushes) {
  const auto constant = [&](int index) { return slice_columns(constants, index, 1); };
  Tensor speed = Matrix(jumps, 2);
  Tensor place = Matrix(jumps, 2);
  Tensor climb = constant(1);
  Tensor height = Matrix(jumps, 1);
  Tensors path;
  for (const Matrix& push : pushes) {
    speed = speed * constant(3) + constant(2) * push;
    place = place + speed;
    height = height + climb;
    climb = climb - constant(0);
    path.push_back(join_columns({slice_columns(place, 0, 1), height, slice_columns(place, 1, 1)}));
  }
  return join_rows(path);
}

/// The same law as a recurrent cell, which `neuralengine run` plays. It starts as a jump does.
Network cell_of(const Matrix& constants) {
  enum Source : std::uint8_t { x, y, z, vx, vy, vz, push_x, push_z };
  const float gravity = constants(0, 0);
  const float acceleration = constants(0, 2);
  const float drag = constants(0, 3);
  NetworkSpec spec;
  spec.kind = NetworkKind::rules;
  spec.output_names = {"x", "y", "z", "vx", "vy", "vz"};
  for (const std::string& name : spec.output_names) spec.inputs.push_back({name});
  spec.inputs[vy].initial = constants(0, 1);
  for (const char* name : {"push_x", "push_z"}) spec.inputs.push_back({name, -1, 1, 1});
  const auto add = [&](float bias, const std::vector<Weight>& weights) {
    spec.outputs.add(bias, weights);
  };
  add(0, {{x, 1}, {vx, drag}, {push_x, acceleration}});
  add(0, {{y, 1}, {vy, 1}});
  add(0, {{z, 1}, {vz, drag}, {push_z, acceleration}});
  add(0, {{vx, drag}, {push_x, acceleration}});
  add(-gravity, {{vy, 1}});
  add(0, {{vz, drag}, {push_z, acceleration}});
  return must(Network::make(std::move(spec)));
}

/// As fly(), by the reference evaluator.
Matrix fly_cell(const Network& cell, const std::vector<Matrix>& pushes) {
  std::vector<float> start;
  for (const Input& state : cell.inputs().first(cell.outputs().size()))
    start.push_back(state.initial);
  Matrix states;
  for (int jump = 0; jump < jumps; ++jump) states.add_row(start);
  Tensors path;
  for (const Matrix& push : pushes) {
    states = run_network(cell, join_columns({states, push}).value());
    path.push_back(slice_columns(states, 0, 3));
  }
  return join_rows(path).value();
}

/// The baseline: least squares on the heights, and on differences of the other coordinates.
Matrix fit_by_differences(const Matrix& seen, const std::vector<Matrix>& pushes) {
  const auto at = [&](int tick, int jump, int axis) {
    return tick < 0 ? 0 : seen(tick * jumps + jump, axis);
  };
  Dataset heights;
  Dataset strides;
  for (int i = 0; i < seen.rows(); ++i) {
    const auto [tick, jump] = std::div(i, jumps);
    const auto t = static_cast<float>(tick + 1);
    heights.add(std::array{-t * (t - 1) / 2, t}, std::array{seen(i, 1)});
    for (const int axis : {0, 2}) {
      strides.add(std::array{pushes[tick](jump, axis / 2),
                             at(tick - 1, jump, axis) - at(tick - 2, jump, axis)},
                  std::array{at(tick, jump, axis) - at(tick - 1, jump, axis)});
    }
  }
  return join_columns({least_squares(heights, {.bias = false}).weights,
                       least_squares(strides, {.bias = false}).weights})
      .value();
}

struct Demonstrations {
  /// Each jump is shown `takes` times, and the observations are averaged.
  explicit Demonstrations(Rng& rng, int takes = 1)
      : pushes(held_pushes()), seen(fly(true_constants(), pushes).value()) {
    for (int take = 0; take < takes; ++take) {
      for (float& value : seen.values()) value += noise * rng.normal() / static_cast<float>(takes);
    }
  }

  std::vector<Matrix> pushes;
  Matrix seen;
};

Tensor first_guess() { return Matrix::of({{0.2F, 3.5F, 0.5F, 0.7F}}); }
constexpr AdamOptions fitting = {.rate = 0.03F, .beta2 = 0.99F};
const TrainingOptions schedule = {.steps = 2000, .final_rate_share = 0.0001F};

}  // namespace

void study(Experiment& experiment) {
  Rng fixed(713);
  const std::vector<Matrix> new_pushes = random_pushes(fixed);
  const Tensor truth = fly(true_constants(), new_pushes);
  const auto error_of = [&](const Tensor& constants) {
    return std::sqrt(mse(fly(constants, new_pushes), truth).number());
  };

  experiment.report({"held-out position RMSE before training", error_of(first_guess())});
  const Demonstrations shown(experiment.rng());
  const Demonstrations more(experiment.rng(), 4);
  const Tensors fits = {first_guess(), first_guess()};
  for (const int i : {0, 1}) {
    const Demonstrations& from = i == 0 ? shown : more;
    Adam adam({fits[i]}, fitting);
    TrainingOptions options = schedule;
    options.name = i == 0 ? "Squared error, from 3 jumps" : "Squared error, from 12 jumps";
    options.held_out = [&] { return std::pow(error_of(fits[i]), 2.0F); };
    experiment.train(adam, options,
                     [&](Step&) { return mse(fly(fits[i], from.pushes), from.seen); });
  }
  const auto kept_error = [&](const char* file, const Tensor& constants) {
    const Network cell = experiment.keep(file, cell_of(constants.value()));
    return std::sqrt(mse(fly_cell(cell, new_pushes), truth).number());
  };
  experiment.report({"held-out position RMSE, from 3 jumps (published: 0.00187)",
                     kept_error("motion.json", fits[0]), 0.003});
  // What the noise leaves in the best possible fit of two constants to the heights.
  experiment.report({"  expected from the noise in the heights alone",
                     noise * std::sqrt(2.0 / (jumps * ticks) / 3)});
  experiment.report({"  from 12 jumps", kept_error("motion-12.json", fits[1]), 0.0014});
  experiment.report({"baseline, least squares on differences, from 3 jumps",
                     error_of(fit_by_differences(shown.seen, shown.pushes))});
  if (experiment.checking()) return;

  for (int i = 0;
       const char* name : {"gravity (0.32)", "jump (4.5)", "acceleration (0.3)", "drag (0.85)"})
    experiment.report({name, fits[0].value()(0, i++)});
  // The error is almost all the luck of the noise, so one draw says little.
  std::vector<Series> draws = {{"trajectory fit", {}, true}, {"differences", {}, true}};
  std::array<std::vector<double>, 2> errors;
  for (int draw = 0; draw < experiment.share_of(25); ++draw) {
    const Demonstrations again(experiment.rng());
    const Tensor refit = first_guess();
    Adam refitter({refit}, fitting);
    train(refitter, schedule, [&](Step&) { return mse(fly(refit, again.pushes), again.seen); });
    errors[0].push_back(error_of(refit));
    errors[1].push_back(error_of(fit_by_differences(again.seen, again.pushes)));
  }
  for (const std::size_t i : {0, 1}) {
    std::ranges::sort(errors[i]);
    for (const double error : errors[i])
      draws[i].points.push_back({static_cast<double>(draws[i].points.size() + 1), error});
    experiment.report(
        {"median over more draws of the noise: " + draws[i].name, errors[i][errors[i].size() / 2]});
  }
  experiment.figure().plot(
      {"Held-out RMSE, by draw of the noise", "draws, best first", draws, true});
}

}  // namespace lab::motion
