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

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += special ? concat("&#", int{c}, ";") : std::string(1, c);
  }
  return escaped;
}

std::string base64(ByteView bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(bytes.size() - at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count; ++i) bits |= std::uint32_t{bytes[at + i]} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? digits[(bits >> (18 - 6 * i)) & 63U] : '=';
  }
  return text;
}

}  // namespace neuralengine::strings
