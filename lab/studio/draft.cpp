#include "draft.hpp"

#include <algorithm>
#include <map>

namespace neuralengine::studio {

std::vector<SceneBox> objects_of(std::span<const SceneBox> boxes) {
  std::vector<SceneBox> objects;
  std::map<std::string, std::size_t> places;
  for (const SceneBox& box : boxes) {
    const auto [place, is_new] = places.emplace(object_of(box.name), objects.size());
    if (is_new) objects.push_back({place->first, box.min, box.max});
    objects[place->second].enclose(box);
  }
  return objects;
}

Draft::Draft(Scene scene, std::string subject)
    : scene_(std::move(scene)), subject_(std::move(subject)) {}

std::string Draft::subject() const {
  if (bounds(subject_)) return subject_;
  return boxes().empty() ? "" : object_of(boxes().back().name);
}

void Draft::set_subject(const std::string& name) {
  if (object_of(name) != subject()) earlier_ = subject();
  subject_ = object_of(name);
}

std::optional<SceneBox> Draft::bounds(std::string_view group) const {
  std::optional<SceneBox> around;
  for (const SceneBox& box : boxes()) {
    if (!box.is_in(group)) continue;
    if (!around) around = box;
    around->enclose(box);
  }
  return around;
}

std::string Draft::free_name(const std::string& name, std::string_view joint) const {
  std::string free = name;
  for (int number = 2; bounds(free); ++number) free = strings::concat(name, joint, number);
  return free;
}

void Draft::add(const std::string& line) {
  if (const Status status = scene_.apply(line); !status) {
    // The line is shown, so its number within itself would only mislead.
    const std::string& message = status.message();
    throw make_error(status.error().code, line, ": ", message.substr(message.find(": ") + 2));
  }
  program_ += line + "\n";
}

}  // namespace neuralengine::studio
