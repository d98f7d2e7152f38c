// Trains a model while a game uses it. Any thread may make any call. A prediction takes no lock and
// never waits, and sees the model as some whole update left it.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "neuralengine/memlp/terrain.hpp"

namespace neuralengine::memlp {

/// What a Learner teaches, how hard it works, and where it saves.
struct LearnerOptions {
  /// If given, it is written every so many epochs, and on stopping.
  std::filesystem::path checkpoint = {};
  int epochs_between_checkpoints = 20;  ///< At least 1; stop() saves whatever the count.
  /// If any, a quarter of train_epoch's samples use this weather.
  std::vector<Climate> climate = {};
  /// The thread rests this long between epochs, or longer if it would take over `core_share`.
  std::chrono::milliseconds rest{50};
  double core_share = 0.007;  ///< Of one core: above 0, and at most 1.
  /// What an epoch does after the player's feedback, in place of train_epoch: for other heads.
  /// Like the function given to edit(), it may only read from the Learner and give it feedback.
  std::function<void(Model&)> teach = {};
};

/// Owns a model, trains a copy of it, and publishes each update whole.
class Learner {
 public:
  static constexpr std::size_t feedback_capacity = 4096;  ///< Past it, the oldest are dropped.

  /// It starts no thread. Refuses a model that fails its check().
  explicit Learner(const Model& model, LearnerOptions options = {});
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;
  /// Stops. Call stop() yourself to learn whether the last checkpoint was written.
  ~Learner();

  /// Starts the thread that runs epochs, unless it is running already.
  void start();
  /// Learns any feedback that is left, and writes the checkpoint if the model has changed.
  /// Returns status().
  Status stop();
  /// One epoch, on the calling thread: for a host with a job system, or that wants repeatable runs.
  void run_epoch();
  /// Why the thread's latest epoch or checkpoint failed, if it did. It carries on regardless.
  [[nodiscard]] Status status() const;

  /// Calls `use(const Model&)`, and returns its result. Training waits for it, so keep it short,
  /// and from it make no call on this Learner but to read or to give feedback.
  template <class Use>
  auto read(const Use& use) const {
    const Reading reading(*this);
    return use(*reading.model);
  }
  /// A copy of the latest model, which allocates.
  [[nodiscard]] Model model() const {
    return read([](const Model& now) { return now; });
  }
  /// plant_chances, by the latest model.
  [[nodiscard]] PlantChances plants(const Features& features) const {
    return read([&](const Model& now) { return plant_chances(now, features); });
  }
  /// predict_biome, by the latest model.
  [[nodiscard]] Biome biome(const Features& features) const {
    return read([&](const Model& now) { return predict_biome(now, features); });
  }
  /// predict_texture, by the latest model.
  [[nodiscard]] Texture texture(const Features& features) const {
    return read([&](const Model& now) { return predict_texture(now, features); });
  }

  /// Notes that the player placed this plant here, which teaches it and counts as a preference.
  /// Returns false, and notes nothing, if a feature is not finite.
  bool record_place(const Features& features, Plant plant);
  /// Notes that the player broke it, which teaches a third of each other plant. Fails likewise.
  bool record_break(const Features& features, Plant plant);
  /// How many such notes wait for the next epoch.
  [[nodiscard]] std::size_t pending_feedback() const;

  /// Changes the model between epochs, as to adopt a bundle or to learn a dataset. If the result
  /// fails its check(), nothing changes.
  Status edit(const std::function<void(Model&)>& change);

 private:
  struct Shared;

  struct Reading {
    explicit Reading(const Learner& learner);
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;
    ~Reading();

    Shared& shared;
    std::size_t door;
    const Model* model;
  };

  std::unique_ptr<Shared> shared_;
};

}  // namespace neuralengine::memlp
