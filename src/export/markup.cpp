#include "export/markup.hpp"

namespace neuralengine::detail {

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

const std::string& title_of(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  return manifest.title.empty() ? manifest.id : manifest.title;
}

}  // namespace neuralengine::detail
