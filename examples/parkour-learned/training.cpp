// First the recorded rows; then mostly the model's own rollouts, labelled by the teacher, with the
// noise of rounding on its weights; then they are rounded a few at a time, while the rest adapt.
#include "training.hpp"

#include <deque>

#include "bench.hpp"
#include "model.hpp"
#include "recording.hpp"
#include "rollouts.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine::learning;
using neuralengine::detail::concat;

/// How far the model is taught to keep from walls and ceilings, so that its errors stay outside
/// them.
constexpr float clearance = 0.05F;

/// The nearest place where the player is clear of every voxel, if there is one close by.
std::optional<Vector> nearest_clear(const Vector& at, const Map& map) {
  const Vector half = {half_size[0] + clearance, half_size[1] + clearance / 2,
                       half_size[2] + clearance};
  const auto is_clear = [&](const Vector& place) {
    return !map.overlaps({place[0], place[1] + clearance / 2, place[2]}, half);
  };
  if (is_clear(at)) return at;
  std::optional<Vector> nearest;
  float shortest = 0.6F;
  for (int way = 1; way < 27; ++way) {
    Vector moved = at;
    float length = 0;
    for (int axis = 0, digits = way; axis < 3; ++axis, digits /= 3) {
      if (digits % 3 == 0) continue;
      const float sign = digits % 3 == 1 ? 1 : -1;
      const float face =
          sign * at[axis] - half_size[axis] - (axis == 1 && sign > 0 ? 0 : clearance);
      const float push = std::ceil(face) - face + 0.002F;
      moved[axis] += sign * push;
      length += push;
    }
    if (length >= shortest || !is_clear(moved)) continue;
    shortest = length;
    nearest = moved;
  }
  return nearest;
}

/// The teacher's step, but for two things. The teacher would hold a player who has strayed into a
/// voxel there for ever; this leads it out. And it stops a little short of walls and ceilings.
/// Nothing, if the player is too deep in.
std::optional<Outcome> forgiving_label(const Player& player, const Keys& keys, const Map& map) {
  Player next = player;
  const std::optional<Vector> start =
      map.overlaps(player.at) ? nearest_clear(player.at, map) : player.at;
  if (!start) return std::nullopt;
  next.at = *start;
  step_teacher(next, keys, map);
  next.at = nearest_clear(next.at, map).value_or(next.at);
  return outcome_of(player, next);
}

Dataset own_rollouts(const Predictor& model, int rows, Rng& rng) {
  Dataset samples;
  while (samples.size() < rows) {
    const Map map = Map::numbered(first_practice_map + rng.below(practice_maps));
    const int patience = rng.chance(0.25) ? human_patience : 1;
    RandomKeys random(rng.next(), patience);
    Player player;
    for (int step = 0; step < rollout_steps && player.at[1] >= lowest; ++step) {
      const Keys keys = random.next();
      const std::optional<Outcome> label = forgiving_label(player, keys, map);
      if (!label) break;
      // What went wrong is rare, and counts for more.
      const Vector raised = {player.at[0], player.at[1] + (player.grounded ? 0.02F : 0),
                             player.at[2]};
      const int copies = map.overlaps(raised) ? 5 : rng.below(2);
      for (int i = 0; i < copies; ++i) samples.add(pack(observe(player, keys, map)), *label);
      step_trained(player, keys, map, model);
    }
  }
  return samples;
}

