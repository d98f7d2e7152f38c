// A cartridge as one web page, and a gallery of such pages. The page's own code is in web/.
#include "io/deflate.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/templates.hpp"

// Made by CMake from web/.
#include "controls_js.hpp"
#include "engine_js.hpp"
#include "gallery_html.hpp"
#include "gamepads_js.hpp"
#include "inspector_js.hpp"
#include "main_js.hpp"
#include "page_css.hpp"
#include "page_html.hpp"
#include "pointer_js.hpp"
#include "runtime_js.hpp"
#include "runtime_wasm_gz.hpp"
#include "saved_js.hpp"
#include "screen_js.hpp"
#include "sound_js.hpp"
#include "unpack_wasm.hpp"
#include "webgl_js.hpp"
#include "worker_js.hpp"

namespace neuralengine {
namespace {

using strings::concat;

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += special ? concat("&#", int{c}, ";") : std::string(1, c);
  }
  return escaped;
}

// Nothing in its alphabet can end a script element.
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

std::string joined(std::initializer_list<ByteView> files) {
  std::string text;
  for (const ByteView file : files) text += as_text(file);
  return text;
}

const std::string& title_of(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  return manifest.title.empty() ? manifest.id : manifest.title;
}

}  // namespace

Result<std::string> to_html(const Cartridge& cartridge) {
  const Bytes cart = encode_cartridge(cartridge);
  if (cart.size() > limits::file_bytes) return detail::too_large(cart.size());
  return strings::fill_template(
      as_text(page_html),
      {{"title", html_text(title_of(cartridge))},
       {"style", joined({page_css})},
       {"cartridge_size", concat(cart.size())},
       {"cartridge", base64(detail::zlib_compressed(cart))},
       {"unpack", base64(unpack_wasm)},
       {"runtime", base64(runtime_wasm_gz)},
       {"drawing", joined({runtime_js, worker_js})},
       {"script", joined({engine_js, webgl_js, screen_js, controls_js, pointer_js, gamepads_js,
                          sound_js, saved_js, inspector_js, main_js})}});
}

std::string gallery_html(std::span<const GalleryEntry> entries) {
  std::string cards;
  for (const auto& [cartridge, page, thumbnail] : entries) {
    const Network* picture = cartridge.picture();
    cards += concat(
        R"(<a href=")", html_text(page), R"(">)",
        thumbnail.empty() ? "" : concat(R"(<img alt="" src=")", html_text(thumbnail), R"(">)"),
        "<h2>", html_text(title_of(cartridge)), "</h2><p>", cartridge.rules().neurons().size(),
        " rule neurons, ", picture != nullptr ? picture->neurons().size() : 0,
        " picture neurons</p></a>\n");
  }
  return strings::fill_template(as_text(::gallery_html), {{"cards", cards}});
}

}  // namespace neuralengine
