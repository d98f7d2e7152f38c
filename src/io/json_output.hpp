// What every writer of JSON shares. Keys keep the order in which they are given.
#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "neuralengine/model/input.hpp"
#include "neuralengine/model/manifest.hpp"

namespace neuralengine::detail::json {

using Document = nlohmann::ordered_json;

/// The shortest number that reads back as the same float32; null if it is not finite.
Document number(float value);
Document numbers(std::span<const float> values);

/// An object, without the keys that are at their defaults.
Document declaration_of(const Input& input);

/// As cartridge.json lists a control.
Document presentation_of(const ControlInfo& control);

template <class Items, class DocumentOf>
Document list_of(const Items& items, const DocumentOf& document_of) {
  Document list = Document::array();
  for (const auto& item : items) list.push_back(document_of(item));
  return list;
}

/// With no line end.
std::string one_line(const Document& document);

/// An object as a file: a member to a line, and of each long list an item to a line. A long list
/// is never a document in memory.
class FileWriter {
 public:
  explicit FileWriter(const Document& first_members) {
    for (const auto& [key, value] : first_members.items()) add(key, one_line(value));
  }

  template <class ItemAt>
  void add_list(const std::string& key, std::size_t count, const ItemAt& item_at) {
    add(key, "[");
    for (std::size_t i = 0; i < count; ++i)
      text_.append(i == 0 ? "\n    " : ",\n    ").append(one_line(item_at(i)));
    text_ += "\n  ]";
  }

  std::string finish() { return std::move(text_ += "\n}\n"); }

 private:
  void add(const std::string& key, const std::string& value) {
    text_ += concat(text_.size() == 1 ? "\n  " : ",\n  ", one_line(key), ": ", value);
  }

  std::string text_ = "{";
};

}  // namespace neuralengine::detail::json
