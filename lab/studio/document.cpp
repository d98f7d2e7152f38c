#include "document.hpp"

#include "neuralengine/model/file.hpp"
#include "saving.hpp"

namespace neuralengine::studio {

Status Document::open(const std::filesystem::path& file) {
  if (names_compiled_world(file))
    return Error{"a compiled world cannot be edited; open its .scene"}.in_file(file.string());
  Status status =
      decode_file(file, [&](ByteView bytes) { return rewrite(std::string(as_text(bytes))); });
  if (status) before_.clear();
  return status;
}

Status Document::rewrite(std::string text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);  // The editor would show it.
  return change_to({std::move(text), now_.subject});
}

Status Document::accept(const Answer& answer) {
  if (answer.is_undo) return undo();
  const std::string_view gap = text().empty() ? "" : text().ends_with('\n') ? "\n" : "\n\n";
  return change_to(
      {strings::concat(text(), gap, "# ", answer.request, "\n", answer.program), answer.subject});
}

Status Document::undo() {
  if (!can_undo()) return Error{"there is nothing to undo", ErrorCode::bad_call};
  now_ = std::move(before_.back());
  before_.pop_back();
  scene_ = {};
  return scene_.apply(text());
}

Status Document::change_to(Version next) {
  Scene scene;
  if (Status status = scene.apply(next.text); !status) return status;
  scene_ = std::move(scene);
  if (before_.size() == Scene::undo_depth) before_.pop_front();
  before_.push_back(std::exchange(now_, std::move(next)));
  return {};
}

}  // namespace neuralengine::studio
