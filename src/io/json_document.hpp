// Parses JSON, and builds only the parts that its reader wants: the rest streams past.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace neuralengine::detail::json {

using Json = nlohmann::json;

/// What is wanted of a value. A member is found in any letter case, and is stored under its `key`.
struct Shape {
  std::string_view key = {};  // "*" stands for every other key, which is then stored as it is
  int lists = 0;              // How deep it may be in lists. A list past that is kept empty.
  std::vector<Shape> members = {};
  /// If given, it takes each item of the list as soon as that is whole, and the list stays empty.
  /// For "*", it takes each member so, in the order of the text.
  std::function<void(const Json& item)> take = {};
  /// Its absence has a meaning, so a key that looks like a misspelling of it is refused.
  bool has_default = false;
};

inline Shape defaulted(std::string_view key, int lists = 0) {
  return {.key = key, .lists = lists, .has_default = true};
}

/// In lower case, and without what joins words.
std::string folded(std::string_view key);

/// Throws an Error with the place and the cause. The words that programs write for a number that is
/// not finite, such as NaN, -nan and Infinity, are read as NaN.
Json parse(std::string_view text, const Shape& shape);

}  // namespace neuralengine::detail::json
