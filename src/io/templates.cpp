#include "neuralengine/templates.hpp"

#include <algorithm>

namespace neuralengine::strings {

std::string plain_name(std::string_view name, char filler) {
  const auto is_other = [](char c) {
    return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9');
  };
  std::string plain(name);
  std::ranges::replace_if(plain, is_other, filler);
  return plain;
}

std::string fill_template(std::string_view text, const Fields& fields) {
  std::string filled;
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    const auto field = fields.find(text.substr(open + 2, close - open - 2));
    const bool known = close != std::string_view::npos && field != fields.end();
    filled += text.substr(0, known ? open : open + 1);
    if (known) filled += field->second;
    text.remove_prefix(known ? close + 2 : open + 1);
  }
  return filled += text;
}

}  // namespace neuralengine::strings
