// Pieces for writing JSON as it goes, with no document in memory.
#pragma once

#include <string>
#include <string_view>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// A JSON string literal.
std::string json_string(std::string_view text);

/// The shortest text that reads back as the same float32; null if it is not finite.
std::string json_number(float value);

/// An object, without the keys that are at their defaults.
std::string json_input(const Input& input);

/// `text_of(0)` to `text_of(count - 1)`, joined.
template <class TextOf>
std::string join(std::size_t count, std::string_view separator, const TextOf& text_of) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) text += separator;
    text += text_of(i);
  }
  return text;
}

/// An array of `text_of(item)`, on one line.
template <class Items, class TextOf>
std::string json_array(const Items& items, const TextOf& text_of) {
  return concat("[", join(items.size(), ", ", [&](std::size_t i) { return text_of(items[i]); }),
                "]");
}

}  // namespace neuralengine::detail
