// A model trains in floats, on its own rollouts; then its weights are rounded to int8.
#include "training.hpp"

#include "bench.hpp"
#include "practice.hpp"
#include "selection.hpp"
#include "soap.hpp"
#include "symmetric.hpp"
#include "wiring.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine::learning;
using neuralengine::strings::concat;

/// In the units that matter: a hundredth of a voxel decides a landing. Errors under `delta` count
/// for little, and add up to a creep.
Tensor motion_loss(const Tensor& predicted, const Tensor& targets, const Tensor& per_unit,
                   float delta) {
  return huber(predicted * per_unit, targets * per_unit, delta) * (7 / delta);
}

/// A smooth hinge on the grounded score: only its side of 0.5 matters.
Tensor hinge_loss(const Tensor& predicted, const Tensor& targets) {
  constexpr float sharpness = 4;
  const Tensor margins = (slice_columns(predicted, 6, 1) - 0.5F) *
                         (slice_columns(targets, 6, 1) - 0.5F) * (2 * sharpness);
  Matrix terms = margins.value();
  for (float& term : terms.values()) term = std::sqrt(1 + term * term) - term;
  const auto pass_back = [margins](const Matrix& incoming, const Matrix& result) {
    for (int i = 0; i < result.rows(); ++i) {
      const float root = std::sqrt(1 + margins.value()(i, 0) * margins.value()(i, 0));
      (*margins.sink())(i, 0) -= incoming(i, 0) * result(i, 0) / root;
    }
  };
  return mean(Tensor::derived(std::move(terms), {margins}, pass_back));
}

Tensor symmetric_loss(const Tensor& predicted, const Tensor& targets, float delta) {
  const Tensor per_unit = Matrix::of({{40, 40, 40, 2.5F, 1.5F, 2.5F, 0}});
  return motion_loss(predicted, targets, per_unit, delta) + 8 * hinge_loss(predicted, targets);
}

/// The wired grounded scores run to hundreds, so one on the wrong side has a bounded cost.
Tensor wired_loss(const Tensor& predicted, const Tensor& targets, float delta) {
  const Tensor grounded = sigmoid(2 * (slice_columns(predicted, 6, 1) - 0.5F));
  const Tensor per_unit = Matrix::of({{60, 120, 60, 0.3F, 0.5F, 0.3F, 0}});
  return motion_loss(predicted, targets, per_unit, delta) +
         6 * mse(grounded, slice_columns(targets, 6, 1));
}

double one_step_agreement(const Predictor& model, const Dataset& samples) {
  int agreed = 0;
  for (int i = 0; i < samples.size(); ++i) {
    Outcome outcome;
    model.run(samples.inputs().row(i), outcome);
    agreed += (outcome[6] >= 0.5F) == (samples.targets()(i, 6) == 1) ? 1 : 0;
  }
  return 100.0 * agreed / samples.size();
}

std::vector<int> hidden_widths_of(const std::string& size) {
  std::vector<int> widths = {std::stoi(size)};
  if (const std::size_t cross = size.find('x'); cross != std::string::npos)
    widths.push_back(std::stoi(size.substr(cross + 1)));
  return widths;
}

class Trainer {
 public:
  Trainer(lab::Experiment& experiment, const Split& data, const std::string& size)
      : experiment_(experiment),
        data_(data),
        held_out_(data.held_out.batch(8192, experiment.rng())),
        name_(concat("39-", size, "-7")),
        widths_(hidden_widths_of(size)),
        // Longer training already offers more models; each need not be tried for longer too.
        episodes_(std::min(1500, experiment.share_of(1500))) {}

  Layers run() { return widths_ == std::vector{WiredMlp::width} ? from_wiring() : from_random(); }

 private:
  static constexpr float finest_delta = 0.005F;
  static constexpr int steps_between_rollouts = 200;
  static constexpr Clearance clearance = {.wall = 0.06F, .floor = 0.025F, .ceiling = 0.01F};

  struct Stage {
    const char* name;
    int steps;
    bool is_drawn;  ///< Only the first try of each stage is, which keeps the sheet legible.
    Tensor (*loss)(const Tensor& predicted, const Tensor& targets, float delta);
    float first_delta = finest_delta;
    float teacher_share = 0;  ///< For so much of the stage the model is too poor to play.
  };

