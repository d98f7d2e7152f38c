#include "neuralengine/learning/training.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "data_witness.hpp"
#include "neuralengine/learning/checkpoint.hpp"
#include "neuralengine/progress.hpp"

namespace neuralengine::learning {
namespace {

using Loss = std::function<Tensor(Step&)>;

/// One call of train(). It gives the optimiser its rate back, however the call ends.
class Run {
 public:
  Run(Optimizer& optimizer, const TrainingOptions& options, const Loss& loss)
      : optimizer_(optimizer), options_(options), loss_(loss), full_rate_(optimizer.rate()) {
    if (options.steps < 1 || options.points < 1)
      throw Refusal("training needs at least one step, and one point of its curve");
    if (options.resume && options.checkpoint.empty())
      throw Refusal("there is no checkpoint named to resume from");
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { optimizer_.set_rate(full_rate_); }

  Curve run() {
    if (options_.resume && std::filesystem::exists(options_.checkpoint)) resume();
    if (!options_.checkpoint.empty() && step_of(std::ssize(curve_)) < options_.steps)
      require(check_writable(options_.checkpoint, checkpoint_file));
    const int first = step_of(std::ssize(curve_));
    const std::string unit = "steps of " + options_.name;
    Progress progress(options_.steps, unit.c_str(), first);
    double total = 0;
    for (int index = first; index < options_.steps; ++index) {
      Step step = step_at(index);
      optimizer_.set_rate(rate_at(index));
      total += optimizer_.step([&] { return loss_(step); });
      if (index + 1 == step_of(std::ssize(curve_) + 1)) add_point(std::exchange(total, 0));
      if (!options_.quiet) progress.reach(index + 1);
    }
    return curve_;
  }

 private:
  static void require(const Status& status) {
    if (!status) throw Refusal(status.message().c_str());
  }

  [[nodiscard]] Step step_at(int index) const {
    return {Rng(options_.seed, index), index,
            static_cast<float>(index) / static_cast<float>(options_.steps)};
  }

  struct Probe {
    float loss;
    std::string datasets;
  };

  /// Takes the latest step's loss again. Other data gives another fingerprint if it is in a
  /// Dataset, and otherwise most likely another loss.
  [[nodiscard]] Probe probe() const {
    Step step = step_at(step_of(std::ssize(curve_)) - 1);
    DataWitness witness;
    const float loss = loss_(step).number();
    return {loss, strings::concat(witness.fingerprint())};
  }

  /// A measure that does not repeat itself shows nothing. Other CPUs round differently.
  static bool differs(float stored, const std::function<float()>& measure) {
    const float now = measure();
    return std::abs(now - stored) > 1e-3 * std::abs(stored) + 1e-9 && measure() == now;
  }

  [[nodiscard]] int step_of(std::int64_t point) const {
    return static_cast<int>(point * options_.steps / std::min(options_.points, options_.steps));
  }

  [[nodiscard]] float rate_at(int index) const {
    const double done = 1.0 * index / options_.steps;
    const double climb = std::min(1.0, (index + 1) / (0.02 * options_.steps));
    const double fall = (1 + std::cos(std::numbers::pi * done)) / 2;
    return static_cast<float>(full_rate_ * climb * std::lerp(options_.final_rate_share, 1.0, fall));
  }

  void add_point(double total_loss) {
    const int step = step_of(std::ssize(curve_) + 1);
    curve_.push_back({step, static_cast<float>(total_loss / (step - step_of(std::ssize(curve_)))),
                      options_.held_out ? options_.held_out() : 0});
    if (options_.checkpoint.empty()) return;
    Checkpoint checkpoint;
    checkpoint.notes["plan"] = plan();
    checkpoint.put("optimizer", optimizer_.state());
    for (const CurvePoint& point : curve_)
      checkpoint.groups["curve"].push_back(Matrix::of({{point.loss, point.held_out}}));
    const Probe seen = probe();
    checkpoint.groups["probe"] = {Matrix::of({{seen.loss}})};
    checkpoint.notes["datasets"] = seen.datasets;
    require(save_checkpoint(checkpoint, options_.checkpoint));
  }

  [[nodiscard]] std::string plan() const {
    return strings::concat(options_.steps, " steps and ", options_.points, " points, from seed ",
                           options_.seed, ", at rate ", full_rate_);
  }

  /// An older checkpoint has no probe.
  [[nodiscard]] bool has_other_data(Checkpoint& checkpoint) const {
    const float held_out = curve_.back().held_out;
    if (options_.held_out && held_out != 0 && differs(held_out, options_.held_out)) return true;
    const std::vector<Matrix>& stored = checkpoint.groups["probe"];
    if (stored.size() != 1 || stored[0].size() != 1) return false;
    const std::string datasets = probe().datasets;
    return (datasets != checkpoint.notes["datasets"] && datasets == probe().datasets) ||
           differs(stored[0].values()[0], [this] { return probe().loss; });
  }

  void resume() {
    Result<Checkpoint> checkpoint = load_checkpoint(options_.checkpoint);
    if (!checkpoint) throw Refusal(checkpoint.message().c_str());
    const std::string file = options_.checkpoint.string();
    if (checkpoint->notes["plan"] != plan()) {
      throw Refusal(file.c_str(), ": it is of ", strings::quote(checkpoint->notes["plan"]),
                    ", not ", plan());
    }
    for (const Matrix& point : checkpoint->groups["curve"]) {
      if (point.size() != 2 || step_of(std::ssize(curve_)) >= options_.steps)
        throw Refusal(file.c_str(), ": its curve is misshapen");
      curve_.push_back({step_of(std::ssize(curve_) + 1), point.values()[0], point.values()[1]});
    }
    Checkpoint before;
    before.put("optimizer", optimizer_.state());
    require(checkpoint->get("optimizer", optimizer_.state()).in_file(file));
    if (curve_.empty()) return;
    if (has_other_data(*checkpoint)) {
      require(before.get("optimizer", optimizer_.state()));
      throw Refusal(
          file.c_str(),
          ": it was trained on other data, or with another loss; remove it, or name another file");
    }
    if (curve_.back().step == options_.steps) {
      std::fprintf(stderr,
                   "%s: this run has finished, so its weights are loaded and nothing is trained\n",
                   file.c_str());
    }
  }

  Optimizer& optimizer_;
  const TrainingOptions& options_;
  const Loss& loss_;
  float full_rate_;
  Curve curve_;
};

}  // namespace

Curve train(Optimizer& optimizer, const TrainingOptions& options,
            const std::function<Tensor(Step&)>& loss) {
  return Run(optimizer, options, loss).run();
}

}  // namespace neuralengine::learning
