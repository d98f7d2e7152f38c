// Readers and the trainer meet by the left-right method. There are two copies of the model: readers
// use one, and the trainer writes the other, points the readers at it, and waits for those who came
// before to leave. A reader only counts itself in and out, at one of two doors.
#include "neuralengine/memlp/learner.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "neuralengine/memlp/files.hpp"
#include "neuralengine/stopwatch.hpp"

namespace neuralengine::memlp {

struct Learner::Shared {
  Shared(const Model& model, LearnerOptions given)
      : options(std::move(given)), copies{model, model} {}

  /// With `training` locked.
  void publish(Model next) {
    const std::size_t spare = 1 - shown;
    copies[spare] = std::move(next);
    shown = spare;
    // New readers take the other door, so that the wait at each must end.
    const std::size_t old_door = open_door;
    while (readers[1 - old_door] != 0) std::this_thread::yield();
    open_door = 1 - old_door;
    while (readers[old_door] != 0) std::this_thread::yield();
    is_saved = false;
  }

  /// Returns whether there was any.
  bool learn_feedback(Model& model) {
    std::unique_lock lock(feedback_mutex);
    const std::vector<Sample> samples(feedback.begin(), feedback.end());
    feedback.clear();
    for (std::size_t i = 0; i < placed.size(); ++i)
      model.preferences[i] += std::exchange(placed[i], 0);
    lock.unlock();
    train_plants(model, samples);
    return !samples.empty();
  }

  void save() {
    if (is_saved || options.checkpoint.empty()) return;
    const Status saved = save_model(copies[shown], options.checkpoint);
    is_saved = bool{saved};
    set_status(save_status, saved);
  }

  void run_epoch() {
    const std::lock_guard lock(training);
    // Of the epochs before, so that it is written even if the teacher always throws.
    if (epochs++ % options.epochs_between_checkpoints == 0) save();
    Model next = copies[shown];
    if (learn_feedback(next)) publish(next);  // at once, so that a teacher who throws loses none
    options.teach ? options.teach(next) : train_epoch(next, options.climate);
    if (const Status fits = next.check(); !fits) throw learning::Refusal(fits.message().c_str());
    publish(std::move(next));
  }

  void run_thread() {
    for (std::unique_lock lock(resting); !stopping;) {
      lock.unlock();
      const Stopwatch worked;
      try {
        run_epoch();
        set_status(epoch_status, {});
      } catch (const std::exception& error) {
        set_status(epoch_status, Error{error.what()});
      }
      // The limit is for an epoch that a slow disk or a sleeping machine drew out.
      const std::chrono::duration<double> owed(
          std::min(worked.seconds() * (1 / options.core_share - 1), 10.0));
      lock.lock();
      wake.wait_for(lock, std::max<std::chrono::duration<double>>(options.rest, owed),
                    [this] { return stopping; });
    }
  }

  bool record(const Features& features, Plant plant, bool is_placed) {
    const auto index = static_cast<std::size_t>(plant);
    if (index >= placed.size() ||
        !std::ranges::all_of(features.values(), [](float x) { return std::isfinite(x); }))
      return false;
    Sample sample = {features, {}};
    sample.target.fill(is_placed ? 0 : 1.0F / 3);
    sample.target[index] = is_placed ? 1 : 0;
    const std::lock_guard lock(feedback_mutex);
    if (feedback.size() == feedback_capacity) feedback.pop_front();
    feedback.push_back(sample);
    placed[index] += is_placed ? 1 : 0;
    return true;
  }

  void set_status(Status& status, Status latest) {
    const std::lock_guard lock(feedback_mutex);
    status = std::move(latest);
  }

  const LearnerOptions options;

  std::array<Model, 2> copies;
  std::atomic<std::size_t> shown = 0;
  std::atomic<std::size_t> open_door = 0;
  std::array<std::atomic<int>, 2> readers = {};

  std::mutex training;  // for all that changes the model
  std::int64_t epochs = 0;
  bool is_saved = true;

  std::mutex feedback_mutex;  // only ever held for a moment
  std::deque<Sample> feedback;
  std::array<std::uint64_t, 4> placed = {};
  Status epoch_status;
  Status save_status;

  std::mutex starting;  // for `thread`
  std::thread thread;
  std::mutex resting;
  std::condition_variable wake;
  bool stopping = false;
};

Learner::Reading::Reading(const Learner& learner)
    : shared(*learner.shared_), door(shared.open_door) {
  ++shared.readers[door];
  model = &shared.copies[shared.shown];
}

Learner::Reading::~Reading() { --shared.readers[door]; }

Learner::Learner(const Model& model, LearnerOptions options) {
  if (const Status fits = model.check(); !fits) throw learning::Refusal(fits.message().c_str());
  if (options.epochs_between_checkpoints < 1 ||
      !(options.core_share > 0 && options.core_share <= 1))
    throw learning::Refusal("epochs_between_checkpoints must be above 0, and core_share in 0..1");
  shared_ = std::make_unique<Shared>(model, std::move(options));
}

Learner::~Learner() { stop(); }

void Learner::start() {
  const std::lock_guard lock(shared_->starting);
  if (shared_->thread.joinable()) return;
  shared_->stopping = false;
  shared_->thread = std::thread([this] { shared_->run_thread(); });
}

Status Learner::stop() {
  const std::lock_guard lock(shared_->starting);
  if (shared_->thread.joinable()) {
    {
      const std::lock_guard rest(shared_->resting);
      shared_->stopping = true;
    }
    shared_->wake.notify_one();
    shared_->thread.join();
  }
  const std::lock_guard training(shared_->training);
  Model last = shared_->copies[shared_->shown];
  if (shared_->learn_feedback(last)) shared_->publish(std::move(last));
  shared_->save();
  return status();
}

void Learner::run_epoch() { shared_->run_epoch(); }

Status Learner::status() const {
  const std::lock_guard lock(shared_->feedback_mutex);
  return shared_->save_status ? shared_->epoch_status : shared_->save_status;
}

bool Learner::record_place(const Features& features, Plant plant) {
  return shared_->record(features, plant, true);
}
bool Learner::record_break(const Features& features, Plant plant) {
  return shared_->record(features, plant, false);
}

std::size_t Learner::pending_feedback() const {
  const std::lock_guard lock(shared_->feedback_mutex);
  return shared_->feedback.size();
}

Status Learner::edit(const std::function<void(Model&)>& change) {
  const std::lock_guard lock(shared_->training);
  Model next = shared_->copies[shared_->shown];
  change(next);
  Status fits = next.check();
  if (fits) shared_->publish(std::move(next));
  return fits;
}

}  // namespace neuralengine::memlp