  Layers from_wiring() {
    Selection selection(episodes_);
    for (int i = 0; i < 4; ++i) {
      const WiredMlp model;
      Practice practice = new_practice(WiredMlp::clearance);
      Adam adam(model.parameters(), {.rate = 0.001F, .clip = 1});
      teach({"from its wiring", 30'000, i == 0, wired_loss, finest_delta, 0.1F}, adam, practice,
            [&] { return model.layers(); });
      selection.consider(model.rounded());
    }
    return selection.best();
  }

  Layers from_random() {
    // Much depends on which gates the starting weights lead to, and then on how they round.
    Selection selection(episodes_);
    for (int i = 0; i < (widths_.size() == 1 ? 4 : 3); ++i) {
      const SymmetricMlp model(widths_, experiment_.rng());
      Practice practice = new_practice(clearance);
      Soap soap(model.parameters(), 0.025F);
      teach({"in float", 100'000, i == 0, symmetric_loss, 0.3F, 0.1F}, soap, practice,
            [&] { return model.layers(); });
      for (int j = 0; j < 2; ++j) selection.consider(rounded(model.clone(), practice, i + j == 0));
    }
    return selection.best();
  }

  Layers rounded(const SymmetricMlp& model, Practice& practice, bool is_drawn) {
    GradualRounding rounding(model.layers());
    Adam adam(parameters_of(model, rounding), {.rate = 0.0005F, .clip = 1, .beta2 = 0.99F});
    teach(
        {"being rounded", 25'000, is_drawn, symmetric_loss}, adam, practice,
        [&] { return rounding(model.layers()); },
        // The last fifth of the steps, with every weight fixed, is for the biases and the scales.
        [&](float share_done) { rounding.fix(model.layers(), 1.25F * share_done); });
    return rounding.finish(model.layers());
  }

  [[nodiscard]] int practice_size() const {
    return std::clamp(experiment_.share_of(1 << 18), 1 << 13, 1 << 18);
  }

  Practice new_practice(const Clearance& its_clearance) {
    Practice practice(data_.training, practice_size(), its_clearance, experiment_.rng());
    practice.play(teacher_physics(), 2 * practice_size(), experiment_.rng());
    return practice;
  }

  void teach(const Stage& stage, Optimizer& optimizer, Practice& practice,
             const std::function<std::vector<Dense>()>& layers,
             const std::function<void(float share_done)>& before_rollouts = {}) {
    const auto loss = [&](Step& step) {
      if (step.index % steps_between_rollouts == 0 && step.share_done >= stage.teacher_share) {
        if (before_rollouts) before_rollouts(step.share_done);
        const Predictor model(layers());
        practice.play(trained_physics(model), 16 * steps_between_rollouts, step.rng);
      }
      auto [inputs, targets] = practice.batch(256, step.rng);
      const float delta =
          stage.first_delta * std::pow(finest_delta / stage.first_delta, step.share_done);
      return stage.loss(run_layers(layers(), std::move(inputs)), std::move(targets), delta);
    };
    TrainingOptions options = {
        .steps = stage.steps, .final_rate_share = 0.003F, .name = concat(name_, ": ", stage.name)};
    options.held_out = [&] {
      return stage.loss(run_layers(layers(), held_out_.inputs()), held_out_.targets(), finest_delta)
          .number();
    };
    if (stage.is_drawn) return experiment_.train(optimizer, options, loss);
    options.steps = experiment_.share_of(stage.steps);
    options.seed = experiment_.rng().next();
    train(optimizer, options, loss);
  }

  lab::Experiment& experiment_;
  const Split& data_;
  Dataset held_out_;
  std::string name_;
  std::vector<int> widths_;
  int episodes_;
};

}  // namespace

void train_models(lab::Experiment& experiment, const Dataset& recorded,
                  const std::vector<std::string>& sizes) {
  const Split data = recorded.split(0.2);
  int unchanged = 0;
  for (int i = 0; i < data.held_out.size(); ++i)
    unchanged += data.held_out.inputs()(i, is_grounded) == data.held_out.targets()(i, 6) ? 1 : 0;
  experiment.report({"baseline, grounded never changes: one-step agreement, %",
                     100.0 * unchanged / data.held_out.size()});
  for (const std::string& size : sizes) {
    const Bytes file = experiment.keep(
        file_of(size),
        experiment.checking() ? Bytes() : encode_model(Trainer(experiment, data, size).run()),
        model_file_kind);
    const Layers layers = lab::must(decode_model(file).within(file_of(size)));
    const Predictor model(dense_of(layers));
    experiment.report({.what = concat("39-", size, "-7: one-step grounded agreement, %"),
                       .value = one_step_agreement(model, data.held_out),
                       .at_least = 99.76});
    for (const lab::Finding& finding : judge(layers)) experiment.report(finding);
  }
}

}  // namespace learned_parkour
