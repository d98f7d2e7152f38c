// What every writer of JSON shares. Keys keep the order in which they are given.
#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "neuralengine/json.hpp"

namespace neuralengine::detail {
/// For a network whose neurons stand for those of another, and go by their ids.
std::string network_to_json(const Network& network,
                            const std::function<std::string(std::size_t)>& id_of);
}  // namespace neuralengine::detail

namespace neuralengine::detail::json {

using Document = nlohmann::ordered_json;
/// For trained numbers, which it writes with float32's few digits, and with no conversion.
using TrainedDocument = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                             std::int64_t, std::uint64_t, float>;

/// The shortest number that reads back as the same float32; null if it is not finite.
Document number(float value);
Document numbers(std::span<const float> values);

/// An object, without the keys that are at their defaults.
Document declaration_of(const Input& input);

/// As cartridge.json lists a control.
Document presentation_of(const ControlInfo& control);
/// As cartridge.json lists a sound.
Document sound_of(const SoundInfo& sound);
/// Each with its declaration and its presentation.
Document controls_of(const GameDeclaration& game);

template <class Items, class DocumentOf>
Document list_of(const Items& items, const DocumentOf& document_of) {
  Document list = Document::array();
  for (const auto& item : items) list.push_back(document_of(item));
  return list;
}

/// With no line end.
template <class AnyDocument>
std::string one_line(const AnyDocument& document) {
  return spaced_json(document.dump(-1, ' ', false, AnyDocument::error_handler_t::replace));
}

/// An object as a file: a member to a line, and of each long list an item to a line. A long list
/// is never a document in memory.
class FileWriter {
 public:
  FileWriter() = default;
  template <class AnyDocument>
  explicit FileWriter(const AnyDocument& first_members) {
    for (const auto& [key, value] : first_members.items()) add(key, one_line(value));
  }

  /// `line_at(i)` gives each item as one_line() does.
  template <class LineAt>
  void add_list(const std::string& key, std::size_t count, const LineAt& line_at) {
    add(key, "[");
    for (std::size_t i = 0; i < count; ++i)
      text_.append(i == 0 ? "\n    " : ",\n    ").append(line_at(i));
    text_ += "\n  ]";
  }

  std::string finish() { return std::move(text_ += "\n}\n"); }

 private:
  void add(const std::string& key, const std::string& value) {
    text_ += concat(text_.size() == 1 ? "\n  " : ",\n  ", one_line(Document(key)), ": ", value);
  }

  std::string text_ = "{";
};

}  // namespace neuralengine::detail::json