/// Errors in the units that matter: a hundredth of a voxel decides a landing.
Tensor physics_loss(const Tensor& predicted, const Tensor& targets) {
  const Tensor per_unit = Matrix::of({{60, 120, 60, 1, 0.5F, 1, 1}});
  constexpr float delta = 0.005F;  // Errors under it count for little, and add up to a creep.
  return huber(predicted * per_unit, targets * per_unit, delta) * (1 / delta);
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

std::vector<int> widths_of(const std::string& size) {
  std::vector<int> widths = {39, std::stoi(size), 7};
  if (const std::size_t cross = size.find('x'); cross != std::string::npos)
    widths.insert(widths.end() - 1, std::stoi(size.substr(cross + 1)));
  return widths;
}

/// The one-step loss says little of how a model plays, so rollouts on practice maps choose.
class Selection {
 public:
  explicit Selection(int episodes) : episodes_(episodes) {}

  void consider(const Layers& layers) {
    const Predictor model(dense_of(layers));
    double faults = 0;
    for (const auto& [patience, weight] : {std::pair{1, 1.0}, {human_patience, 0.25}}) {
      const Drift drift = measure_rollouts(trained_physics(model), Maps::seen, episodes_, patience);
      faults += weight * (100 - drift.agreement + 2 * (drift.tunnelling + drift.embedded) +
                          20 * drift.position_error);
    }
    if (faults >= fewest_faults_) return;
    fewest_faults_ = faults;
    best_ = layers;
  }

  [[nodiscard]] const Layers& best() const { return best_; }

 private:
  int episodes_;
  Layers best_;
  double fewest_faults_ = HUGE_VAL;
};

class Trainer {
 public:
  Trainer(lab::Experiment& experiment, const Split& data, const std::string& size,
          Selection& selection)
      : experiment_(experiment),
        data_(data),
        selection_(selection),
        name_(concat("39-", size, "-7")),
        model_(widths_of(size), experiment.rng()),
        own_({data.training.batch(65'536, experiment.rng())}),
        held_out_(data.held_out.batch(8192, experiment.rng())) {
    model_.normalise(data.training);
    // A voxel that is seldom there would otherwise be magnified.
    std::ranges::fill(model_.input_scaling.deviation.edit().first(first_offset), 0.25F);
  }

  void run() {
    const float rate = 0.1F / static_cast<float>(model_.layers[0].weights.rows());
    run_stage(": in float", 600'000, Adam(model_.parameters(), {.rate = rate, .clip = 1}));
    rounding_.emplace(model_.folded());
    run_stage(": being rounded", 150'000,
              Adam(parameters_of(model_, *rounding_), {.rate = 0.0002F, .clip = 1}));
    offer();
  }

 private:
  [[nodiscard]] std::vector<Dense> layers() const {
    return rounding_ ? (*rounding_)(model_.folded()) : model_.folded();
  }

  void run_stage(const char* stage, int steps, Adam&& adam) {
    const auto measure = [&] {
      return physics_loss(run_layers(layers(), held_out_.inputs()), held_out_.targets()).number();
    };
    experiment_.train(adam, {.steps = steps, .held_out = measure, .name = name_ + stage},
                      [&](Step& step) { return loss(step); });
  }

  void offer() { selection_.consider(rounding_->finish(model_.folded())); }

  Tensor loss(Step& step) {
    if (step.index % 400 == 0 && rounding_ && step.share_done > 0.8F) offer();
    if (step.index % 1000 == 0 && (rounding_ || step.share_done > 0.1F)) {
      // The last fifth of the steps, with every weight fixed, is for the biases and the scales.
      if (rounding_) rounding_->fix(model_.folded(), 1.25F * step.share_done);
      // With only the latest, it would mend one fault and go back to the one before.
      own_.push_back(own_rollouts(Predictor(layers()), 16'384, step.rng));
      if (own_.size() > 48) own_.pop_front();
    }
    Tensors inputs;
    Tensors targets;
    for (int part = 0; part < 8; ++part) {
      const Dataset batch =
          (part == 0 ? data_.training : step.rng.one_of(own_)).batch(32, step.rng);
      inputs.emplace_back(batch.inputs());
      targets.emplace_back(batch.targets());
    }
    const std::vector<Dense> now =
        rounding_ ? layers()
                  : with_rounding_noise(layers(), std::min(step.share_done, 0.5F), step.rng);
    return physics_loss(run_layers(now, join_rows(inputs)), join_rows(targets));
  }

  lab::Experiment& experiment_;
  const Split& data_;
  Selection& selection_;
  std::string name_;
  Mlp model_;
  std::optional<GradualRounding> rounding_;
  std::deque<Dataset> own_;
  Dataset held_out_;
};

Layers train_model(lab::Experiment& experiment, const Split& data, const std::string& size) {
  // Longer training already offers more models; each need not be tried for longer too.
  constexpr int episodes = 400;
  Selection selection(std::min(episodes, experiment.share_of(episodes)));
  // With no neuron to spare, much depends on the starting weights.
  for (int tries = size == "24" ? 3 : 1; tries > 0; --tries)
    Trainer(experiment, data, size, selection).run();
  return selection.best();
}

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
        experiment.checking() ? Bytes() : encode_model(train_model(experiment, data, size)),
        model_file_kind);
    const Layers layers = lab::must(decode_model(file).within(file_of(size)));
    const Predictor model(dense_of(layers));
    experiment.report({.what = concat("39-", size, "-7: one-step grounded agreement, %"),
                       .value = one_step_agreement(model, data.held_out),
                       .at_least = 98});
    for (const lab::Finding& finding : judge(layers)) experiment.report(finding);
  }
}

}  // namespace learned_parkour
