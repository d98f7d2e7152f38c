// A program while it is being written, and the scene that it leads to so far.
// An object is a group at the top level: "table" for the box "table.leg.2".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "neuralengine/authoring/scene_program.hpp"
#include "neuralengine/model/text.hpp"

namespace neuralengine::studio {

using Names = std::vector<std::string>;

inline std::string object_of(const std::string& name) { return name.substr(0, name.find('.')); }

/// The box around each object, under its name, in the order of making.
std::vector<SceneBox> objects_of(std::span<const SceneBox> boxes);

class Draft {
 public:
  /// `subject` is the object that "it" means. If there is none of that name, it is the newest.
  Draft(Scene scene, std::string subject);

  [[nodiscard]] std::span<const SceneBox> boxes() const { return scene_.boxes(); }
  [[nodiscard]] const std::string& program() const { return program_; }
  /// Empty in an empty scene.
  [[nodiscard]] std::string subject() const;
  /// The one before that, if it is still there.
  [[nodiscard]] std::string earlier_subject() const { return bounds(earlier_) ? earlier_ : ""; }
  void set_subject(const std::string& name);

  /// The box around a group, if there is one.
  [[nodiscard]] std::optional<SceneBox> bounds(std::string_view group) const;
  /// The first of "name", "name2", "name3" and so on that is free, with `joint` before the number.
  [[nodiscard]] std::string free_name(const std::string& name, std::string_view joint = "") const;

  /// Adds a line to the program. If the scene refuses it, the Error is thrown.
  void add(const std::string& line);

  /// The same for one command. Its arguments are numbers, or texts, which get quotes.
  template <class... Arguments>
  void call(std::string_view command, const Arguments&... arguments) {
    const std::array<std::string, sizeof...(Arguments)> texts = {text_of(arguments)...};
    add(strings::concat(command, "(",
                        strings::join(texts.size(), ", ", [&](std::size_t i) { return texts[i]; }),
                        ")"));
  }

 private:
  static std::string text_of(double number) { return strings::concat(number + 0.0); }  // never -0
  static std::string text_of(std::string_view text) { return strings::concat("\"", text, "\""); }

  Scene scene_;
  std::string subject_;
  std::string earlier_;
  std::string program_;
};

}  // namespace neuralengine::studio
