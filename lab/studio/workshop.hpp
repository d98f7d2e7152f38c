// All that the window does, apart from drawing. The model, the compiler and the saving each run on
// a thread of their own, so that no call here waits for them.
#pragma once

#include <future>
#include <mutex>
#include <optional>

#include "document.hpp"
#include "neuralengine/neuralengine.hpp"

namespace neuralengine::studio {

using LoadWriter = std::function<Result<std::unique_ptr<Writer>>()>;

/// The latest outcome, for the user.
struct Notice {
  std::string text;
  bool is_error = false;
};

class Workshop {
 public:
  Workshop(Document document, SceneView view, const LoadWriter& load_writer);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop() { stop(); }

  [[nodiscard]] const Document& document() const { return document_; }
  /// Rises whenever the document changes.
  [[nodiscard]] int revision() const { return revision_; }
  [[nodiscard]] SceneView view() const { return view_; }
  [[nodiscard]] const Notice& notice() const { return notice_; }
  [[nodiscard]] bool is_answering() const { return answering_.valid(); }
  [[nodiscard]] bool is_saving() const { return saving_.valid(); }
  [[nodiscard]] bool is_compiling() const { return compiling_.valid() || is_world_stale_; }
  [[nodiscard]] bool has_unsaved_work() const { return document_.text() != saved_text_; }
  /// The program of the latest request, as far as it has been written.
  [[nodiscard]] std::string progress() const;

  /// These three do nothing while a request is being answered.
  void say(const std::string& request);
  void rewrite(const std::string& text);
  void undo();

  void stop() { stop_ = true; }
  void set_view(SceneView view);
  /// A file that is there already, and not of this workshop's writing, takes a second call.
  void save(const std::filesystem::path& file);

  /// Takes in whatever has finished. If that is a new world, the player of `playing` goes on in it.
  std::optional<Engine> poll(const Engine& playing);

 private:
  struct World {
    Engine engine;
    std::vector<SceneBox> boxes;
  };

  void report(const Status& status, const std::string& success);
  void note_change(const Status& status, const std::string& success);
  void compile();

  Document document_;
  SceneView view_;
  Notice notice_ = {"Loading the model"};
  int revision_ = 0;
  bool is_world_stale_ = true;
  bool has_told_of_model_ = false;
  std::string saved_text_;
  std::string text_being_saved_;
  std::filesystem::path file_being_saved_;
  std::vector<std::filesystem::path> replaceable_;
  std::atomic<bool> stop_ = false;
  mutable std::mutex progress_lock_;
  std::string progress_;
  // Last, since their destructors wait for threads that use the members above.
  std::shared_future<Result<std::unique_ptr<Writer>>> writer_;
  std::future<Result<Answer>> answering_;
  std::future<Result<World>> compiling_;
  std::future<Status> saving_;
};

}  // namespace neuralengine::studio
