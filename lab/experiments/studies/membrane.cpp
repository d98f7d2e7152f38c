// A learned material: a periodic 16 x 16 membrane of linear springs, stepped by one 5 x 5
// convolution. A field has a row for each point: its height, its speed, and the force on it.
#include <cmath>

#include "studies.hpp"

namespace lab::membrane {
namespace {

constexpr Extent extent = {16, 16};
constexpr Window window = {.side = 5, .padding = Padding::wrap};
constexpr float time_step = 0.1F;
constexpr float stiffness = 6;
constexpr float tether = 0.5F;
constexpr float damping = 0.12F;
constexpr int rollout_steps = 1000;

/// `from`, moved for `time` at the rates that hold at `at`.
Matrix moved(Matrix from, const Matrix& at, float time) {
  const auto height = [&](int x, int y) { return at((y + 16) % 16 * 16 + (x + 16) % 16, 0); };
  for (int i = 0; i < extent.pixels(); ++i) {
    const auto [y, x] = std::div(i, 16);
    const float pull =
        height(x - 1, y) + height(x + 1, y) + height(x, y - 1) + height(x, y + 1) - 4 * at(i, 0);
    from(i, 0) += time * at(i, 1);
    from(i, 1) += time * (stiffness * pull - tether * at(i, 0) - damping * at(i, 1) + at(i, 2));
  }
  return from;
}

Matrix runge_kutta(Matrix field, int substeps) {
  const float h = time_step / static_cast<float>(substeps);
  for (int i = 0; i < substeps; ++i) {
    const Matrix second = moved(field, field, h / 2);
    const Matrix third = moved(field, second, h / 2);
    const Matrix fourth = moved(field, third, h);
    field =
        moved(moved(moved(moved(field, field, h / 6), second, h / 3), third, h / 3), fourth, h / 6);
  }
  return field;
}

Matrix teacher(const Matrix& field) { return runge_kutta(field, 16); }

/// An episode for each of 64 random fields.
Dataset random_patches(Rng& rng) {
  Dataset samples;
  for (int episode = 0; episode < 64; ++episode) {
    Matrix field(extent.pixels(), 3);
    for (float& value : field.values()) value = rng.normal();
    const Matrix seen = patches(field, extent, window);
    const Matrix next = teacher(field);
    for (int i = 0; i < seen.rows(); ++i) samples.add(seen.row(i), next.row(i).first(2), episode);
  }
  return samples;
}

/// The heights after each step, under a blow every 80 steps.
Matrix rollout(const std::function<Matrix(const Matrix&)>& step) {
  Rng rng(713);
  Matrix field(extent.pixels(), 3);
  Matrix heights(rollout_steps, extent.pixels());
  for (int tick = 0; tick < rollout_steps; ++tick) {
    const int struck = tick % 80 == 0 ? rng.below(extent.pixels()) : -1;
    for (int i = 0; i < extent.pixels(); ++i) {
      const float away = std::hypot(i % 16 - struck % 16, i / 16 - struck / 16);
      field(i, 2) = struck < 0 ? 0 : 40 * std::exp(-away * away / 3);
    }
    const Matrix next = step(field);
    for (int i = 0; i < extent.pixels(); ++i) {
      heights(tick, i) = field(i, 0) = next(i, 0);
      field(i, 1) = next(i, 1);
    }
  }
  return heights;
}

/// Adds the RMSE at each step to the plot, and returns their mean.
double drift(const std::string& name, const Matrix& heights, const Matrix& truth, Plot& plot) {
  Series& series = plot.series.emplace_back(Series{name});
  double total = 0;
  for (int tick = 0; tick < rollout_steps; ++tick) {
    const std::array row = {tick};
    const double error = std::sqrt(mse(heights.pick_rows(row), truth.pick_rows(row)).number());
    series.points.push_back({tick + 1.0, error});
    total += error;
  }
  return total / rollout_steps;
}

Image last_heights(const Matrix& heights) {
  Matrix colors;
  for (const float height : heights.row(rollout_steps - 1))
    colors.add_row(std::array{0.95F + 2 * std::min(height, 0.0F), 0.95F - 1.2F * std::abs(height),
                              0.95F - 2 * std::max(height, 0.0F)});
  return image_of(colors, extent.width);
}

}  // namespace

void study(Experiment& experiment) {
  const Split data = random_patches(experiment.rng()).split(0.25);
  const Network network =
      experiment.keep("membrane.json", network_of({least_squares(data.training, {.bias = false})}));
  // Each input alone gives a column of the weights.
  const int taps = data.training.inputs().columns();
  Matrix weights(2, taps);
  for (int tap = 0; tap < taps; ++tap) {
    const Matrix response = run_network(network, one_hot(std::array{tap}, taps));
    for (const int i : {0, 1}) weights(i, tap) = response(0, i);
  }
  const Convolution material(Dense(weights, Matrix(1, 2)), window);
  const auto learned = [&](const Matrix& field) { return material(field, extent).value(); };
  const auto one_step = [](const Matrix& field) { return runge_kutta(field, 1); };

  const Matrix truth = rollout(teacher);
  const Matrix heights = rollout(learned);
  Plot plot = {"Membrane: RMSE of the height", "steps", {}, true};
  experiment.report({"weights", static_cast<double>(weights.size())});
  experiment.report({"RMS height of the rollout", std::sqrt(mean(Tensor(truth) * truth).number())});
  experiment.report(
      {"held-out patches, RMSE",
       std::sqrt(mse(material.filter(data.held_out.inputs()), data.held_out.targets()).number())});
  experiment.report({"held-out rollout of 1,000 steps, mean height RMSE",
                     drift("convolution", heights, truth, plot), 0.00097});
  experiment.report(
      {"baseline, one Runge-Kutta step", drift("one RK4 step", rollout(one_step), truth, plot)});
  if (experiment.checking()) return;

  const Matrix field(extent.pixels(), 3, 1);
  experiment.report(
      {"time, the convolution's over the baseline's",
       seconds_each([&] { learned(field); }) / seconds_each([&] { one_step(field); })});
  experiment.figure().plot(plot);
  experiment.figure().picture("The teacher, after 1,000 steps", last_heights(truth));
  experiment.figure().picture("The convolution", last_heights(heights));
}

}  // namespace lab::membrane
