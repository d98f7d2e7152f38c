// A cartridge as one web page, and a gallery of such pages. The page's own code is in web/.
#include "export/title.hpp"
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

using detail::title_of;
using strings::base64;
using strings::concat;
using strings::html_text;

std::string joined(std::initializer_list<ByteView> files) {
  std::string text;
  for (const ByteView file : files) text += as_text(file);
  return text;
}

std::string gallery_card(const GalleryEntry& entry, const std::string& page,
                         std::string_view after_title, const std::string& caption) {
  return concat(
      R"(<a href=")", html_text(page), R"(">)",
      entry.thumbnail.empty() ? ""
                              : concat(R"(<img alt="" src=")", html_text(entry.thumbnail), R"(">)"),
      "<h2>", html_text(title_of(entry.cartridge)), after_title, "</h2><p>", caption, "</p></a>\n");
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
  for (const GalleryEntry& entry : entries) {
    const Network* picture = entry.cartridge.picture();
    const std::string rules = concat(entry.cartridge.rules().neurons().size(), " rule neurons, ");
    cards += gallery_card(
        entry, entry.page, "",
        concat(rules, picture != nullptr ? picture->neurons().size() : 0, " picture neurons"));
    if (!entry.css_page.empty())
      cards += gallery_card(entry, entry.css_page, " in CSS", rules + "and no script");
  }
  return strings::fill_template(as_text(::gallery_html), {{"cards", cards}});
}

}  // namespace neuralengine
