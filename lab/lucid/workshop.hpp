// All that the window and the served page do, apart from drawing. A request is carried out on a
// thread of its own, and the world changes only once that has succeeded.
#pragma once

#include <deque>
#include <future>
#include <mutex>

#include "crew.hpp"

namespace neuralengine::lucid {

/// The latest outcome or progress, for the user.
struct Notice {
  std::string text;
  bool is_error = false;
};

class Workshop {
 public:
  static constexpr std::size_t most_steps_back = 20;

  /// It starts in the first of the worlds on the shelf, which has at least one.
  Workshop(std::vector<NamedWorld> shelf, CrewOptions options);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop() { stop(); }

  [[nodiscard]] const std::vector<NamedWorld>& shelf() const { return shelf_; }
  /// The world, and the pose to take on arriving in it.
  [[nodiscard]] const Place& place() const { return steps_.back().place; }
  /// Rises whenever that changes.
  [[nodiscard]] int revision() const { return revision_; }
  [[nodiscard]] bool is_busy() const { return making_.valid(); }
  [[nodiscard]] bool can_go_back() const { return steps_.size() > 1; }
  [[nodiscard]] Notice notice() const;

  /// These three do nothing while it is busy. Going back returns to the pose that was left.
  void ask(const Request& request);
  void open(std::size_t index, const Pose& left);
  void go_back();

  void stop() { stop_ = true; }
  /// Takes in a request that has finished.
  void poll();

  /// A file that is there already, and not of this workshop's writing, takes a second call.
  void save(const std::filesystem::path& file);
  /// If the latest world that was made is not saved, this writes it under a name that is free.
  [[nodiscard]] Status rescue() const;

 private:
  enum class Origin : std::uint8_t { shelf, unsaved, saved };
  struct Step {
    Place place;
    Origin origin;
  };

  void tell(const Notice& notice);
  void arrive(Step step, const Pose& left);

  std::vector<NamedWorld> shelf_;
  Crew crew_;
  std::deque<Step> steps_;
  int revision_ = 0;
  Request asked_;
  std::vector<std::filesystem::path> replaceable_;
  std::atomic<bool> stop_ = false;
  mutable std::mutex notice_lock_;
  Notice notice_;
  std::future<Result<Place>> making_;  // last, since its destructor waits for a user of the rest
};

}  // namespace neuralengine::lucid
