// What is being built: the text of a program, the scene that it makes, and the earlier texts.
// Requests add to the text, so what was written by hand, comments and all, stays as it was.
#pragma once

#include <deque>

#include "answer.hpp"

namespace neuralengine::studio {

class Document {
 public:
  [[nodiscard]] const std::string& text() const { return now_.text; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const std::string& subject() const { return now_.subject; }
  [[nodiscard]] bool can_undo() const { return !before_.empty(); }

  /// Starts from a file, with nothing to undo.
  Status open(const std::filesystem::path& file);
  /// These change nothing if they fail.
  Status rewrite(std::string text);
  Status accept(const Answer& answer);
  Status undo();

 private:
  struct Version {
    std::string text;
    std::string subject;
  };

  Status change_to(Version next);

  Version now_;
  Scene scene_;
  std::deque<Version> before_;
};

}  // namespace neuralengine::studio
